use super::*;

fn with_echo() -> Workspace {
    let workspace = Workspace::new();
    (workspace.file("solutions/p/echo.sh", ECHO)).case("p/sample/1", "old\n", "old\n");
    workspace
}

fn add(workspace: &Workspace, arguments: &[&str], text: &str) -> assert_cmd::assert::Assert {
    let mut command = workspace.judge(&["add"]);
    command.args(arguments).write_stdin(text).assert()
}

#[test]
fn pasted_examples_take_the_free_numbers() {
    let workspace = with_echo();
    workspace.file("cases/p/sample/3.in", "a lone input\n");
    let pasted = "\u{feff}Input\r\n1 2\r\n3\r\nOutput\r\n4\r\n\r\nInput: 5\r\nOutput: 6";
    add(&workspace, &["p"], pasted).success();
    let read = |name| workspace.read(&format!("cases/p/sample/{name}"));
    let saved = ["1.in", "2.in", "2.out", "3.in", "4.in", "4.out"].map(read);
    assert_eq!(
        saved,
        ["old\n", "1 2\n3\n", "4\n", "a lone input\n", "5\n", "6\n"]
    );
}

#[test]
#[ignore = "slow"]
fn a_bare_input_is_answered_by_the_reference() {
    let workspace = with_echo();
    add(&workspace, &["--group", "edge"], "7").success();
    assert_eq!(workspace.read("cases/p/edge/1.out"), "7\n");

    workspace.file("solutions/p/nine.sh", "#!/bin/sh\necho 9\n");
    add(&workspace, &["p"], "7")
        .code(2)
        .stderr(contains("reference"));
    workspace.file("cases/p/problem.toml", "reference = 'nine.sh'");
    add(&workspace, &["p"], "7").success();
    add(&workspace, &["p/echo.sh"], "7").success();
    let answers = [1, 2].map(|n| workspace.read(&format!("cases/p/added/{n}.out")));
    assert_eq!(answers, ["9\n", "7\n"]);
}

#[test]
fn a_typed_input_is_saved_as_typed_and_run_in_the_plain_form() {
    let workspace = with_echo();
    workspace.file("cases/p/problem.toml", "signature = 'f(a: int[]) -> int[]'");
    workspace.case("p/sample/1", "[]", "[]");
    add(&workspace, &["p"], "a = {5, 3}\n").success();
    assert_eq!(workspace.read("cases/p/added/1.in"), "a = {5, 3}\n");
    assert_eq!(workspace.read("cases/p/added/1.out"), "[5,3]\n");
    workspace.judge(&[]).assert().success();
}

#[test]
#[ignore = "slow"]
fn nothing_is_saved_unless_all_is_well() {
    let faults = [
        ("solutions/p/echo.sh", ECHO, " \n", "nothing"),
        (
            "solutions/p/echo.sh",
            ECHO,
            "Input: 1\nOutput: 1\nInput: 2",
            "input:3:",
        ),
        (
            "solutions/p/echo.sh",
            "#!/bin/sh\necho 1; exit 3",
            "1",
            "echo.sh",
        ),
        ("solutions/p/echo.sh", "#!/bin/sh\n", "1", "printed nothing"),
        (
            "cases/p/problem.toml",
            "signature = 'f(a: int) -> int'",
            "Input: a = 1\nOutput: 1\nInput: a = two\nOutput: 2",
            "input:3:12",
        ),
        (
            "cases/p/tools/validator.sh",
            "#!/bin/sh\necho too big >&2; exit 3",
            "Input: 1\nOutput: 1",
            "too big",
        ),
    ];
    for (file, content, pasted, part) in faults {
        let workspace = with_echo();
        let before = files(workspace.file(file, content));
        add(&workspace, &["p"], pasted)
            .code(2)
            .stderr(contains(part));
        assert_eq!(files(&workspace), before);
    }
}

#[test]
fn a_case_needs_one_problem_and_a_plain_group() {
    let workspace = with_echo();
    let pasted = "Input: 1\nOutput: 1";
    for group in ["../q", "/tmp", "tools"] {
        add(&workspace, &["--group", group], pasted).code(2);
    }
    workspace.judge(&["new", "q"]).assert().success();
    add(&workspace, &[], pasted)
        .code(2)
        .stderr(contains("p, q"));
    assert_eq!(files(&workspace).len(), 5);
}

#[test]
fn a_statement_adapts_the_signature_and_the_comparison() {
    let workspace = Workspace::new();
    workspace
        .file(
            "cases/problem.toml",
            "signature = \"f(a: int) -> int[][]\" # mine\n[compare]\nignore_case = true",
        )
        .file("solutions/a", "#!/bin/sh\necho '[[3],[2,1]]'");
    let statement = "Find the subsets. Return them in any order.\nExample 1:\nInput: n = 3000000000\nOutput: [[1,2],[3]]\nBoth add up.";
    let added = workspace
        .judge(&["add"])
        .write_stdin(statement)
        .assert()
        .success();
    added.stdout(contains("may be in any order"));
    assert_eq!(
        workspace.read("cases/problem.toml"),
        "signature = \"f(n: long) -> int[][]\" # mine\n[compare]\nany_inner_order = true\nmode = \"any-order\"\nignore_case = true"
    );
    assert_eq!(workspace.read("cases/sample/1.out"), "[[1,2],[3]]\n");
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
}

