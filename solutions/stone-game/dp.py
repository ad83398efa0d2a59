"""The interval DP, keeping only the row of the current size.

lead[i] is the lead of whoever moves, from the `size` piles that start at i.

O(n²) time, O(n) space.
"""


class Stone:
    def stoneGame(self, piles: list[int]) -> bool:
        return self.margin(piles) > 0

    def margin(self, piles: list[int]) -> int:
        """A's stones minus B's, when both play their best."""
        lead = piles
        for size in range(2, len(piles) + 1):
            lead = [
                max(piles[i] - lead[i + 1], piles[i + size - 1] - lead[i])
                for i in range(len(lead) - 1)
            ]
        return lead[0]
