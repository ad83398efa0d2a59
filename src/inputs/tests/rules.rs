//! What each kind of rule means, in each of its spellings.

use super::{assert_means, complaint, described, try_describe};
use crate::inputs::{View, bounds, read};

const ARRAY: &str = "N\nA_1 A_2 ... A_N";
const GRAPH: &str = "N M\nu_1 v_1\n:\nu_M v_M";

#[test]
fn numbers_and_signs_have_many_spellings() {
    let spellings = [
        "1 <= N <= 2*10^5",
        "- $1 \\leq N \\le 2 \\times 10^{5}$.",
        "• 1 ≤ N ≤ 2 × 10⁵",
        "0 < N <= 2e5",
        "200,000 >= N >= 1",
        "1 <= N < 200\\,001",
        "1 <= N, N <= 2 * 10**5",
        "N is an integer between 1 and 200000, inclusive",
        "N is in the range [1,200000]",
    ];
    assert_means("N", &spellings, "200000", &["0", "200001"]);
    assert_means(
        "x: long",
        &["-2^31 <= x <= 2^31 - 1"],
        "-2147483648",
        &["-2147483649", "2147483648"],
    );
    assert_means(
        "N M",
        &["M <= N(N-1)/2", "2M <= N^2 - N", "M <= \\frac{N(N-1)}{2}"],
        "4 6",
        &["4 7"],
    );
    assert_means("N K", &["K >= N / 2", "K >= ceil(N / 2)"], "7 4", &["7 3"]);
    assert_means("X Y", &["|X|, |Y| <= 5"], "-5 5", &["-6 0", "0 6"]);
    assert_means("x: double", &["0 < x <= 2.5"], "2.5", &["0", "2.51"]);
}

#[test]
fn a_comma_goes_on_with_a_list_or_starts_another_rule() {
    assert_means("a b", &["1 <= a, b <= 5"], "5 1", &["6 1", "1 0"]);
    assert_means(
        "a b c d",
        &["a < b, c < d"],
        "7 8 1 2",
        &["8 8 1 2", "7 8 2 2"],
    );
    assert_means(
        "a b c",
        &["a != b != c", "a, b and c are distinct"],
        "1 2 3",
        &["1 2 1"],
    );
}

#[test]
fn indices_count_as_the_format_counts() {
    assert_means(
        "N\np_2 ... p_N",
        &["1 <= p_i < i"],
        "3\n1 2",
        &["3\n2 2", "3\n1 3"],
    );
    assert_means(
        "p: int[]",
        &["p[0] == -1\n0 <= p[i] < i for i != 0"],
        "[-1,0,1]",
        &["[0,0]", "[-1,1]"],
    );
    assert_means(ARRAY, &["A_i <= 5 (2 <= i <= N)"], "2\n9 5", &["2\n1 6"]);
    assert_means(
        "m: int[][]",
        &["m[i][j] == m[j][i]"],
        "[[1,2],[2,1]]",
        &["[[1,2],[3,1]]"],
    );
    assert_means(
        "a: int[], b: int[]",
        &["a[i] < b[i]"],
        "[1,8], [2,9]",
        &["[1,8], [9,8]"],
    );
}

#[test]
fn rules_define_names_in_any_order() {
    let square = "1 <= n <= 2\nn == grid.length == grid[i].length";
    assert_means(
        "grid: int[][]",
        &[square],
        "[[1,2],[3,4]]",
        &["[[1,2],[3]]", "[]"],
    );
    let rectangle = "n == grid[i].length\n0 <= grid[i][j] < n";
    assert_means(
        "grid: int[][]",
        &[rectangle],
        "[[0,1]]",
        &["[[0,1],[0]]", "[[2,1]]"],
    );
    assert_means(
        "a: int[]",
        &["a.length == 2 * n\n1 <= n <= 2"],
        "[1,2]",
        &["[1,2,3]", "[]"],
    );
    let rows = [
        "0 <= li <= ri\nq[i] = [li, ri]",
        "q[i].length == 2\n0 <= q[i][0] <= q[i][1]",
    ];
    assert_means(
        "q: int[][]",
        &rows,
        "[[0,0],[1,2]]",
        &["[[2,1]]", "[[1,2,3]]"],
    );
    let two = "e[i] = [ui, vi]\nq[j] = [uj, vj]\nui < vi\nuj > vj";
    assert_means(
        "e: int[][], q: int[][]",
        &[two],
        "[[1,2]], [[4,3]]",
        &["[[1,2]], [[1,2]]"],
    );
}

