impl Solution {
    pub fn total(piles: Vec<i32>) -> i32 {
        piles[0]
    }
}
