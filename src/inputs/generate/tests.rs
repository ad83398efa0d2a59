//! Generation against validation, which shares none of its reasoning.

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::inputs::{Shape, describe, read, validate};
use crate::notation::parse_signature;
use crate::store::Digest;

const TREE: &str = "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}";
const GRAPH: &str = "N M\nu_1 v_1 w_1\n...\nu_M v_M w_M";
const LIST: &str = "N\nA_1 ... A_N";
const SUB_CASES: &str = "T\nT times:\n  N K\n  A_1 ... A_N";

/// A shape, or a signature, and its rules with `;` between them. New ones go last: see `seeds_keep_their_inputs`.
const EXAMPLES: [(&str, &str); 39] = [
    (LIST, "1 <= N <= 2*10^5; -10^9 <= A_i <= 10^9"),
    (LIST, "1 <= N <= 2*10^5; A is a permutation of 1..N"),
    (
        LIST,
        "2 <= N <= 2*10^5; N is even; 1 <= A_i <= 500; sum(A_i) is odd",
    ),
    (
        TREE,
        "2 <= N <= 2*10^5; 1 <= u_i, v_i <= N; (u, v) is a tree",
    ),
    (
        GRAPH,
        "2 <= N <= 2*10^5; N - 1 <= M <= 2*10^5; 1 <= u_i < v_i <= N; 1 <= w_i <= 10^18; (u, v) is connected; (u, v) is simple",
    ),
    (
        SUB_CASES,
        "1 <= T <= 10^4; 1 <= K <= N <= 2*10^5; 1 <= A_i <= N; sum of N <= 2*10^5",
    ),
    (
        LIST,
        "1 <= N <= 2*10^5; 0 <= A_i <= 3*10^5; A is strictly increasing",
    ),
    (
        "N\nx_1 y_1\n...\nx_N y_N",
        "1 <= N <= 2*10^5; 1 <= x_i, y_i <= 450; (x_i, y_i) are distinct",
    ),
    (
        GRAPH,
        "1 <= N <= 6; 0 <= M <= 100; 0 <= u_i, v_i < N; w_i == 1; (u, v) is acyclic; (u_i, v_i) are distinct",
    ),
    (
        "N Q\nA_1 ... A_N\nl_1 r_1\n...\nl_Q r_Q",
        "1 <= N, Q <= 10^5; 0 <= A_i <= 1; 0 <= l_i < r_i <= N",
    ),
    ("N\np_2 ... p_N", "2 <= N <= 10^5; 1 <= p_i < i"),
    (
        "H W\nS_1\n...\nS_H",
        "1 <= H, W; H * W <= 10^5; |S_i| = W; S_i consists of '.' and '#'",
    ),
    (
        "A B C",
        "-10^18 <= A <= B <= 10^18; 1 <= C <= 10^9; A + B <= C; A != B",
    ),
    ("N K", "1 <= K <= 10^5; 1 <= N <= 10^9; N is divisible by K"),
    ("N\nA_0 ... A_{2^N-1}", "0 <= N <= 20; 0 <= A_i < 998244353"),
    (LIST, "1 <= N <= 100; 1 <= A_i <= 100; sum(A_i) == 150"),
    (LIST, "1 <= N <= 100; 1 <= A_i <= 2; A_i != A_{i+1}"),
    (
        LIST,
        "1 <= N <= 100; 0 <= A_i <= 1000; |A_i - A_{i+1}| <= 1",
    ),
    (
        "T\nT times:\n  N M\n  N times:\n    a_1 ... a_M",
        "1 <= T <= 100; 1 <= N, M <= 1000; 0 <= a_{i,j} <= 9; sum of N * M <= 10^4",
    ),
    (
        "f(g: int[][], k: int) -> int",
        "m == g.length; n == g[i].length; 1 <= m, n <= 10^5; 1 <= m * n <= 10^5; 1 <= k <= n; g[i][j] is 0 or 1",
    ),
    (
        "f(words: string[], s: string) -> int",
        "1 <= words.length <= 100; 1 <= words[i].length <= 4; words[i] consists of 'a' and 'b'; All the strings of words are unique; s.length == words[0].length",
    ),
    (
        "f(root: TreeNode, k: int) -> int",
        "The number of nodes in the tree is in the range [0, 10^4]; 1 <= k <= 9; 0 <= Node.val <= 10^4; root is a binary search tree",
    ),
    (
        "f(head: ListNode) -> int",
        "The number of nodes in the list is in the range [0, 300]; -100 <= Node.val <= 100; The list is sorted in ascending order",
    ),
    (
        "f(n: int, edges: int[][]) -> int",
        "1 <= n <= 2000; 0 <= edges.length <= 5000; edges[i].length == 2; 0 <= edges[i][0], edges[i][1] < n; edges[i][0] != edges[i][1]; There are no repeated edges",
    ),
    (
        "f(parent: int[]) -> int",
        "1 <= parent.length <= 100; parent[0] == -1; 0 <= parent[i] < i for i >= 1",
    ),
    (
        "f(m: int[][]) -> int",
        "1 <= m.length <= 50; m[i].length == m.length; 0 <= m[i][j] <= 1; m[i][i] == 1; m[i][j] == m[j][i]",
    ),
    (
        "f(a: int[], b: int[]) -> int",
        "1 <= a.length <= 100; 0 <= a[i] <= 9; b is a permutation of a",
    ),
    (
        "f(piles: int[][], k: int) -> int",
        "1 <= piles.length <= 1000; 1 <= piles[i][j] <= 99; 1 <= k <= sum(piles[i].length) <= 2000",
    ),
    (
        "f(a: int[], b: int[]) -> int",
        "1 <= a.length, b.length <= 500; 0 <= a[i], b[i] <= 10^8; sum(a) == sum(b)",
    ),
    (
        "f(x: double, p: double[]) -> double",
        "-100.0 < x < 100.0; 0 <= p[i] <= 1; 1 <= p.length <= 9",
    ),
    (
        "f(num: string) -> int",
        "1 <= num.length <= 50; num consists of digits; num has no leading zeros",
    ),
    (
        "f(g: char[][], t: TreeNode, l: ListNode, w: string[], d: double, b: bool) -> long",
        "",
    ),
    (
        "f(t: int[][]) -> int",
        "1 <= t.length <= 200; t[0].length == 1; t[i].length == t[i - 1].length + 1",
    ),
    (
        "f(s: int[]) -> int",
        "2 <= s.length <= 2000; 0 <= s[i] <= 2^31 - 1; s[0] == 0; s is sorted in strictly increasing order",
    ),
    (
        "class Sums(a: int[]) { set(at: int, x: int) -> void; sum(l: int, r: int) -> int; flip(l: int, r: int) -> void }",
        "1 <= a.length <= 99; 0 <= at < a.length; 0 <= l <= r < a.length; At most 50 calls will be made to set, sum and flip",
    ),
    (
        "f(hidden root: ParentTreeNode, p: ParentTreeNode in root) -> int",
        "1 <= root.length <= 99; All Node.val are unique",
    ),
    (
        "f(head: ListNode, pos: cycle in head) -> bool",
        "0 <= head.length <= 99",
    ),
    (
        "f(root: NaryTreeNode) -> int",
        "0 <= root.length <= 99; 0 <= Node.val <= 9",
    ),
    (
        "class Pings() { ping(t: int) -> int; clear() -> void }",
        "1 <= t <= 10^9; t is strictly increasing",
    ),
];

