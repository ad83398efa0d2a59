count: int = int(input())
numbers: list[int] = sorted(map(int, input().split()))
print(numbers[count // 2])
