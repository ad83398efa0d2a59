"""The inversions of a sequence, its longest increasing subsequence and its best run."""

from bisect import bisect_left


def inversions(a: list[int]) -> int:
    order = sorted(a)
    n = len(a)
    tree = [0] * (n + 1)
    count = 0
    for i in range(n - 1, -1, -1):
        rank = bisect_left(order, a[i])
        j = rank
        while j > 0:
            count += tree[j]
            j -= j & -j
        j = rank + 1
        while j <= n:
            tree[j] += 1
            j += j & -j
    return count


def longest_increasing(a: list[int]) -> int:
    length = [1] * len(a)
    for i in range(len(a)):
        for j in range(i):
            if a[j] < a[i] and length[j] + 1 > length[i]:
                length[i] = length[j] + 1
    return max(length)


n = int(input())
a = list(map(int, input().split()))
best = run = a[0]
for i in range(1, n):
    run = max(run + a[i], a[i])
    best = max(best, run)
print(inversions(a), longest_increasing(a), best)
