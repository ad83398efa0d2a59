# Adds in 32 bits, so it is right only for small numbers.
print(sum(map(int, input().split())) % 2**32)
