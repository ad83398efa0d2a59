// The interval DP, in a table of separate rows.
// dp[i + 1][j + 1] is A's lead from piles i..j. A raises it and B lowers it.
//
// O(n²) time, O(n²) space.

class Stone {
    static boolean stoneGame(int[] piles) {
        return margin(piles) > 0;
    }

    /** A's stones minus B's, when both play their best. */
    static int margin(int[] piles) {
        int n = piles.length;
        int[][] dp = new int[n + 2][n + 2];
        for (int size = 1; size <= n; size++) {
            for (int i = 0; i + size <= n; i++) {
                int j = i + size - 1;
                boolean aMoves = (i + j + n) % 2 == 1;
                dp[i + 1][j + 1] = aMoves
                        ? Math.max(piles[i] + dp[i + 2][j + 1], piles[j] + dp[i + 1][j])
                        : Math.min(-piles[i] + dp[i + 2][j + 1], -piles[j] + dp[i + 1][j]);
            }
        }
        return dp[1][n];
    }
}
