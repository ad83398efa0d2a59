// O(n) time, O(n) space.
impl Solution {
    pub fn total(piles: Vec<i32>) -> i32 {
        piles.iter().sum()
    }
}
