class Solution:
    def total(self, numbers: list[int]) -> int:
        return sum(numbers)
