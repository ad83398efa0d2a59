//! Every type goes into a method and comes back, in all four languages.

use super::{assert_all, judge, problem};

/// Methods that return their argument, given its type in C++, Java and Rust.
fn echoes([cpp, java, rust]: [&str; 3]) -> [(&'static str, String); 4] {
    [
        ("a.cpp", format!("{cpp} echo({cpp} x) {{ return x; }}")),
        (
            "a.java",
            format!("class A {{ {java} echo({java} x) {{ return x; }} }}"),
        ),
        ("a.py", "def echo(x):\n    return x\n".to_owned()),
        ("a.rs", format!("fn echo(x: {rust}) -> {rust} {{ x }}")),
    ]
}

fn round_trip(kind: &str, spellings: [&str; 3], values: &[&str]) {
    let examples: Vec<_> = values.iter().map(|&value| (value, value)).collect();
    let workspace = problem(&format!("echo(x: {kind}) -> {kind}"), &examples);
    let settings = workspace.read("cases/problem.toml") + "[compare]\nfloat_tolerance = 1e-300\n";
    workspace.file("cases/problem.toml", settings);
    assert_all(&judge(&workspace, &echoes(spellings)), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn integers() {
    let longs = "[[-9223372036854775808,9223372036854775807],[],[9007199254740993]]";
    let spellings = ["vector<vector<long long>>", "long[][]", "Vec<Vec<i64>>"];
    round_trip("long[][]", spellings, &["[]", "[[]]", longs]);
    let spellings = [
        "vector<vector<vector<int>>>",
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
#[needs("g++", "javac", "python3")]
fn doubles_and_bools() {
    let doubles = "[0.1,-2,0.30000000000000004,1.7976931348623157e308,1e-7]";
    round_trip(
        "double[]",
        ["vector<double>", "double[]", "Vec<f64>"],
        &["[]", doubles],
    );
    round_trip(
        "bool[]",
        ["vector<bool>", "boolean[]", "Vec<bool>"],
        &["[]", "[true,False]"],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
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
    round_trip("string", ["string", "String", "String"], &strings);
    let all = format!("[{}]", strings.join(","));
    round_trip(
        "string[]",
        ["vector<string>", "List<String>", "Vec<String>"],
        &["[]", &all],
    );
    let grid = r#"[["a"," ","\""],[],["\\","\n","'",","]]"#;
    round_trip(
        "char[][]",
        ["vector<vector<char>>", "char[][]", "Vec<Vec<char>>"],
        &[grid],
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn lists_and_trees() {
    let spellings = [
        "vector<ListNode*>",
        "ListNode[]",
        "Vec<Option<Box<ListNode>>>",
    ];
    round_trip("ListNode[]", spellings, &["[]", "[[1,1,1,-4,5],[],[7]]"]);
    let spellings = ["TreeNode*", "TreeNode", "Option<Rc<RefCell<TreeNode>>>"];
    let trees = [
        "[]",
        "[0]",
        "[1,null,2,3]",
        "[5,4,8,11,null,13,4,7,2,null,null,null,1]",
    ];
    round_trip("TreeNode", spellings, &trees);
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn scalars_of_every_kind_in_one_call() {
    let workspace = problem(
        "show(i: int, c: char, s: string, l: long, d: double, b: bool) -> string",
        &[(
            r#"-1, " ", "a b", 9007199254740993, 2.5, true"#,
            r#""-1 a b9007199254740993:5""#,
        )],
    );
    let cpp = r#"string show(int i, char c, const string& s, long long l, double d, bool b) {
        return to_string(i) + c + s + to_string(l) + ":" + to_string(int(d * 2) * b);
    }"#;
    let java = r#"static String show(int i, char c, String s, long l, double d, boolean b) {
        return "" + i + c + s + l + ":" + (b ? (int) (d * 2) : 0);
    }"#;
    let python = "def show(i, c, s, l, d, b):\n    return f'{i}{c}{s}{l}:{int(d * 2) * b}'";
    let rust = r#"fn show(i: i32, c: char, s: &str, l: i64, d: f64, b: bool) -> String {
        format!("{i}{c}{s}{l}:{}", if b { d * 2.0 } else { 0.0 })
    }"#;
    let solutions = [
        ("a.cpp", cpp),
        ("a.java", java),
        ("a.py", python),
        ("a.rs", rust),
    ];
    assert_all(&judge(&workspace, &solutions), "AC");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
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
        &judge(&workspace, &echoes(["vector<int>", "int[]", "Vec<i32>"])),
        "AC",
    );
}
