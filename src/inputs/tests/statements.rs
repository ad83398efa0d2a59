//! Descriptions taken from pasted statements.

use crate::inputs::statement::{self, Known, Stated};
use crate::model::Data;
use crate::notation::parse_signature;

fn lines(stated: &Stated) -> Vec<String> {
    stated.rules.iter().map(|rule| rule.line()).collect()
}

fn taken(parameters: &str, statement: &str, constraints: &str, example: &str) -> Vec<String> {
    let known = Known {
        signature: Some(&parse_signature(&format!("f({parameters}) -> int")).unwrap()),
        input: None,
        constraints,
        inputs: &[Data::bytes(example)],
    };
    lines(&statement::read(statement, known))
}

#[test]
fn flattened_exponents_are_restored_unless_one_is_real() {
    let flat = "Constraints:\n\n1 <= n <= 2 * 105\n-231 <= x <= 231 - 1\n0 <= k <= min(n2, 1000)\nk != 250\n\nFollow up: 1 <= n";
    assert_eq!(
        taken("n: int, x: int, k: int", flat, "", "1, 1, 1"),
        [
            "1 <= n <= 2 * 10^5",
            "-2^31 <= x <= 2^31 - 1",
            "0 <= k <= min(n^2, 1000)",
            "k != 250"
        ]
    );
    let real = "**Constraints:**\n- `1 <= n <= 10^5`\n- `x <= 105`";
    assert_eq!(
        taken("n: int, x: int", real, "", "1, 1"),
        ["1 <= n <= 10^5", "x <= 105"]
    );
}

#[test]
fn what_is_unreadable_or_broken_is_left_unchecked_and_what_is_there_is_not_repeated() {
    let statement = "Constraints:\n1 <= n\nn <= 5\nn is lucky.\nn is odd\nIf n is large:\nn > 6";
    assert_eq!(
        taken("n: int", statement, "1 <= n\n", "n = 7"),
        [
            "? n <= 5",
            "? n is lucky.",
            "n is odd",
            "? If n is large:",
            "? n > 6"
        ]
    );
}

#[test]
fn of_rules_that_contradict_each_other_the_last_is_left_unchecked() {
    let statement = "Constraints:\nn <= 5\nn >= 6\nn != 0";
    assert_eq!(
        taken("n: int", statement, "", ""),
        ["n <= 5", "? n >= 6", "n != 0"]
    );
}

#[test]
fn names_that_only_the_prose_defines_are_taken_from_it() {
    let statement = "In an m x n integer grid, directed edges[i] = [ai, bi] lead on.\nConstraints:\n1 <= m, n <= 9\nai != bi\nThere are no repeated edges.";
    assert_eq!(
        taken(
            "grid: int[][], edges: int[][]",
            statement,
            "",
            "[[1]], [[0,1],[1,0]]"
        ),
        [
            "m == grid.length",
            "n == grid[i].length",
            "edges[i] = [ai, bi]",
            "1 <= m, n <= 9",
            "ai != bi",
            "There are no repeated edges (directed)"
        ]
    );
}

#[test]
fn an_atcoder_page_is_read_as_a_browser_copies_it() {
    let page = "Constraints\n1≤T≤10 \n5\n \nA \ni\n~\n \n\u{e020}\n=0\nThe \nA \ni\n~\n  are distinct.\nInput\n\
        The input is given from Standard Input in the following format:\n\nT\ncase \n1\n~\n \n⋮\ncase \nT\n~\n \n\
        Each case is given in the following format:\n\nN \nW\nA \n1\n~\n  \n… \nA \nN\n~\n \nOutput\nPrint it.\n\n\
        Sample Input 1\nCopy\n1\n2 up\n4 5\nSample Output 1\nCopy\nYes\nNo\nHere \nN is small.\n"
        .replace('~', "\u{200b}");
    assert_eq!(
        statement::atcoder_samples(&page).unwrap(),
        "Sample Input 1\n1\n2 up\n4 5\nSample Output 1\nYes\nNo\n"
    );
    let known = Known {
        inputs: &[Data::bytes("1\n2 up\n4 5\n")],
        ..Known::default()
    };
    let stated = statement::read(&page, known);
    assert_eq!(
        stated.input.as_deref(),
        Some("T\nT times:\n  N W\n  A_{1} … A_{N}")
    );
    assert_eq!(
        lines(&stated),
        [
            "1≤T≤10^{5}",
            "A_{i}≠0",
            "The A_{i} are distinct.",
            "W is a string"
        ]
    );
}

#[test]
fn a_promise_of_the_prose_becomes_a_rule_or_a_doubt() {
    let sized = "Constraints:\n1 <= a.length";
    let binary = format!("You are given a binary array a.\n{sized}");
    assert_eq!(
        taken("a: int[]", &binary, "", "[1]"),
        ["1 <= a.length", "a is a binary array"]
    );
    let perfect = format!("You are given a perfect binary tree.\n{sized}");
    assert_eq!(
        taken("a: TreeNode", &perfect, "", "[1]"),
        ["1 <= a.length", "? Given a perfect binary tree"]
    );
    let search = "Given a binary search tree, find p.\nConstraints:\np exists in the BST.";
    assert_eq!(
        taken("a: TreeNode, p: TreeNode in a", search, "", "[1], 1"),
        ["p exists in the BST.", "a is a binary search tree"]
    );
}
