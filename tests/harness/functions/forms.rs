//! Arguments and answers that a statement writes otherwise than a method sees them.

use super::{assert_all, judge, problem};

fn verdicts(signature: &str, examples: &[(&str, &str)], solutions: &[(&str, &str)]) -> Vec<String> {
    let results = judge(&problem(signature, examples), solutions);
    results
        .iter()
        .map(|it| it["verdict"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3")]
fn a_node_is_given_and_returned_by_its_value() {
    let examples = [
        ("root = [5,3,8,1], p = 3", "1"),
        ("root = [5,3], p = 3", "null"),
    ];
    let workspace = problem("under(root: TreeNode, p: TreeNode) -> TreeNode", &examples);
    let solutions = [
        ("a.cpp", "TreeNode* under(TreeNode* root, TreeNode* p) { return root->left == p ? p->left : root; }"),
        ("a.go", "func under(root, p *TreeNode) *TreeNode { if root.Left == p { return p.Left }; return root }"),
        ("a.java", "TreeNode under(TreeNode root, TreeNode p) { return root.left == p ? p.left : root; }"),
        ("a.js", "function under(root, p) { return root.left === p ? p.left : root; }"),
        ("a.py", "def under(root, p):\n    return p.left if root.left is p else root"),
        ("a.rs", "type T = Option<Rc<RefCell<TreeNode>>>; fn under(root: T, p: T) -> T { let p = p?;
            assert!(Rc::ptr_eq(root?.borrow().left.as_ref()?, &p)); let left = p.borrow().left.clone(); left }"),
    ];
    assert_all(&judge(&workspace, &solutions), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_length_stands_for_a_prefix() {
    let solutions = [
        ("beyond.py", "def squeeze(xs): return 4"),
        ("right.py", "def squeeze(xs):\n    xs[1] = 7\n    return 2"),
        ("unchanged.py", "def squeeze(xs): return 2"),
    ];
    let examples = [("xs = [4,4,7]", "2, xs = [4,7,_]")];
    assert_eq!(
        verdicts("squeeze(xs: int[]) -> int", &examples, &solutions),
        ["WA", "AC", "WA"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_list_may_have_a_cycle() {
    let examples = [
        ("head = [3,3,3], pos = 1", "tail connects to node index 1"),
        ("head = [1,2,3], pos = -1", "no cycle"),
    ];
    let solutions = [
        (
            "a.rs",
            "fn start(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> { head }",
        ),
        (
            "equal.py",
            "def start(head): return head.next.next.next and head",
        ),
        ("right.py", "def start(head): return head.next.next.next"),
    ];
    assert_eq!(
        verdicts("start(head: ListNode) -> ListNode", &examples, &solutions),
        ["CE", "WA", "AC"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "python3")]
fn a_hidden_list_is_changed_through_its_node() {
    let solutions = [
        (
            "a.cpp",
            "void cut(ListNode* node) { auto next = node->next; *node = *next; delete next; }",
        ),
        (
            "a.py",
            "def cut(node): node.val, node.next = node.next.val, node.next.next",
        ),
        ("idle.py", "def cut(node): pass"),
    ];
    let examples = [("head = [4,5,1,9], node = 5", "[4,1,9]")];
    assert_eq!(
        verdicts("cut(node: ListNode) -> void", &examples, &solutions),
        ["AC", "AC", "WA"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3")]
fn the_input_is_no_copy_of_itself() {
    let workspace = problem(
        "clone(a: GraphNode) -> copy(GraphNode)",
        &[("[[2],[1]]", "[[2],[1]]")],
    );
    let solutions = [
        ("a.cpp", "Node* clone(Node* a) { return a; }"),
        ("a.go", "func clone(a *Node) *Node { return a }"),
        ("a.java", "class A { Node clone(Node a) { return a; } }"),
        ("a.js", "const clone = (a) => a;"),
        ("a.py", "def clone(a): return a"),
        (
            "a.rs",
            "fn clone(a: Option<Rc<RefCell<Node>>>) -> Option<Rc<RefCell<Node>>> { a }",
        ),
        ("right.py", "def clone(a): return deepcopy(a)"),
    ];
    let results = judge(&workspace, &solutions);
    assert_all(&results[..6], "WA");
    assert_all(&results[6..], "AC");
}

#[test]
#[needs("python3")]
fn a_graphs_neighbours_may_come_in_any_order() {
    let graph = "[[2,3],[1],[1]]";
    let workspace = problem("f(a: GraphNode) -> GraphNode", &[(graph, graph)]);
    let solutions = [
        ("right.py", "def f(a):\n  a.neighbors.reverse()\n  return a"),
        ("wrong.py", "def f(a):\n  a.neighbors.append(a)\n  return a"),
    ];
    let results = judge(&workspace, &solutions);
    assert_all(&results[..1], "AC");
    assert_all(&results[1..], "WA");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_tree_may_share_nodes_but_have_no_cycle() {
    let solutions = [
        (
            "cycle.py",
            "def f(a):\n    a.left.left = a.right = a\n    return a",
        ),
        ("shared.py", "def f(a): return TreeNode(1, a.left, a.left)"),
    ];
    assert_eq!(
        verdicts(
            "f(a: TreeNode) -> TreeNode",
            &[("[1,2]", "[1,2,2]")],
            &solutions
        ),
        ["WA", "AC"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "python3")]
fn a_checker_may_be_a_function() {
    let checkers = [
        ("checker.py", "LIMIT = int(1e9)\ndef check(n, output, answer):\n    print('sum', output.val + output.next.val)\n    return output.val + output.next.val == n"),
        ("checker.cpp", "bool check(int n, ListNode* output, ListNode*) {
            int sum = output->val + output->next->val; cout << \"sum \" << sum << endl; return sum == n; }"),
    ];
    for (name, checker) in checkers {
        let workspace = problem("split(n: int) -> ListNode", &[("n = 5", "[1,4]")]);
        workspace.file(&format!("cases/tools/{name}"), checker);
        let solutions = [
            ("garbage", "#!/bin/sh\necho no"),
            (
                "other.py",
                "def split(n): return ListNode(2, ListNode(n - 2))",
            ),
            ("wrong", "#!/bin/sh\necho '[3,3]'"),
        ];
        let results = judge(&workspace, &solutions);
        let verdicts: Vec<_> = results.iter().map(|it| &it["verdict"]).collect();
        assert_eq!(verdicts, ["WA", "AC", "WA"], "{name}");
        assert_eq!(results[2]["cases"][0]["message"], "sum 6");
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_lone_method_without_a_driver_is_told_so() {
    let solutions = [
        ("lone.c", "int twice(int n) { return 2 * n; }"),
        (
            "whole.c",
            "#include <stdio.h>\nint twice(int n) { return 2 * n; }\nint main() { printf(\"%d\", twice(getchar() - '0')); }",
        ),
    ];
    let results = judge(&problem("twice(n: int) -> int", &[("2", "4")]), &solutions);
    assert_all(&results[..1], "CE");
    assert!(
        results[0]["message"]
            .as_str()
            .unwrap()
            .contains("c has no driver")
    );
    assert_all(&results[1..], "AC");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_sorted_list_is_provided_or_the_failure_says_how_to_get_it() {
    let solution = "def low(n): return SortedList([9, n])[0]";
    let results = judge(
        &problem("low(n: int) -> int", &[("2", "2")]),
        &[("a.py", solution)],
    );
    let import = std::process::Command::new("python3")
        .args(["-s", "-c", "import sortedcontainers"])
        .output();
    if import.unwrap().status.success() {
        assert_all(&results, "AC");
    } else {
        let stderr = results[0]["cases"][0]["detail"]["stderr"].as_str().unwrap();
        assert!(stderr.contains("pip install sortedcontainers"), "{stderr}");
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn a_header_may_define_the_nodes() {
    let workspace = problem("first(a: ListNode) -> int", &[("[7,1]", "7")]);
    workspace.file(
        "solutions/list.h",
        "struct ListNode { int val; ListNode* next; };",
    );
    assert_all(
        &judge(
            &workspace,
            &[(
                "a.cpp",
                "#include \"list.h\"\nint first(ListNode* a) { return a->val; }",
            )],
        ),
        "AC",
    );
}
