//! Shrinking against oracles that need no process.

use proptest::prelude::*;

use super::*;
use crate::inputs::{Random, Shape, describe, validate};
use crate::notation::{parse_input, parse_signature};

/// An oracle for which an input fails if the predicate holds.
struct PredicateOracle<F>(F);

impl<F: Fn(&str) -> bool> Oracle for PredicateOracle<F> {
    fn first_failing(&mut self, mut candidates: Candidates) -> Option<usize> {
        let fails = |(_, input): &(usize, Option<Vec<u8>>)| {
            input
                .as_ref()
                .is_some_and(|it| self.0(str::from_utf8(it).unwrap()))
        };
        Iterator::find(&mut candidates, fails).map(|(id, _)| id)
    }

    fn should_stop(&self) -> bool {
        false
    }
}

fn shrunk(
    input: &str,
    format: InputFormat,
    has_validator: bool,
    fails: impl Fn(&str) -> bool,
) -> String {
    assert!(fails(input), "{input}");
    String::from_utf8(shrink(
        input.as_bytes(),
        format,
        has_validator,
        &mut PredicateOracle(fails),
    ))
    .unwrap()
}

fn generator(shape: Shape, constraints: &str) -> Generator {
    let description = describe(shape, constraints).unwrap();
    let rules = description.rules.clone();
    Generator::new(&description.into(), rules).unwrap()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().flat_map(str::parse).collect()
}

/// A valid Stone Game, which the first player loses by always taking the larger end.
fn beats_greed(text: &str) -> bool {
    let numbers = numbers(text);
    let Some((&count, mut piles)) = numbers.split_first() else {
        return false;
    };
    let is_valid =
        count == piles.len() as i64 && count % 2 == 0 && piles.iter().all(|pile| *pile > 0);
    let (mut lead, mut sign) = (0, 1);
    while let (Some(left), Some(right)) = (piles.first(), piles.last()) {
        (lead, sign) = (lead + sign * left.max(right), -sign);
        piles = if left >= right {
            &piles[1..]
        } else {
            &piles[..piles.len() - 1]
        };
    }
    is_valid && lead % 2 != 0 && lead < 0
}

#[test]
#[ignore = "slow"]
fn parity_rules_do_not_stop_shrinking() {
    let signature = &parse_signature("f(piles: int[]) -> bool").unwrap();
    let rules = "2 <= piles.length <= 500\n1 <= piles[i] <= 500";
    let generator = &generator(Shape::Signature(signature), rules);
    for seed in 0..6 {
        let (mut random, count) = (Random::new(seed), 4 + 2 * seed);
        let games = std::iter::repeat_with(|| {
            let piles = (0..count).map(|_| random.within((1, 500)).to_string());
            format!("{count}\n{}\n", piles.collect::<Vec<_>>().join(" "))
        });
        let game = { games }.find(|game| beats_greed(game)).unwrap();
        for format in [InputFormat::Described(generator), InputFormat::Plain(&[])] {
            let small = numbers(&shrunk(&game, format, true, beats_greed));
            assert!(
                small[0] == 4 && small.iter().all(|number| *number <= 5),
                "{game} gave {small:?}"
            );
        }
    }
}

#[test]
fn usual_shapes_stay_consistent_with_no_validator() {
    for (input, smallest) in [
        ("5\n3 9 77 4 6\n", "1\n77\n"),
        ("4 3 9 77 6\n", "1 77\n"),
        ("3 50\n5 6 7\n8 77 9\n", "1 1\n1\n77\n"),
        ("2 3\n5 6 7\n8 77 9\n", "1 1\n77\n"),
        ("3 4\nabcd\ne77h\nijkl\n", "1 2\n77\n"),
        ("5 4\n1 2 9\n2 5 77\n3 4 8\n4 5 6\n", "2 1\n1 2 77\n"),
        ("5 2\n0 1 9\n1 3 77\n", "2 1\n0 1 77\n"),
        ("4\n1 2 9\n2 3 77\n3 4 8\n", "2\n1 2 77\n"),
        ("3\n2\n5 6\n3\n8 77 9\n1\n4\n", "1\n1\n77\n"),
        ("3\n10 20\n30 77\n50 60\n", "1\n1 77\n"),
        ("6\nab77cd\n", "2\n77\n"),
        ("ab77cd\n", "77\n"),
        ("77 1000\n", "77 1\n"),
    ] {
        let has_mark = |text: &str| text.contains("77");
        assert_eq!(
            shrunk(input, InputFormat::Plain(&[]), false, has_mark),
            smallest
        );
    }
}

#[test]
fn a_longer_example_tells_a_graph_from_a_grid() {
    let input = "2 2\n2 1\n1 2\n";
    let has_two = |text: &str| text.lines().skip(1).any(|line| line.contains('2'));
    for (example, smallest) in [
        ("2 3\n7 8 9\n4 5 6\n", "1 1\n2\n"),
        ("4 3\n1 2\n3 4\n2 4\n", "2 1\n1 2\n"),
    ] {
        let format = InputFormat::Plain(&[example.into()]);
        assert_eq!(shrunk(input, format, false, has_two), smallest);
    }
}

