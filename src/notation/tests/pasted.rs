//! Whole statements, and the forms that only they use.

use super::*;
use crate::model::NODE_KINDS;

#[test]
fn signatures_of_every_form_are_printed_as_they_are_read() {
    for text in [
        "f(root: TreeNode, p: TreeNode[] in root) -> value(TreeNode)",
        "f(head: ListNode, pos: cycle in head) -> index(ListNode)",
        "f(hidden head: ListNode, node: ListNode in head) -> void(head)",
        "f(hidden: int, nums: int[]) -> prefix(nums)",
        "f(a: NestedInteger[], b: GraphNode) -> copy(GraphNode)",
        "class A(n: int) { get() -> int; put(k: string) -> void }",
    ] {
        assert_eq!(signature(text).to_string(), text);
    }
}

#[test]
fn prose_after_a_value_needs_no_heading() {
    for text in [
        "Input: [5,3]\nOutput: true\nAlice wins it.\n\nInput: [1]\nOutput: false\nExplantion: no.",
        "示例 1：\n输入：piles = [5,3]\n输出：true\n解释：赢。\n\n示例 2:\n输入: [1]\n输出: false\n\n提示：\n",
        "Input: stones = [5,3]\nOutput: Output: true // she wins\nInput: [1]\nwhich is one pile\nOutput: false",
    ] {
        assert_eq!(
            examples(STONE, text).unwrap(),
            ["2\n5 3\ntrue\n", "1\n1\nfalse\n"],
            "{text}"
        );
    }
    assert!(examples(STONE, "Input: [1]\nOutput: true\nfalse").is_err());
    assert!(examples(STONE, "Input: piles = [1]\nk = 2\nOutput: true").is_err());
}

#[test]
fn samples_lose_their_buttons_and_explanations() {
    let formats =
        "Input\nThe input is given in this format:\nA B\nOutput\nPrint the sum of the two.\n";
    for samples in [
        "Sample Input 1 Copy\nCopy\n1 2\n\nSample Output 1 Copy\nCopy\n3\n\n1+2=3\nSample Input 2Copy\nCopy\n0 0\nSample Output 2Copy\nCopy\n0\n",
        "Sample Input 1\n1 2\nSample Output 1\n3\n\nOne and two make three.\n\nSample Input 2\n0 0\nSample Output 2\n0\n",
        "Examples\ninputCopy\n1 2\noutputCopy\n3\nInput\nCopy\n0 0\nOutput\nCopy\n0\nNote\nIn the first test.",
        "入力例 1\nCopy\n1 2\n出力例 1\nCopy\n3\n\n足します。\n入力例 2\n0 0\n出力例 2\n0",
    ] {
        let found = parse_examples(&format!("{formats}{samples}")).unwrap();
        let found: Vec<_> = found.iter().map(|it| [&*it.input, &*it.output]).collect();
        assert_eq!(found, [["1 2", "3"], ["0 0", "0"]], "{samples}");
    }
    let spaced = "Sample Input\n2\nSample Output\nCase 1: it is five.\n\nCase 2: it is six.";
    assert!(parse_examples(spaced).unwrap()[0].output.ends_with("six."));
}

#[test]
fn a_signature_is_fitted_to_its_examples() {
    for (before, input, output, after) in [
        (
            "f(a: int, b: int[]) -> int",
            "b = [1.5], a = 1",
            "3000000000",
            "f(a: int, b: double[]) -> long",
        ),
        (
            "f(m: int, k: int) -> int",
            "n = 1, m = 2",
            "1",
            "f(n: int, m: int) -> int",
        ),
        (
            "f(a: int[]) -> int",
            "a = [1,1]",
            "1, a = [1,_]",
            "f(a: int[]) -> prefix(a)",
        ),
        (
            "f(a: ListNode) -> ListNode",
            "2\n1 2",
            "0",
            "f(a: ListNode) -> ListNode",
        ),
        (
            "f(a: ListNode) -> bool",
            "a = [1], pos = 0",
            "true",
            "f(a: ListNode, pos: cycle in a) -> bool",
        ),
        (
            "f(p: ParentTreeNode) -> ParentTreeNode",
            "tree = [1,2], p = 2",
            "1",
            "f(hidden tree: ParentTreeNode, p: ParentTreeNode in tree) -> value(ParentTreeNode)",
        ),
        (
            "ping(t: int) -> int",
            r#"["A","ping"] [[],[1]]"#,
            "[null,0.5]",
            "class A() { ping(t: int) -> double }",
        ),
    ] {
        let text = format!("Input: {input}\nOutput: {output}");
        let fitted = fit_signature(&signature(before), &text, Fit::Names);
        assert_eq!(fitted.to_string(), after);
        assert_eq!(fit_signature(&fitted, &text, Fit::Names), fitted);
        examples(after, &text).unwrap();
    }
}

