//! The order of cases, solutions and problems.

use std::cmp::Ordering;

/// Compares `/`-separated names part by part: samples first, and 2 before 10. Only equal names
/// are equal, so the order is the same on every machine.
pub fn natural(left: &str, right: &str) -> Ordering {
    let (mut left, mut right) = (left.split('/'), right.split('/'));
    loop {
        match (left.next(), right.next()) {
            (Some(a), Some(b)) if a == b => {}
            (Some(a), Some(b)) => {
                return (rank(a).cmp(&rank(b)))
                    .then_with(|| alphanumeric_sort::compare_str(a, b))
                    .then_with(|| a.cmp(b));
            }
            (a, b) => return a.cmp(&b),
        }
    }
}

/// Whether the case with this name is one that a statement shows.
pub fn is_sample(name: &str) -> bool {
    rank(name) < 2
}

fn rank(part: &str) -> u8 {
    let starts_with = |word: &str| {
        let start = part.get(..word.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    match (starts_with("sample"), starts_with("example")) {
        (true, _) => 0,
        (_, true) => 1,
        _ => 2,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn samples_come_first_and_numbers_count() {
        let sorted = [
            "sample/2",
            "sample/10",
            "examples/1",
            "2",
            "10",
            "a/sample-1",
            "a/1",
            "a-b/1",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural(a, b));
        assert_eq!(names, sorted);
    }

    proptest! {
        #![proptest_config(crate::model::seeded(300))]

        /// `sort_by` may panic on an order that is not total.
        #[test]
        fn the_order_is_total(mut names in prop::collection::vec("[0019a/ é-]{0,5}", 24)) {
            names.sort_by(|a, b| natural(a, b));
            for (index, a) in names.iter().enumerate() {
                for b in &names[index..] {
                    let expected = if a == b { Ordering::Equal } else { Ordering::Less };
                    prop_assert_eq!(natural(a, b), expected, "{:?} and {:?}", a, b);
                }
            }
        }
    }
}
