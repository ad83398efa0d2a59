//! Checks the streaming comparison against a naive one that holds both texts in memory.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use regex_lite::Regex;

use super::{MODES, buffered, difference, with_tolerance};
use crate::model::{Comparison, Mode, Tolerance};

/// A power of two, so that sums with it are exact and the naive comparison needs no slack.
const BOUND: f64 = 0.125;

fn is_space(character: char) -> bool {
    " \t\n\r\x0B\x0C".contains(character)
}

fn tokens(text: &str) -> Vec<&str> {
    let words = text.split(is_space);
    words.filter(|word| !word.is_empty()).collect()
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    let lines = text.trim_end_matches(is_space).split('\n');
    lines.map(tokens).collect()
}

fn number(token: &str) -> Option<f64> {
    static GRAMMAR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[+-]?(\d*\.\d+|\d+\.?)([eE][+-]?\d+)?$").unwrap());
    let value: f64 = token.parse().ok()?;
    (value.is_finite() && GRAMMAR.is_match(token)).then_some(value)
}

fn same_tokens(comparison: Comparison, expected: &[&str], actual: &[&str]) -> bool {
    let same = |(expected, actual): (&&str, &&str)| {
        expected == actual
            || comparison.ignore_case && expected.eq_ignore_ascii_case(actual)
            || comparison.tolerance.is_some()
                && number(expected)
                    .zip(number(actual))
                    .is_some_and(|(x, y)| (x - y).abs() <= BOUND * x.abs().max(1.0))
    };
    expected.len() == actual.len() && expected.iter().zip(actual).all(same)
}

/// Tries every way to pair the lines off.
fn match_in_some_order(
    comparison: Comparison,
    expected: &[Vec<&str>],
    actual: &[Vec<&str>],
) -> bool {
    let Some((first, rest)) = expected.split_first() else {
        return actual.is_empty();
    };
    (0..actual.len()).any(|at| {
        let others = || [&actual[..at], &actual[at + 1..]].concat();
        same_tokens(comparison, first, &actual[at])
            && match_in_some_order(comparison, rest, &others())
    })
}

/// The numbers of the lines that differ, under `Mode::Lines`.
fn differing_lines(comparison: Comparison, answer: &str, output: &str) -> Vec<usize> {
    let (mut expected, mut actual) = (lines(answer), lines(output));
    let count = expected.len().max(actual.len());
    expected.resize(count, Vec::new());
    actual.resize(count, Vec::new());
    let differs = |line: &usize| !same_tokens(comparison, &expected[line - 1], &actual[line - 1]);
    (1..=count).filter(differs).collect()
}

fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn naive_agree(comparison: Comparison, mut answer: &str, mut output: &str) -> bool {
    if comparison.mode != Mode::Exact {
        (answer, output) = (without_bom(answer), without_bom(output));
    }
    match comparison.mode {
        Mode::Lines => differing_lines(comparison, answer, output).is_empty(),
        Mode::Tokens => same_tokens(comparison, &tokens(answer), &tokens(output)),
        Mode::AnyOrder => {
            let [mut expected, mut actual] = [answer, output].map(lines);
            expected.retain(|line| !line.is_empty());
            actual.retain(|line| !line.is_empty());
            match_in_some_order(comparison, &expected, &actual)
        }
        Mode::Exact | Mode::Spacing => {
            let [expected, actual] =
                [answer, output].map(|text| text.split(is_space).collect::<Vec<_>>());
            answer.matches(is_space).eq(output.matches(is_space))
                && same_tokens(comparison, &expected, &actual)
        }
    }
}

fn comparisons() -> impl Strategy<Value = Comparison> {
    let settings = (select(&MODES[..]), any::<bool>(), any::<bool>());
    settings.prop_map(|(mode, ignore_case, tolerant)| Comparison {
        mode,
        ignore_case,
        tolerance: tolerant.then_some(Tolerance::either(BOUND)),
        ..Comparison::default()
    })
}

