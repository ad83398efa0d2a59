//! Draws items that must all differ: values, pairs, edges.

use crate::inputs::random::{Random, Range};

/// Up to this many candidates for each item wanted, all are listed and shuffled. With more, a
/// random one is seldom refused.
const DENSE: u128 = 8;

/// Offers random tuples within `ranges` to `accept`, until it has taken `count`. False if the
/// tuples run out first.
pub fn offer(
    random: &mut Random,
    ranges: &[Range],
    mut count: usize,
    mut accept: impl FnMut(&[i64]) -> bool,
) -> bool {
    let width = |(low, high): &Range| u128::from(high.abs_diff(*low)) + 1;
    let space = ranges.iter().map(width).fold(1, u128::saturating_mul);
    let mut tuple = vec![0; ranges.len()];
    if space <= DENSE * count as u128 + 64 {
        let mut codes: Vec<u32> = (0..space as u32).collect();
        while count > 0 && !codes.is_empty() {
            let mut code = u128::from(codes.swap_remove(random.below(codes.len())));
            for (value, range) in tuple.iter_mut().zip(ranges) {
                *value = range.0 + (code % width(range)) as i64;
                code /= width(range);
            }
            count -= usize::from(accept(&tuple));
        }
    }
    // Also after a full listing, for a caller that takes repeats.
    let mut refusals = 0;
    while count > 0 && refusals < 10_000 {
        for (value, range) in tuple.iter_mut().zip(ranges) {
            *value = random.within(*range);
        }
        match accept(&tuple) {
            true => (count, refusals) = (count - 1, 0),
            false => refusals += 1,
        }
    }
    count == 0
}
