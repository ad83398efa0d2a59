# The same as pairs.cpp.
import sys

base: int = 0
if sys.argv[1] == "tally":
    with open("tally", "ab", buffering=0) as tally:
        tally.write(b".")
        seed: int = tally.tell()
    if seed >= int(sys.argv[2]):
        base = 3_000_000_000
else:
    seed = int(sys.argv[1])
print(base + seed % 1_000_003, base + seed * 31 % 1009)
