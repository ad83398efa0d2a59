//! Every type goes into a method and comes back, in all seven languages.

use super::{assert_all, judge, problem};

/// Methods that return their argument, given its type in C++, Go, Java and Rust.
fn echoes([cpp, go, java, rust]: [&str; 4]) -> [(&'static str, String); 7] {
    [
        ("a.cpp", format!("{cpp} echo({cpp} x) {{ return x; }}")),
        ("a.go", format!("func echo(x {go}) {go} {{ return x }}")),
        (
            "a.java",
            format!("class A {{ {java} echo({java} x) {{ return x; }} }}"),
        ),
        ("a.js", "var echo = function (x) { return x; };".to_owned()),
        ("a.py", "def echo(x):\n    return x\n".to_owned()),
        ("a.rs", format!("fn echo(x: {rust}) -> {rust} {{ x }}")),
        ("a.ts", "function echo<T>(x: T): T { return x; }".to_owned()),
    ]
}

fn echo(kind: &str, examples: &[(&str, &str)], solutions: &[(&str, String)]) {
    let workspace = problem(&format!("echo(x: {kind}) -> {kind}"), examples);
    let settings = workspace.read("cases/problem.toml") + "[compare]\nfloat_tolerance = 1e-300\n";
    workspace.file("cases/problem.toml", settings);
    assert_all(&judge(&workspace, solutions), "AC");
}

fn round_trip(kind: &str, spellings: [&str; 4], values: &[&str]) {
    let examples: Vec<_> = values.iter().map(|&value| (value, value)).collect();
    echo(kind, &examples, &echoes(spellings));
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn integers() {
    let spellings = [
        "vector<vector<long long>>",
        "[][]int64",
        "long[][]",
        "Vec<Vec<i64>>",
    ];
    round_trip(
        "long[][]",
        spellings,
        &["[]", "[[]]", "[[-9007199254740991],[],[9007199254740991]]"],
    );
    // A JavaScript number has only 53 bits.
    let longs = "[[-9223372036854775808,9223372036854775807],[],[9007199254740993]]";
    let mut exact = echoes(spellings).to_vec();
    exact.retain(|(name, _)| !["a.js", "a.ts"].contains(name));
    echo("long[][]", &[(longs, longs)], &exact);
    let spellings = [
        "vector<vector<vector<int>>>",
        "[][][]int",
        "List<List<Integer>[]>",
        "Vec<Vec<Vec<i32>>>",
    ];
    round_trip(
        "int[][][]",
        spellings,
        &["[[[-2147483648,2147483647],[]],[],[[0]]]"],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn doubles_and_bools() {
    let doubles = "[0.1,-2,0.30000000000000004,1.7976931348623157e308,1e-7]";
    round_trip(
        "double[]",
        ["vector<double>", "[]float64", "double[]", "Vec<f64>"],
        &["[]", doubles],
    );
    round_trip(
        "bool[]",
        ["vector<bool>", "[]bool", "boolean[]", "Vec<bool>"],
        &["[]", "[true,False]"],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn text() {
    let strings = [
        r#""""#,
        r#""two  words""#,
        r#"" edge ""#,
        r#""\"quoted\"""#,
        r#""it's \"so\", a\\n""#,
        r#""Zoë, 石, 😀""#,
        r#""é\n\t\r\u0000\u00a0\u2028\\""#,
        r#""null""#,
        r#""x = [1]""#,
    ];
    round_trip("string", ["string", "string", "String", "String"], &strings);
    let all = format!("[{}]", strings.join(","));
    round_trip(
        "string[]",
        ["vector<string>", "[]string", "List<String>", "Vec<String>"],
        &["[]", &all],
    );
    let grid = r#"[["a"," ","\""],[],["\\","\n","'",","]]"#;
    let spellings = [
        "vector<vector<char>>",
        "[][]byte",
        "char[][]",
        "Vec<Vec<char>>",
    ];
    round_trip("char[][]", spellings, &[grid]);
    // Python's `List[List[str]]` gives this signature.
    round_trip("string[][]", spellings, &[grid]);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn lists_and_trees() {
    let spellings = [
        "vector<ListNode*>",
        "[]*ListNode",
        "ListNode[]",
        "Vec<Option<Box<ListNode>>>",
    ];
    round_trip("ListNode[]", spellings, &["[]", "[[1,1,1,-4,5],[],[7]]"]);
    let spellings = [
        "TreeNode*",
        "*TreeNode",
        "TreeNode",
        "Option<Rc<RefCell<TreeNode>>>",
    ];
    let trees = [
        "[]",
        "[0]",
        "[1,null,2,3]",
        "[5,4,8,11,null,13,4,7,2,null,null,null,1]",
    ];
    round_trip("TreeNode", spellings, &trees);
}

const ANY_NODE: [&str; 4] = ["Node*", "*Node", "Node", "Option<Rc<RefCell<Node>>>"];

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn other_trees() {
    round_trip(
        "NaryTreeNode",
        ANY_NODE,
        &["[]", "[1]", "[1,null,3,2,4,null,null,5,6,null,7]"],
    );
    round_trip("ParentTreeNode", ANY_NODE, &["[1,null,2,3]"]);
    let quad_tree = "[[0,1],[1,1],[0,1],[1,1],[1,0],null,null,null,null,[1,0],[1,0],[1,1],[1,1]]";
    round_trip("QuadTreeNode", ANY_NODE, &["[[1,0]]", quad_tree]);
    // Nothing has linked the levels, so each ends after its first node.
    echo(
        "NextTreeNode",
        &[("[1,2,3,null,4]", "[1,#,2,#,4,#]")],
        &echoes(ANY_NODE),
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn other_lists_and_graphs() {
    round_trip(
        "GraphNode",
        ANY_NODE,
        &["[]", "[[]]", "[[2,4],[1,3],[2,4],[1,3]]"],
    );
    round_trip("RandomListNode", ANY_NODE, &["[[7,null],[13,0],[11,2]]"]);
    round_trip("DoublyListNode", ANY_NODE, &["[1,2,3]"]);
    round_trip(
        "MultilevelListNode",
        ANY_NODE,
        &["[1,2,3,null,null,null,7,8,null,9]"],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn nested_integers() {
    let spellings = [
        "vector<NestedInteger>",
        "[]*NestedInteger",
        "List<NestedInteger>",
        "Vec<NestedInteger>",
    ];
    round_trip(
        "NestedInteger[]",
        spellings,
        &["[]", "[[1,[-1]],2,[],[[0]]]"],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn scalars_of_every_kind_in_one_call() {
    let workspace = problem(
        "show(i: int, c: char, s: string, l: long, d: double, b: bool) -> string",
        &[(
            r#"-1, " ", "a b", 9007199254740991, 2.5, true"#,
            r#""-1 a b9007199254740991:5""#,
        )],
    );
    let cpp = r#"string show(int i, char c, const string& s, long long l, double d, bool b) {
        return to_string(i) + c + s + to_string(l) + ":" + to_string(int(d * 2) * b);
    }"#;
    let go = r#"func show(i int, c byte, s string, l int64, d float64, b bool) string {
        if !b { d = 0 }
        return fmt.Sprintf("%d%c%s%d:%g", i, c, s, l, d*2)
    }"#;
    let java = r#"static String show(int i, char c, String s, long l, double d, boolean b) {
        return "" + i + c + s + l + ":" + (b ? (int) (d * 2) : 0);
    }"#;
    let script = "const show = (i, c, s, l, d, b) => `${i}${c}${s}${l}:${d * 2 * b}`;";
    let python = "def show(i, c, s, l, d, b):\n    return f'{i}{c}{s}{l}:{int(d * 2) * b}'";
    let rust = r#"fn show(i: i32, c: char, s: &str, l: i64, d: f64, b: bool) -> String {
        format!("{i}{c}{s}{l}:{}", if b { d * 2.0 } else { 0.0 })
    }"#;
    let solutions = [
        ("a.cpp", cpp),
        ("a.go", go),
        ("a.java", java),
        ("a.js", script),
        ("a.py", python),
        ("a.rs", rust),
        ("a.ts", script),
    ];
    assert_all(&judge(&workspace, &solutions), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "go", "javac", "node", "python3", "tsc")]
fn a_million_numbers_fit_the_default_limits() {
    let numbers = (0..1_000_000_i64).map(|index| (index * 7919 % 2_000_003 - 1_000_000) * 1000);
    let numbers = format!("{:?}", numbers.collect::<Vec<_>>());
    let workspace = problem("echo(x: int[]) -> int[]", &[("[1]", "[1]")]);
    workspace
        .file(
            "cases/problem.toml",
            "signature = \"echo(x: int[]) -> int[]\"",
        )
        .case("large", &numbers, &numbers);
    assert_all(
        &judge(
            &workspace,
            &echoes(["vector<int>", "[]int", "int[]", "Vec<i32>"]),
        ),
        "AC",
    );
}