#[test]
fn alphabets_and_choices() {
    let spellings = [
        "s consists of lowercase English letters and digits",
        "s contains only digits 0-9 and lower-case letters.",
        "s[i] is a digit or a lowercase letter",
        "Each character of s is 'a'-'z' or '0'-'9'",
    ];
    assert_means("s: string", &spellings, "\"az09\"", &["\"aZ\"", "\"a b\""]);
    assert_means(
        "s: string",
        &["s consists of digits from '1' to '5'"],
        "\"15\"",
        &["\"16\"", "\"0\""],
    );
    assert_means(
        "g: char[][]",
        &["g[i][j] is '0' or '1'", "g[i][j] is 0 or 1"],
        r#"[["0","1"]]"#,
        &[r#"[["2"]]"#],
    );
    assert_means(
        "o: string[]",
        &["o[i] is \"add\" or \"jump\""],
        r#"["add"]"#,
        &[r#"["ad"]"#],
    );
    assert_means(
        "x: int, n: int",
        &["x is either -1 or in the range [1, n]"],
        "-1, 3",
        &["0, 3", "4, 3"],
    );
    assert_means(
        "N\nS",
        &["S is a string of length N consisting of `o` and `x`."],
        "2\nox",
        &["2\no", "2\noo\u{e9}", "2\nob"],
    );
    assert_means(
        "s: string",
        &["s does not contain leading zeros"],
        "\"0\"",
        &["\"01\""],
    );
}

#[test]
fn order_and_sameness() {
    let increasing = [
        "A is strictly increasing",
        "A_i < A_{i+1}",
        "0 <= A_1 < A_2 < \\dots < A_N <= 9",
    ];
    assert_means(ARRAY, &increasing, "3\n1 2 9", &["3\n1 2 2"]);
    assert_means(
        ARRAY,
        &["A is sorted", "A is sorted in ascending order"],
        "3\n1 2 2",
        &["2\n2 1"],
    );
    let distinct = [
        "All A_i are distinct",
        "A_i != A_j (i != j)",
        "i ≠ j ⟹ A_i ≠ A_j",
        "The values of A are unique",
    ];
    assert_means(ARRAY, &distinct, "3\n3 1 2", &["3\n3 1 3"]);
    let permutation = [
        "A is a permutation of 1..N",
        "(A_1, A_2, ..., A_N) is a permutation of (1, 2, ..., N)",
    ];
    assert_means(ARRAY, &permutation, "3\n3 1 2", &["3\n0 1 2", "3\n1 1 2"]);
    assert_means(
        "g: int[][]",
        &["All the values of g[i] are unique"],
        "[[1,2],[1,2]]",
        &["[[1,1]]"],
    );
    assert_means(
        "g: int[][]",
        &["All g[i][j] are unique"],
        "[[1,2],[3]]",
        &["[[1,2],[1]]"],
    );
    assert_means(
        "w: string[]",
        &["All the strings of w are unique"],
        r#"["aa","a"]"#,
        &[r#"["a","b","a"]"#],
    );
    assert_means(
        GRAPH,
        &["All pairs (u_i, v_i) are distinct"],
        "2 2\n1 2\n2 1",
        &["2 2\n1 2\n1 2"],
    );
    assert_means(
        "s: string, t: string",
        &["t is an anagram of s"],
        r#""aab", "aba""#,
        &[r#""aab", "abb""#, r#""aab", "ab""#],
    );
}

#[test]
fn sums_run_within_a_sub_case_or_over_all() {
    assert_means(
        "p: int[]",
        &["sum(p[i]) is odd", "The sum of p is odd"],
        "[2,-3]",
        &["[1,3]"],
    );
    assert_means(
        "p: int[]",
        &[
            "p.length is even",
            "p has an even length",
            "p.length % 2 == 0",
        ],
        "[1,1]",
        &["[1]"],
    );
    let cases = "T\nT times:\n  N\n  A_1 ... A_N";
    assert_means(
        cases,
        &["sum of N <= 3"],
        "2\n2\n1 1\n1\n1",
        &["2\n2\n1 1\n2\n1 1"],
    );
    assert_means(
        cases,
        &["sum(A) <= 5", "A_1 + ... + A_N <= 5"],
        "2\n1\n5\n1\n5",
        &["2\n1\n5\n2\n3 3"],
    );
    assert_means(
        cases,
        &["The sum of A_i over all test cases does not exceed 9"],
        "2\n1\n5\n1\n4",
        &["2\n1\n5\n1\n5"],
    );
}

#[test]
fn an_equation_at_the_end_of_a_sequence_is_about_that_end() {
    let shape = "N M\nA_1 A_2 ... A_N";
    let (rising, twice) = ("3 9\n0 4 9", "3 9\n0 0 9");
    assert_means(shape, &["A_1 < A_2 < ... < A_N."], rising, &[twice]);
    assert_means(
        shape,
        &[
            "0 = A_1 < ... < A_N = M",
            "M = A_{N}; 0 = A_1 < A_2 < ... < A_{N} <= M",
        ],
        rising,
        &[twice, "3 9\n1 4 9", "3 9\n0 4 8"],
    );
}

#[test]
fn a_part_of_a_list_is_not_taken_for_all_of_it() {
    for rule in [
        "A_1 + ... + A_{N-1} <= 5",
        "0 < A_2 < ... < A_N",
        "0 != A_1 < ... < A_N",
    ] {
        assert!(try_describe(ARRAY, rule).is_err(), "{rule}");
    }
}

#[test]
fn an_edge_repeats_its_reverse_unless_its_ends_are_numbered_separately() {
    let sets = "1 <= u_i, v_i <= N\n\\{u_i, v_i\\} \\neq \\{u_j, v_j\\} (i != j)";
    assert_means(GRAPH, &[sets], "3 2\n1 2\n3 1", &["3 2\n1 2\n2 1"]);
    let (shape, sides) = ("L R M\na_1 b_1\n:\na_M b_M", "0 <= a_i < L\n0 <= b_i < R");
    assert_means(
        shape,
        &[
            &format!("{sides}\nThere is no multiple edges."),
            &format!("{sides}\nThe graph is simple"),
        ],
        "2 3 3\n0 1\n1 0\n1 1",
        &["2 3 2\n0 1\n0 1"],
    );
    assert!(try_describe(shape, &format!("{sides}\nThe graph is connected")).is_err());
}

#[test]
fn graphs() {
    let with_bounds = |rule: &str, valid, invalid: &[&str]| {
        assert_means(
            GRAPH,
            &[&format!("{rule}\n1 <= u_i, v_i <= N")],
            valid,
            invalid,
        );
    };
    with_bounds(
        "(u, v) is a tree",
        "3 2\n1 2\n3 2",
        &["3 2\n1 2\n2 1", "3 1\n1 2"],
    );
    with_bounds(
        "The graph is connected",
        "2 2\n1 2\n2 1",
        &["3 2\n1 2\n2 1", "9000000000000000000 0"],
    );
    with_bounds(
        "The given graph is simple",
        "3 1\n1 2",
        &["3 1\n1 1", "3 2\n1 2\n2 1"],
    );
    with_bounds(
        "The graph is a simple directed graph",
        "3 2\n1 2\n2 1",
        &["3 2\n1 2\n1 2"],
    );
    with_bounds(
        "The graph is acyclic",
        "3 3\n1 2\n2 3\n1 3",
        &["3 3\n1 2\n2 3\n3 1"],
    );
    let tree = "edges.length == n - 1\nedges[i].length == 2\n0 <= edges[i][j] < n\nedges represents a valid tree";
    assert_means(
        "edges: int[][]",
        &[tree],
        "[[0,1],[2,0]]",
        &["[[0,1],[1,0]]", "[[1,2]]"],
    );
}

#[test]
fn nodes() {
    let named = ["The number of nodes in the tree is n\n1 <= k <= n"];
    assert_means("root: TreeNode, k: int", &named, "[7,1], 2", &["[7,1], 3"]);
    let count = ["The number of nodes in the tree is in the range [1, 3]."];
    assert_means(
        "root: TreeNode",
        &count,
        "[0,null,9,7]",
        &["[]", "[1,1,1,1]"],
    );
    assert_means(
        "a: ListNode, b: TreeNode",
        &["0 <= Node.val <= 5"],
        "[5], [0]",
        &["[6], [0]", "[5], [0,-1]"],
    );
    assert_means(
        "root: TreeNode",
        &["root is a valid binary search tree"],
        "[5,1,7,null,null,6]",
        &["[5,1,7,null,null,4]", "[1,1]"],
    );
    assert_means(
        "head: ListNode",
        &["The list is guaranteed to be sorted in ascending order."],
        "[1,1,2]",
        &["[2,1]"],
    );
}

#[test]
fn a_rule_that_is_only_partly_understood_is_an_error() {
    let unreadable = [
        ("1 <= m <= 5", "the input has no `m`, only a, b, s"),
        ("a[i] < b[j]", "it relates every item to every other"),
        ("a is sorted and rotated", "cannot read the rule"),
        ("s contains '1'", "cannot read the rule"),
        (
            "1 <= s <= 9",
            "it takes a whole array or string for a number",
        ),
        (
            "a[i] <= 5 unless it is the last",
            "`unless` is not understood here",
        ),
        ("3 < 2", "it is never true"),
    ];
    for (rule, cause) in unreadable {
        let error = try_describe(
            "a: int[], b: int[], s: string",
            &format!("\n? free\n{rule}"),
        )
        .unwrap_err()
        .to_string();
        assert!(
            error.starts_with("line 3,") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_violation_names_the_line_the_values_and_the_rule() {
    assert_eq!(
        complaint(GRAPH, "1 <= u_i < v_i <= N", "3 2\n1 2\n1 4\n").unwrap(),
        "line 3: v_i is 4 and N is 3, which breaks `1 <= u_i < v_i <= N`"
    );
    assert_eq!(
        complaint("g: int[][]", "g[i][j] > 0", "[[1],[],[1,0]]").unwrap(),
        "g[2][1] is 0, which breaks `g[i][j] > 0`"
    );
}

#[test]
fn an_input_reaches_some_of_the_bounds() {
    let description = described(ARRAY, "1 <= N <= 3\n0 <= A_i < N");
    let columns = read(&description, b"3\n1 2 1").unwrap();
    let view = View::new(&description, &columns);
    let bounds = bounds(&description);
    let reached: Vec<_> = bounds
        .iter()
        .map(|it| (it.text.as_str(), it.is_reached(&view)))
        .collect();
    assert_eq!(
        reached,
        [
            ("N == 1", false),
            ("N == 3", true),
            ("A_i == 0", false),
            ("A_i == N - 1", true)
        ]
    );
}

const RANGES: &str = "class Ranges(n: int) { add(l: int, r: int) -> void; has(l: int, r: int) -> bool; drop(at: int) -> void }";

#[test]
fn a_rule_holds_in_every_call_that_has_its_arguments() {
    let calls = |rows| format!("[\"Ranges\",\"has\",\"add\",\"has\"]\n[[9],{rows}]");
    let valid = calls("[0,9],[5,6],[1,2]");
    let invalid = ["[0,9],[6,6],[1,2]", "[0,9],[5,6],[1,10]"].map(calls);
    let invalid = invalid.each_ref().map(String::as_str);
    assert_means(RANGES, &["0 <= l < r <= n"], &valid, &invalid);
    let graph = "class G(n: int) { link(u: int, v: int) -> void; degree(u: int) -> int }";
    let calls = |rows| format!("[\"G\",\"link\",\"degree\"]\n[[9],{rows}]");
    assert_means(
        graph,
        &["u < v < n"],
        &calls("[1,2],[5]"),
        &[&calls("[2,2],[0]")],
    );
    let across_calls = try_describe(RANGES, "at <= l").unwrap_err().to_string();
    assert!(across_calls.contains("outside that call"), "{across_calls}");
}

#[test]
fn calls_are_counted_together_unless_the_rule_says_each() {
    let calls = |names: &[&str]| {
        let all = [&["Ranges"], names].concat();
        format!("{all:?}\n[[9]{}]", ",[1,2]".repeat(names.len()))
    };
    let together = [
        "At most 2 calls will be made to add, has, and drop.",
        "At most 2 calls in total will be made to add() and has().",
        "At most 2 calls will be made.",
    ];
    let three = calls(&["add", "has", "add"]);
    assert_means(RANGES, &together, &calls(&["add", "has"]), &[&three]);
    let apart = [
        "At most 2 calls will be made to each of add and has",
        "At most 2 calls will be made to each function",
        "add will be called at most 2 times",
    ];
    assert_means(RANGES, &apart, &three, &[&calls(&["add"; 3])]);
}

#[test]
fn every_kind_of_list_and_tree_has_nodes() {
    let rule = ["1 <= Node.val <= 5\nThe number of nodes is in the range [1, 4]"];
    assert_means(
        "root: NaryTreeNode",
        &rule,
        "[1,null,2,3,null,4]",
        &["[1,null,6]", "[1,null,2,3,4,5]", "[]"],
    );
    assert_means(
        "root: NextTreeNode",
        &rule,
        "[1,null,2]",
        &["[1,6]", "null"],
    );
    assert_means("head: DoublyListNode", &rule, "[1,2]", &["[1,6]", "[]"]);
    let calls = |tree| format!("[\"C\",\"f\"]\n[[],[{tree}]]");
    assert_means(
        "class C() { f(t: TreeNode) -> int }",
        &rule,
        &calls("[5]"),
        &[&calls("[6]")],
    );
    let nodes = "root: TreeNode, p: TreeNode in root, q: TreeNode in root";
    assert_means(
        nodes,
        &["p != q\np and q will exist in the tree"],
        "[1,2], 2, 1",
        &["[1,2], 2, 2"],
    );
}