/// An answer, and an output in which a few parts are swapped for others of the same family.
fn near_misses() -> impl Strategy<Value = (String, String)> {
    static FAMILIES: [&[&str]; 9] = [
        &[" ", "  ", "\t", "\r", "\x0B\x0C", ""],
        &[" ", " ", "\n"],
        &["\n", "\r\n", " \n", "\n\n", ""],
        &["1 ", "1.0 ", "+1. ", "1.125 ", "1.25 ", "10E-1 ", "1e "],
        &["0", "-0", ".0625", ".", "-", "0x0"],
        &["nan ", "NaN ", "inf ", "1e999 ", "1E999 "],
        &["yes", "YES", "ye", "y\0s", "y\x1Fs", "yés"],
        &["", "\u{feff}", "\u{fffd}"],
        &[
            "abcdefghijklmnopqrstuvwxyz0123456789",
            "abcdefghijklmnopqrstuvwxyz012345678",
        ],
    ];
    let part = (select(&FAMILIES[..]), any::<[Index; 2]>(), 0..5u8);
    prop::collection::vec(part, 0..14).prop_map(|parts| {
        let pair = |(family, [first, second], roll): (&[&'static str], [Index; 2], u8)| {
            let changed = if roll == 0 { second } else { first };
            (*first.get(family), *changed.get(family))
        };
        parts.into_iter().map(pair).unzip()
    })
}

/// Lines of two numbers, so close together that most have several possible partners.
fn clustered_points() -> impl Strategy<Value = (String, String)> {
    let point = ([0..4, 0..4], [-1..=1, -1..=1], any::<u8>());
    prop::collection::vec(point, 1..7).prop_map(|mut points| {
        let line = |x: i32, y: i32| format!("{} {}\n", f64::from(x) * BOUND, f64::from(y) * BOUND);
        let answer = points.iter().map(|&([x, y], ..)| line(x, y)).collect();
        points.sort_by_key(|point| point.2);
        let moved = |&([x, y], [dx, dy], roll): &([i32; 2], [i32; 2], u8)| {
            line(x + dx, y + dy + i32::from(roll % 4 == 0))
        };
        (answer, points.iter().map(moved).collect())
    })
}

proptest! {
    #![proptest_config(crate::model::seeded(1500))]

    #[test]
    fn verdicts_match_the_naive_comparison_wherever_buffers_end(
        comparison in comparisons(),
        (answer, output) in near_misses(),
        sizes in [1..24usize, 1..24usize],
    ) {
        let whole = difference(comparison, &answer, &output);
        prop_assert_eq!(whole.is_none(), naive_agree(comparison, &answer, &output));
        let cut = buffered(comparison, (answer.as_bytes(), sizes[0]), (output.as_bytes(), sizes[1]));
        prop_assert_eq!(&cut, &whole);

        if let (Mode::Lines, Some(found)) = (comparison.mode, whole) {
            let lines = differing_lines(comparison, without_bom(&answer), without_bom(&output));
            prop_assert_eq!(found.line as usize, lines[0]);
            prop_assert_eq!(found.more_lines as usize, lines.len() - 1);
        }
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(300))]

    #[test]
    fn close_lines_are_paired_whenever_some_order_pairs_them((answer, output) in clustered_points()) {
        let comparison = with_tolerance(BOUND, Mode::AnyOrder);
        let found = difference(comparison, &answer, &output);
        prop_assert_eq!(found.is_none(), naive_agree(comparison, &answer, &output));
    }

    #[test]
    fn one_changed_byte_is_found_anywhere_in_a_long_text(
        mode in select(&MODES[..]),
        at in 0..1800usize,
        sizes in [1..2000usize, 1..2000usize],
    ) {
        let answer = b"12 45\n".repeat(300);
        let mut output = answer.clone();
        output[at] = b'x';
        let found = buffered(super::with_mode(mode), (&answer, sizes[0]), (&output, sizes[1])).unwrap();
        prop_assert_eq!(found.line as usize, at / 6 + 1);
        prop_assert_eq!(found.token as usize, at % 6 / 3 + 1);
    }
}
