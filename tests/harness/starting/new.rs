use super::*;

const METHOD: &str = "\
impl Solution {
    pub fn max_pile(piles: Vec<i32>) -> i32 {
        piles.into_iter().max().unwrap()
    }
}
";

#[test]
fn a_pasted_method_and_pasted_examples_reach_a_verdict_in_three_commands() {
    let workspace = Workspace::new();
    let mut new = workspace.judge(&["new", "max", "--lang", "rs", "--from", "-"]);
    let started = new.write_stdin(METHOD).assert().success();
    started.stdout(contains("(piles: int[]) -> int"));
    let examples = "Example 1:\nInput: piles = [5,3,7]\nOutput: 7\nExplanation: 7 is most.\n";
    let mut add = workspace.judge(&["add", "max"]);
    add.write_stdin(examples).assert().success();
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
    assert_eq!(workspace.read("solutions/max/solution.rs"), METHOD);
}

#[test]
fn a_stub_is_written_in_the_language_asked_for() {
    let workspace = Workspace::new();
    let languages = [("C++", "cpp"), ("java", "java"), ("py", "py"), ("go", "go")];
    for (language, extension) in languages {
        let mut new = workspace.judge(&["new", extension, "--lang", language]);
        new.assert().success();
        let stub = workspace.read(&format!("solutions/{extension}/solution.{extension}"));
        assert!(!stub.is_empty());
    }
    let mut unknown = workspace.judge(&["new", "x", "--lang", "pyton"]);
    unknown.assert().code(2).stderr(contains("`python`"));
}

#[test]
#[ignore = "slow"]
#[needs("gcc", "g++", "javac", "python3", "node", "go")]
fn every_stub_compiles_and_fails() {
    for language in ["c", "cpp", "rust", "java", "python", "javascript", "go"] {
        let workspace = Workspace::new();
        let mut new = workspace.judge(&["new", "p", "--lang", language]);
        new.assert().success();
        workspace.case("p/1", "1 1\n", "no stub prints this\n");
        let verdict = workspace.solution(&[])["verdict"].take();
        assert!(verdict == "WA" || verdict == "RE", "{language}: {verdict}");
    }
}

#[test]
fn a_whole_program_gets_no_signature_from_its_helpers() {
    let workspace = Workspace::new();
    let program = "int twice(int n) { return 2 * n; }\r\nint main() { int n; cin >> n; twice(n); }";
    workspace.file("my try.cpp", program);
    let mut new = workspace.judge(&["new", "p", "--from", "my try.cpp"]);
    new.assert().success().stdout(contains("whole program"));
    assert_eq!(workspace.read("solutions/p/my try.cpp"), program);
    assert!(!workspace.read("cases/p/problem.toml").contains("signature"));
}

#[test]
fn a_signature_that_cannot_be_told_is_asked_for() {
    let workspace = Workspace::new();
    workspace.file(
        "a.py",
        "class Solution:\n    def f(self, a):\n        pass\n",
    );
    let arguments = ["new", "p", "--from", "a.py"];
    let refused = workspace.judge(&arguments).assert().code(2);
    refused
        .stderr(contains("a.py"))
        .stderr(contains("--signature"));
    assert_eq!(files(&workspace), ["a.py"]);
    let mut told = workspace.judge(&arguments);
    told.args(["--signature", "f(a: long) -> bool"])
        .assert()
        .success();
    assert!(
        workspace
            .read("cases/p/problem.toml")
            .contains("f(a: long) -> bool")
    );
}

#[test]
fn nothing_is_overwritten_and_a_name_is_no_path() {
    let workspace = Workspace::new();
    workspace.judge(&["new", "p"]).assert().success();
    workspace.file("solutions/p/solution.rs", "mine");
    for name in ["p", "../p", "a/b", "", ".hidden", "wrong_answer", "a\nb"] {
        let mut new = workspace.judge(&["-C", "cases", "new", name]);
        new.assert().code(2).stderr(contains("fix: "));
    }
    assert_eq!(
        files(&workspace),
        ["cases/p/problem.toml", "solutions/p/solution.rs"]
    );
    assert_eq!(workspace.read("solutions/p/solution.rs"), "mine");
}

fn with_only_problem() -> Workspace {
    let workspace = Workspace::new();
    (workspace.file("solutions/echo.sh", ECHO))
        .file("solutions/wrong_answer/silent.sh", "#!/bin/sh\n")
        .file("cases/problem.toml", "compare.ignore_case = true")
        .case("second/1", "a", "A");
    workspace
}

#[test]
fn the_only_problem_moves_aside_for_a_second_and_is_judged_as_before() {
    let workspace = with_only_problem();
    let name = workspace.root().file_name().unwrap().to_str().unwrap();
    let mut judge = workspace.judge(&[name, "--format", "snapshot"]);
    let before = judge.assert().success().get_output().stdout.clone();
    let mut new = workspace.judge(&["new", "second"]);
    new.assert().success().stdout(contains("moved"));
    judge.assert().success().stdout(before);
    assert_eq!(files(&workspace).len(), 5 + 2);
}

#[test]
fn a_problem_that_moving_would_break_stays_where_it_is() {
    let fragile = [
        ("solutions/a.cpp", "#include \"../lib/a.h\""),
        ("cases/problem.toml", "library = ['..']"),
        ("judge.toml", "library = ['solutions']"),
    ];
    for (file, content) in fragile {
        let workspace = with_only_problem();
        let before = files(workspace.file(file, content));
        let mut new = workspace.judge(&["new", "second"]);
        new.assert().code(2).stderr(contains("move it into"));
        assert_eq!(files(&workspace), before);
    }
}

#[test]
#[ignore = "slow"]
#[needs("node")]
fn examples_give_untyped_javascript_its_types() {
    let workspace = Workspace::new();
    workspace.file(
        "a.js",
        "const PLACES = new Map();\nconst mean = (rows, tag) => rows.flat()[0] / tag.length;",
    );
    let started = workspace
        .judge(&["new", "p", "--from", "a.js"])
        .assert()
        .success();
    started.stdout(contains("mean(rows: any, tag: any) -> any"));
    let examples = "Input: rows = [[], [3]], tag = \"ab\"\nOutput: 1.5";
    let added = workspace
        .judge(&["add"])
        .write_stdin(examples)
        .assert()
        .success();
    added.stdout(contains("mean(rows: int[][], tag: string) -> double"));
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
}