fn description(shape: &str, rules: &str) -> Arc<Description> {
    let signature = shape
        .contains("->")
        .then(|| parse_signature(shape).unwrap());
    let shape = signature
        .as_ref()
        .map_or(Shape::Text(shape), Shape::Signature);
    describe(shape, &rules.replace("; ", "\n"))
        .unwrap_or_else(|error| panic!("{rules}: {error}"))
        .into()
}

fn generator((shape, rules): (&str, &str)) -> Generator {
    let description = description(shape, rules);
    Generator::new(&description, description.rules.clone())
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn examples() -> impl Iterator<Item = Generator> {
    EXAMPLES.into_iter().map(generator)
}

fn columns(generator: &Generator, seed: u64, size: u64) -> Vec<Vec<i64>> {
    read(
        generator.description(),
        &generator.generate(seed, size).unwrap(),
    )
    .unwrap()
    .0
}

#[test]
#[ignore = "slow"]
fn every_input_is_valid_and_nearly_all_come_at_the_first_attempt() {
    for (generator, example) in examples().zip(EXAMPLES) {
        let mut retries = 0;
        for (seed, size) in (0..48).zip([0, 1, 2, 3, 5, 9, 40].into_iter().cycle()) {
            let input = generator
                .generate(seed, size)
                .unwrap_or_else(|error| panic!("{example:?}: {error}"));
            assert_eq!(
                validate(generator.description(), "", &input),
                Ok(()),
                "{example:?}"
            );
            retries += u32::from(
                generator
                    .attempt(Random::new(seed), Style::of_seed(seed), size, &mut 0)
                    .is_err(),
            );
        }
        assert!(retries <= 4, "{example:?} needed {retries} retries");
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_inputs_come_at_the_first_attempt() {
    for example in &EXAMPLES[..8] {
        let generator = generator(*example);
        for seed in 1..=4 {
            let made = generator.attempt(Random::new(seed), Style::of_seed(seed), u64::MAX, &mut 0);
            let counts = made.ok().map(|it| it.0.iter().map(Vec::len).max());
            assert!(
                counts >= Some(Some(199_999)),
                "{example:?}, {seed}: {counts:?}"
            );
        }
    }
}

#[test]
fn sixteen_seeds_give_the_inputs_that_break_programs() {
    let has = |example: usize, column: &str, is_wanted: &dyn Fn(&[i64]) -> bool| {
        let generator = generator(EXAMPLES[example]);
        let id = generator
            .description()
            .variables
            .iter()
            .position(|it| it.name == column)
            .unwrap();
        (100..116).any(|seed| is_wanted(&columns(&generator, seed, 50)[id]))
    };
    let kinds = |values: &[i64]| HashSet::<&i64>::from_iter(values).len();
    assert!(
        has(0, "A_i", &|it| it == [1_000_000_000; 50])
            && has(0, "A_i", &|it| it == [-1_000_000_000; 50])
    );
    assert!(has(0, "A_i", &|it| it.contains(&1_000_000_000)
        && it.contains(&-1_000_000_000)));
    assert!(has(0, "A_i", &|it| (2..=3).contains(&kinds(it))));
    assert!(
        has(1, "A_i", &|it| it.len() == 50 && it.is_sorted())
            && has(1, "A_i", &|it| it.len() == 50
                && it.iter().rev().is_sorted())
    );
    assert!(has(5, "N", &|it| it == [50]) && has(5, "N", &|it| it.len() == 50));
    assert!(
        has(10, "p_i", &|it| it == [1; 49]) && has(10, "p_i", &|it| it == Vec::from_iter(1..50))
    );

    let trees = generator(EXAMPLES[3]);
    let largest_degree = |seed| {
        let ends = columns(&trees, seed, 50)[2..].concat();
        (1..=50)
            .map(|vertex| ends.iter().filter(|end| **end == vertex).count())
            .max()
            .unwrap()
    };
    let degrees: Vec<_> = (0..16).map(largest_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&49), "{degrees:?}");
}

#[test]
fn two_nodes_that_differ_need_a_tree_above_the_size() {
    let signature = "f(root: TreeNode, p: TreeNode in root, q: TreeNode in root) -> int";
    let generator = generator((signature, "1 <= root.length <= 9; p != q"));
    assert!((0..8).all(|seed| columns(&generator, seed, 1)[0][0] >= 2));
}

#[test]
fn a_bounded_product_is_shared_out_in_every_way() {
    let generator = generator((
        "f(g: int[][]) -> int",
        "m == g.length; n == g[i].length; 1 <= m, n; m * n <= 400",
    ));
    let shapes: Vec<_> = (0..16)
        .map(|seed| columns(&generator, seed, u64::MAX))
        .map(|it| (it[0][0], it[1][0]))
        .collect();
    assert!(
        [(400, 1), (1, 400), (20, 20)]
            .iter()
            .all(|it| shapes.contains(it)),
        "{shapes:?}"
    );
}

/// Snapshots in users' repositories depend on these. If this fails, undo the change: do not
/// record new digests.
#[test]
fn seeds_keep_their_inputs() {
    let inputs = |generator: Generator| {
        Vec::from_iter((0..16).map(|seed| generator.generate(seed, 6).unwrap())).concat()
    };
    let digest = Digest::of_bytes(&examples().take(34).flat_map(inputs).collect::<Vec<_>>());
    assert_eq!(digest.to_string(), "c43b64c17c16db4bf7c85fd74a591da4");
    assert_eq!(
        generator(EXAMPLES[1]).generate(1, 5).unwrap(),
        b"5\n4 1 3 5 2\n"
    );
}

#[test]
fn growth_has_its_size_even_past_the_bounds() {
    let rules = "1 <= edges.length <= 10; 2 <= edges[i].length <= 3; 0 <= edges[i][j] <= 9";
    let grown = columns(
        &generator(("f(edges: int[][]) -> int", rules))
            .for_growth()
            .unwrap(),
        4,
        30,
    );
    assert_eq!((&grown[0][..], &grown[1][..]), (&[30][..], &[3; 30][..]));
    let alone = generator(("fib(n: int) -> long", "0 <= n <= 20"))
        .for_growth()
        .unwrap();
    assert_eq!(columns(&alone, 4, 30), [[30]]);
}

#[test]
fn contradictions_name_only_the_lines_at_fault() {
    for (shape, innocent, guilty) in [
        (LIST, "1 <= A_i <= 9", "N <= 5; N >= 6"),
        (LIST, "1 <= A_i <= 9", "N is even; N is odd"),
        (LIST, "N <= 99", "N >= 10; 1 <= A_i <= 9; A_i are distinct"),
        (LIST, "N <= 99", "N >= 10; A_i >= 2; sum(A_i) <= 19"),
        ("A B C", "1 <= A, B, C <= 10^18", "A < B; B < C; C <= A"),
        (
            GRAPH,
            "1 <= u_i, v_i <= N",
            "N == 4; M >= 7; (u, v) is simple",
        ),
    ] {
        let lines = format!("{innocent}; {guilty}").replace("; ", "\n");
        let description =
            crate::inputs::read_description(Shape::Text(shape), &crate::inputs::lines(&lines), &[]);
        let description = description.unwrap().description;
        let named = contradiction(&description, &description.rules).unwrap_or_default();
        assert_eq!(
            Vec::from_iter(named.iter().map(|line| line.text.as_str())).join("; "),
            guilty
        );
    }
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_made_is_a_quick_error() {
    for (rules, words) in [
        ("N == 10^12", "too many items"),
        (
            "1 <= N <= 10^5; 0 <= A_i <= 10^9; A_i is even; sum(A_i) is odd",
            "sum(A_i) is odd",
        ),
        (
            "1 <= N <= 10^5; 0 <= A_i <= 10^18; (A_i * A_i) % 4 == 3",
            "% 4 == 3",
        ),
    ] {
        let error = generator((LIST, rules))
            .generate(1, 1000)
            .unwrap_err()
            .to_string();
        assert!(error.contains(words), "{error}");
    }
}

/// `#` stands for a small number.
const TEMPLATES: [&str; 22] = [
    "N >= #",
    "N <= #",
    "K <= N",
    "K * N <= #",
    "K > #",
    "N is even",
    "A_i >= #",
    "A_i <= #",
    "A_i <= K",
    "A_i < B_i",
    "A_i != B_i",
    "A_i + B_i <= #",
    "B_i >= i",
    "A_i % 3 == 1",
    "A is sorted",
    "B is strictly decreasing",
    "A_i are distinct",
    "(A_i, B_i) are distinct",
    "sum(A) is odd",
    "sum(B) <= #",
    "A_1 == #",
    "B_i <= A_{i+1}",
];

proptest! {
    #![proptest_config(crate::model::seeded(150))]

    /// The rules are those that a random input keeps, so they do not contradict each other.
    #[test]
    #[ignore = "slow"]
    fn any_rules_that_an_input_keeps_give_valid_inputs(
        items in prop::collection::vec((0..9, 0..9), 1..4),
        limit in 0..9,
        picks in prop::collection::vec((0..TEMPLATES.len(), 0..12u8), 0..14),
        seed: u64,
    ) {
        let shape = "N K\nA_1 B_1\n...\nA_N B_N";
        let rows: String = items.iter().map(|(a, b)| format!("{a} {b}\n")).collect();
        let input = format!("{} {limit}\n{rows}", items.len());
        let lines = picks.iter().map(|(index, number): &(usize, u8)| TEMPLATES[*index].replace('#', &number.to_string()));
        let kept = lines.filter(|line| validate(&description(shape, line), "", input.as_bytes()).is_ok());
        let rules = Vec::from_iter(kept).join("; ");
        let generator = generator((shape, &rules));
        let made = generator.generate(seed, 6).unwrap_or_else(|error| panic!("{error}"));
        prop_assert_eq!(validate(generator.description(), "", &made), Ok(()));
    }
}
