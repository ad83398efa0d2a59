// The interval DP, in one flat table on the stack.
// dp[i + 1][j + 1] is A's lead from piles i..j. A raises it and B lowers it.
//
// O(n²) time, O(n²) space.

#include <algorithm>
#include <cstring>
#include <vector>

class Stone {
public:
    bool stoneGame(std::vector<int>& piles) { return margin(piles) > 0; }

    // A's stones minus B's, when both play their best.
    int margin(const std::vector<int>& piles) {
        const int n = static_cast<int>(piles.size());
        int dp[n + 2][n + 2];
        std::memset(dp, 0, sizeof dp);
        for (int size = 1; size <= n; ++size) {
            for (int i = 0, j = size - 1; j < n; ++i, ++j) {
                const int without_left = dp[i + 2][j + 1];
                const int without_right = dp[i + 1][j];
                const bool a_moves = (i + j + n) % 2 == 1;
                dp[i + 1][j + 1] =
                    a_moves ? std::max(without_left + piles[i], without_right + piles[j])
                            : std::min(without_left - piles[i], without_right - piles[j]);
            }
        }
        return dp[1][n];
    }
};