#[test]
fn where_several_answers_are_right_a_wrong_answer_asks_for_a_checker() {
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", "")
        .file("solutions/a", ECHO);
    let statement = "If there are several answers, print any of them.\nInput: 1\nOutput: 2";
    let added = workspace
        .judge(&["add"])
        .write_stdin(statement)
        .assert()
        .success();
    added.stdout(contains("a checker is needed"));
    workspace
        .judge(&[])
        .assert()
        .code(1)
        .stdout(contains("add a checker"));
}

/// The settings of a new problem, after this file and this statement were pasted.
fn pasted(file: &str, source: &str, statement: &str) -> String {
    let workspace = Workspace::new();
    let new = ["new", "p", "--from", file];
    workspace.file(file, source).judge(&new).assert().success();
    add(&workspace, &[], statement).success();
    workspace.read("cases/p/problem.toml")
}

#[test]
fn an_int_whose_bounds_need_64_bits_becomes_a_long() {
    let method = "def f(low: int, high: int, a: List[int], k: int) -> int: return 1";
    let statement = "Input: low = 1, high = 2, a = [1], k = 1\nOutput: 1\nConstraints:\n\
        1 <= low <= high <= 1015\n-1012 <= a[i] <= 0\n0 <= k <= 231";
    let settings = pasted("a.py", method, &statement.replace("[1]", "[0]"));
    let signature = "f(low: long, high: long, a: long[], k: int) -> int";
    assert!(settings.contains(signature), "{settings}");
}

#[test]
fn another_accepted_list_needs_a_checker_unless_only_its_order_differs() {
    for (other, needs_checker) in [("[6,2]", false), ("[3,5], etc.", true)] {
        let statement = format!(
            "Split n. Return the parts in any order.\nExample 1:\nInput: n = 8\nOutput: [2,6]\n\
             Explanation: Note that {other} is also accepted."
        );
        let settings = pasted("a.py", "def f(n: int) -> List[int]: return []", &statement);
        assert_eq!(
            settings.contains("several_answers"),
            needs_checker,
            "{settings}"
        );
    }
}

#[test]
fn an_untyped_method_gets_the_types_of_its_examples() {
    let method = "class Solution:\n  def f(self, a, s):\n    return a[0] / 2";
    let settings = pasted("a.py", method, "Input: a = [1], s = \"x\"\nOutput: 0.5");
    let signature = "f(a: int[], s: string) -> double";
    assert!(settings.contains(signature), "{settings}");
}

#[test]
fn an_untyped_tree_is_known_by_its_use_but_a_list_is_not_taken_for_its_result() {
    let method = "def f(root): return root and g(root.left, root.right)";
    for (output, result) in [("2", "int"), ("[1,2]", "any")] {
        let workspace = Workspace::new();
        let new = ["new", "p", "--from", "a.py"];
        workspace
            .file("a.py", method)
            .judge(&new)
            .assert()
            .success();
        add(
            &workspace,
            &[],
            &format!("Input: root = [1,2]\nOutput: {output}"),
        );
        let settings = workspace.read("cases/p/problem.toml");
        let signature = format!("f(root: TreeNode) -> {result}");
        assert!(settings.contains(&signature), "{settings}");
    }
}

#[test]
fn an_untyped_class_loses_the_helpers_that_no_example_calls() {
    let class = "class Box { constructor() { this.all = new Map(); }
        put(key) { this.all.set(key, 1); } first() { return this.walk(0); }
        walk(depth) { return this.all.keys().next().value; } }";
    let statement = "Input\n[\"Box\",\"put\",\"first\"]\n[[],[4],[]]\nOutput\n[null,null,4]";
    let settings = pasted("a.js", class, statement);
    let signature = "class Box() { put(key: int) -> void; first() -> int }";
    assert!(settings.contains(signature), "{settings}");
}

#[test]
fn a_methods_examples_are_refused_where_nothing_could_call_the_method() {
    let workspace = Workspace::new();
    workspace.file("a.rb", "def twice(n)\n  2 * n\nend\n");
    workspace
        .judge(&["new", "p", "--from", "a.rb"])
        .assert()
        .success();
    add(&workspace, &[], "Input: n = 2\nOutput: 4")
        .code(2)
        .stderr(contains("a.rb"))
        .stderr(contains("no driver"));
}

#[test]
fn hidden_apis_and_random_answers_are_refused_by_name() {
    for (signature, statement, cause) in [
        (
            "f(n: int) -> int",
            "You are given an API isBad(v).\nInput: n = 5, bad = 4\nOutput: 4",
            "hidden API",
        ),
        (
            "class A() { f() -> int }",
            "f() returns a random item.\nInput\n[\"A\",\"f\"]\n[[],[]]\nOutput\n[null,1]",
            "answers are random",
        ),
    ] {
        let (workspace, settings) = (Workspace::new(), format!("signature = \"{signature}\""));
        workspace
            .file("cases/problem.toml", &settings)
            .file("solutions/a", ECHO);
        workspace
            .judge(&["add"])
            .write_stdin(statement)
            .assert()
            .code(2)
            .stderr(contains(cause));
        assert_eq!(files(&workspace).len(), 2);
        assert_eq!(workspace.read("cases/problem.toml"), settings);
    }
}
