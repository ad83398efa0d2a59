// A always wins. With an even number of piles, A can collect every even-indexed pile or every
// odd-indexed one. The total is odd, so one of those two sums is the larger.
//
// O(1) time, O(1) space, once the piles have been read.

#include <vector>

class Stone {
public:
    bool stoneGame(std::vector<int>& /* piles */) { return true; }
};