#[test]
fn bad_structures_and_calls_are_named() {
    let class = "class A(n: int) { get(k: int) -> int }";
    for (of, text, error) in [
        (
            "f(a: GraphNode) -> int",
            "[[2],[3]]",
            "a link to a node that is not there",
        ),
        (
            "f(a: NaryTreeNode) -> int",
            "[1,2]",
            "a node without a parent",
        ),
        (
            "f(a: TreeNode, p: TreeNode in a) -> int",
            "a = [1], p = 2",
            "`p = 2` is no node of `a`",
        ),
        (
            "f(a: ListNode, p: cycle in a) -> int",
            "a = [1], p = 1",
            "`p = 1` is no node of `a`",
        ),
        (
            "f(a: NestedInteger) -> int",
            &"[".repeat(100_000),
            "at most 200 deep",
        ),
        (
            class,
            r#"["A","put"] [[1],[2]]"#,
            "column 6: there is no method `put`",
        ),
        (
            class,
            r#"["A","get"] [[1],[]]"#,
            "the argument `k` is missing",
        ),
        (
            class,
            r#"["A","get"] [[1]]"#,
            "`get` has no list of arguments",
        ),
        (class, r#"["get"] [[1]]"#, "expected `A`"),
    ] {
        let found = plain(of, text);
        assert!(found.contains(error), "{text}: {found}");
    }
}

#[test]
fn the_prose_says_how_answers_are_compared() {
    let rules = |result: &str, prose: &str| {
        let rules = answer_rules(prose, Some(&signature(&format!("f() -> {result}"))));
        (
            rules.any_order,
            rules.any_inner_order,
            rules.several_answers,
        )
    };
    for (result, prose, expected) in [
        (
            "int[]",
            "You can return the answer in any order.",
            (true, false, false),
        ),
        (
            "int[][]",
            "Return all permutations in any order.",
            (true, false, false),
        ),
        (
            "int[][]",
            "Find all subsets. Return them in any\u{a0}order.",
            (true, true, false),
        ),
        (
            "int[][]",
            "The integers in the lists may be returned in any order.",
            (false, true, false),
        ),
        (
            "int[]",
            "You can shuffle the deck in any order. Return the deck.",
            (false, false, false),
        ),
        (
            "int[]",
            "Return them in any order that keeps them sorted by size.",
            (false, false, true),
        ),
        (
            "int[]",
            "If there are several, return any of them.",
            (false, false, true),
        ),
        (
            "int[]",
            "If there are multiple answers, return the smallest.",
            (false, false, false),
        ),
        (
            "int",
            "Note that \"bca\" is also a correct answer.",
            (false, false, false),
        ),
        ("int[]", "Do not return anything.", (false, false, false)),
    ] {
        assert_eq!(rules(result, prose), expected, "{prose}");
    }
    for (prose, tolerance) in [
        (
            "Answers within 10-6 of the actual answer.\nInput: 1\nOutput: 0.3333333",
            1e-6,
        ),
        (
            "Answers within 10-6 of the actual answer.\nInput: 1\nOutput: 0.33333",
            1e-5,
        ),
        ("Its absolute or relative error is at most 10^{-9}.", 1e-9),
    ] {
        assert_eq!(
            answer_rules(prose, None).tolerance,
            Some(tolerance),
            "{prose}"
        );
    }
}

#[test]
fn inner_lists_may_come_in_any_order() {
    let differs = |mode, output: &str| {
        let comparison = Comparison {
            mode,
            any_inner_order: true,
            ..Comparison::default()
        };
        compare(
            &signature("f() -> int[][]"),
            &comparison,
            b"[[1,2],[3]]",
            output.as_bytes(),
        )
        .is_some()
    };
    assert!(!differs(Mode::Lines, "[[2,1],[3]]") && differs(Mode::Lines, "[[3],[2,1]]"));
    assert!(!differs(Mode::AnyOrder, "[[3],[2,1]]") && differs(Mode::AnyOrder, "[[1],[2,3]]"));
}

/// Lists of small numbers and gaps, of which many describe some structure.
fn small_lists() -> impl Strategy<Value = String> {
    let item = prop::sample::select(vec!["0", "1", "2", "3", "null", "null"]);
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    let flat = vec(item.prop_map(str::to_owned), 0..6).prop_map(list);
    prop_oneof![flat.clone(), vec(flat, 0..4).prop_map(list)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_structure_is_refused_or_survives_printing(text in small_lists(), printed in small_lists()) {
        for kind in NODE_KINDS {
            let signature = signature(&format!("f(a: {0}) -> {0}", kind.name));
            let Ok(plain) = input_to_plain(&signature, &text) else { continue };
            let shown = show_input(&signature, &plain).unwrap();
            assert_eq!(input_to_plain(&signature, &shown).unwrap(), plain);
            // Whatever a driver prints, the judge has something to show.
            assert!(!Exchange::new(&signature, &plain).unwrap().answer(printed.as_bytes()).is_empty());
        }
    }
}