#[test]
fn a_tree_keeps_a_value_or_a_letter_for_each_vertex() {
    for (input, smallest) in [
        ("4\n5 77 6 9\n1 2\n2 3\n2 4\n", "2\n1 77\n1 2\n"),
        ("4\na77b\n0 1\n1 2\n1 3\n", "2\n77\n0 1\n"),
    ] {
        let fails = |text: &str| text.contains("77") && text.lines().count() > 2;
        assert_eq!(
            shrunk(input, InputFormat::Plain(&[]), false, fails),
            smallest
        );
    }
}

#[test]
fn a_list_keeps_its_count_even_if_the_validator_ignores_it() {
    let fails = |text: &str| text.contains("77") && numbers(text)[0] >= 2;
    let format = InputFormat::Plain(&["6\n1 2 3 4 5 6\n".into()]);
    assert_eq!(shrunk("4\n5 77 6 9\n", format, true, fails), "2\n1 77\n");
}

#[test]
fn a_tree_stays_a_tree_even_if_the_validator_allows_loops() {
    let fails = |text: &str| numbers(text)[0] >= 2;
    let format = InputFormat::Plain(&["6\n9 8 7 9 8 7\n1 2\n2 3\n2 4\n1 5\n5 6\n".into()]);
    let input = "4\n5 7 6 9\n1 2\n2 3\n2 4\n";
    assert_eq!(shrunk(input, format, true, fails), "2\n1 1\n1 2\n");
}

#[test]
fn values_of_every_type_shrink_within_their_bounds() {
    let signature = "f(t: TreeNode, g: int[][], s: string, x: double, k: long) -> int";
    let signature = &parse_signature(signature).unwrap();
    let generator = &generator(
        Shape::Signature(signature),
        "2 <= g[i].length <= 9\n-90 <= k <= -7",
    );
    let input = r#"[5,null,8,77,6] [[4,5,6],[7,8,9]] "hello" 3.25 -50"#;
    let fails = |text: &str| parse_input(signature, text).is_ok() && text.contains("77");
    let small = shrunk(input, InputFormat::Described(generator), true, fails);
    let small = crate::notation::show_input(signature, small.as_bytes()).unwrap();
    assert_eq!(small, r#"t = [77], g = [[0,0]], s = "a", x = 0.0, k = -7"#);
}

#[test]
#[ignore = "slow"]
fn a_described_input_shrinks_through_valid_inputs_only() {
    for (seed, generator) in (1..).zip(crate::inputs::examples()) {
        let input = String::from_utf8(generator.generate(seed, 7).unwrap()).unwrap();
        // Any third of the inputs fail, so the shrinker takes steps of all kinds.
        let fails = |text: &str| {
            assert_eq!(
                validate(generator.description(), "", text.as_bytes()),
                Ok(()),
                "{input} gave {text}"
            );
            let hash = text.bytes().fold(seed, |hash, byte| {
                (hash * 257 + u64::from(byte)) % 1_000_003
            });
            text == input || hash.is_multiple_of(3)
        };
        shrunk(&input, InputFormat::Described(&generator), false, fails);
    }
}

#[test]
fn structures_shrink_to_their_smallest() {
    let is_branched = |text: &str| {
        (1..99).any(|it| numbers(text)[1..].iter().filter(|end| **end == it).count() > 2)
    };
    let is_unsorted = |text: &str| !numbers(text)[1..].is_sorted();
    let has_a_long_case = |text: &str| text.lines().any(|line| numbers(line).len() > 2);
    let tree = (
        "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}",
        "2 <= N <= 99\n1 <= u_i < v_i <= N\n(u, v) is a tree",
    );
    let permutation = ("N\nP_1 ... P_N", "1 <= N <= 99\nP is a permutation of 1..N");
    let sub_cases = (
        "T\nT times:\n  N\n  A_1 ... A_N",
        "1 <= T <= 99\n1 <= N <= 99\n5 <= A_i <= 99",
    );
    for ((shape, rules), seed, fails, smallest) in [
        (tree, 1, &is_branched as &dyn Fn(&str) -> bool, "4\n1 "),
        (permutation, 1, &is_unsorted, "2\n2 1\n"),
        (sub_cases, 9, &has_a_long_case, "1\n3\n5 5 5\n"),
    ] {
        let generator = generator(Shape::Text(shape), rules);
        let input = String::from_utf8(generator.generate(seed, 40).unwrap()).unwrap();
        let small = shrunk(&input, InputFormat::Described(&generator), true, fails);
        assert!(small.starts_with(smallest), "{input} gave {small}");
    }
}

proptest! {
    #![proptest_config(crate::model::seeded(60))]

    #[test]
    fn any_text_shrinks_to_one_that_still_fails(
        lines in "((-?[0-3]|ab|é|007|-9223372036854775808)[ \n]){0,8}",
        has_validator: bool,
    ) {
        let input = lines + "x\n";
        let small = shrunk(&input, InputFormat::Plain(&[]), has_validator, |text| text.contains('x'));
        prop_assert!(small.contains('x') && small.len() <= input.len());
    }
}
