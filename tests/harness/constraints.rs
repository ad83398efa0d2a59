//! `input` and `constraints`: validating cases, and taking the rules from a pasted statement.

use predicates::str::contains;

use crate::support::{ECHO, Workspace};

const SETTINGS: &str = r#"input = """
N
A_1 ... A_N
"""
constraints = """
1 <= N <= 3
1 <= A_i <= 9
"""
"#;

fn problem(settings: &str, input: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", settings)
        .file("solutions/a.sh", ECHO)
        .case("big/1", input, input);
    workspace
}

#[track_caller]
fn assert_refused(workspace: &Workspace, words: &str) {
    workspace
        .judge(&[])
        .assert()
        .code(2)
        .stderr(contains(words));
}

#[test]
#[ignore = "slow"]
fn an_invalid_case_is_refused_with_its_file_line_and_rule() {
    let workspace = problem(SETTINGS, "2\r\n1 9 \r\n");
    workspace.judge(&[]).assert().success();
    // That the case was valid before must not be remembered.
    workspace.file("cases/problem.toml", SETTINGS.replace("<= 9", "<= 8"));
    assert_refused(&workspace, "big/1.in");
    assert_refused(&workspace, "line 2: A_i is 9, which breaks `1 <= A_i <= 8`");
}

#[test]
fn invalid_arguments_are_reported_where_they_were_typed() {
    let workspace = problem(
        "signature = 'f(n: int) -> int'\nconstraints = 'n is odd'",
        "2\n",
    );
    assert_refused(&workspace, "big/1.in:1:1: case big/1");
    let examples = "Input: n = 1\nOutput: 1\n\nInput: n = 4\nOutput: 4\n";
    workspace
        .case("big/1", "1", "1")
        .file("cases/examples.txt", examples);
    assert_refused(&workspace, "examples.txt:4:1: case examples/2");
}

#[test]
fn a_group_adds_rules_for_its_own_cases() {
    let workspace = problem(
        &format!("{SETTINGS}[groups.small]\nconstraints = 'N == 1'"),
        "2\n1 1\n",
    );
    workspace
        .case("small/1", "1\n1\n", "1\n1\n")
        .judge(&[])
        .assert()
        .success();
    workspace.case("small/2", "2\n1 1\n", "2\n1 1\n");
    assert_refused(&workspace, "line 1: N is 2, which breaks `N == 1`");
}

#[test]
#[ignore = "slow"]
fn add_holds_an_input_to_the_rules_of_its_group_and_an_advisory_one_to_none() {
    let groups = "[groups.small]\nconstraints = 'N == 1'\n[groups.beyond]\nadvisory = true";
    let workspace = problem(&format!("{SETTINGS}{groups}"), "1\n1\n");
    let add = |group, text| {
        let mut command = workspace.judge(&["add", "--group", group]);
        command.write_stdin(text).assert()
    };
    add("small", "1\n5\n").success();
    add("small", "2\n5 5\n")
        .code(2)
        .stderr(contains("breaks `N == 1`"));
    add("beyond", "1\n10\n").success();
    add("beyond", "Input:\n1\n11\nOutput:\n1\n11\n").success();
    assert!(workspace.path("cases/beyond/2.in").exists());
    workspace.judge(&[]).assert().success();
}

#[test]
fn rules_that_contradict_each_other_are_named() {
    let workspace = problem(
        &format!("{SETTINGS}[groups.big]\nconstraints = 'N > 3'"),
        "1\n1\n",
    );
    for words in ["no input keeps all of these rules", "1 <= N <= 3", "N > 3"] {
        assert_refused(&workspace, words);
    }
}

/// The rules that `judge add` writes for a method of these parameters.
fn pasted(parameters: &str, statement: &str) -> Vec<String> {
    let (workspace, settings) = (Workspace::new(), "cases/problem.toml");
    workspace
        .file(settings, format!("signature = 'f({parameters}) -> int'\n"))
        .file("solutions/a.sh", ECHO);
    workspace
        .judge(&["add"])
        .write_stdin(statement)
        .assert()
        .success();
    let settings = std::fs::read_to_string(workspace.path(settings)).unwrap();
    let rules = settings.split("\"\"\"").nth(1).unwrap();
    rules.trim().lines().map(str::to_owned).collect()
}

#[test]
fn a_number_that_may_be_a_flattened_power_of_two_is_also_kept_as_pasted() {
    let statement = "Constraints:\n0 <= a <= 216\n0 <= b < 216\n0 <= c <= 220 - 1\n-231 <= d";
    assert_eq!(
        pasted("a: int, b: int, c: int, d: int", statement),
        [
            "0 <= a <= 2^16",
            "? 0 <= a <= 216",
            "0 <= b < 2^16",
            "0 <= c <= 2^20 - 1",
            "-2^31 <= d"
        ]
    );
}

#[test]
#[ignore = "slow"]
fn what_the_prose_promises_about_the_arguments_becomes_a_rule() {
    let promised = |parameters: &str, prose: &str| {
        let statement = format!("{prose}\n\nConstraints:\n1 <= k");
        pasted(&format!("{parameters}, k: int"), &statement).split_off(1)
    };
    assert_eq!(
        promised(
            "a: int[], b: int[]",
            "Given two sorted arrays a and b, return their median."
        ),
        ["a is sorted", "b is sorted"]
    );
    assert_eq!(
        promised(
            "xs: int[]",
            "You are given an array of distinct integers, sorted in descending order."
        ),
        [
            "xs is sorted in descending order",
            "All values of xs are distinct"
        ]
    );
    assert_eq!(
        promised(
            "top: TreeNode",
            "Given the root of a Binary Search Tree, find a gap."
        ),
        ["top is a binary search tree"]
    );
    assert_eq!(
        promised(
            "xs: int[], ys: int[]",
            "Given a sorted array xs and an array ys, find a gap."
        ),
        ["? Given a sorted array xs and an array ys"]
    );
    assert!(
        promised(
            "xs: int[]",
            "Given an unsorted array, return a sorted array."
        )
        .is_empty()
    );
}

#[test]
fn a_validator_runs_as_well() {
    let workspace = problem(SETTINGS, "1\n1\n");
    workspace.file(
        "cases/tools/validator.sh",
        "#!/bin/sh\necho too plain >&2; exit 3\n",
    );
    assert_refused(&workspace, "too plain");
}

#[test]
fn what_cannot_be_read_is_reported_on_its_line_of_the_settings() {
    let refused =
        |from, to, words| assert_refused(&problem(&SETTINGS.replace(from, to), "1\n1\n"), words);
    refused(
        "<= 9",
        "<= K",
        "problem.toml:7:1: cannot read the rule `1 <= A_i <= K`",
    );
    refused("A_N", "A_M", "problem.toml:3:1: cannot read `input`");
    assert_refused(
        &problem("constraints = 'N > 0'", "1\n"),
        "nothing says what these rules are about",
    );
}

#[test]
fn add_appends_a_statements_rules_and_keeps_every_other_byte() {
    let before = b"# caf\xE9\r\nsignature = 'f(a: int[]) -> int' # mine\r\n\r\n[compare]\r\nmode = 'tokens'\r\n";
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", before)
        .file("solutions/a.sh", ECHO)
        .case("old", "[0]", "0");
    let statement = "Example 1:\nInput: a = [3]\nOutput: 3\n\nConstraints:\n\n1 <= a.length <= 105\n1 <= a[i]\n";
    let added = workspace
        .judge(&["add"])
        .write_stdin(statement)
        .assert()
        .success();
    added.stdout(contains(
        "    ? 1 <= a[i]\n      not checked: in a case, a[0] is 0\n",
    ));
    let after = b"# caf\xE9\r\nsignature = 'f(a: int[]) -> int' # mine\r\n\
        constraints = \"\"\"\r\n1 <= a.length <= 10^5\r\n? 1 <= a[i]\r\n\"\"\"\r\n\r\n[compare]\r\nmode = 'tokens'\r\n";
    assert_eq!(
        std::fs::read(workspace.path("cases/problem.toml")).unwrap(),
        after
    );

    workspace
        .judge(&["add"])
        .write_stdin("Constraints:\n1 <= a[i]\na[i] <= 9")
        .assert()
        .success();
    let settings = std::fs::read(workspace.path("cases/problem.toml")).unwrap();
    assert!(
        String::from_utf8_lossy(&settings).contains("10^5\r\n? 1 <= a[i]\r\na[i] <= 9\r\n\"\"\"")
    );
    let invalid = workspace
        .judge(&["add"])
        .write_stdin("Input: a = [10]\nOutput: 1")
        .assert();
    invalid
        .code(2)
        .stderr(contains("a[0] is 10, which breaks `a[i] <= 9`"));
}

#[test]
#[ignore = "slow"]
fn add_takes_the_format_and_only_the_samples_from_an_atcoder_page() {
    let workspace = problem("", "1\n1\n");
    let page = "Constraints\n1 \\leq N \\leq 9\nInput\nInput is given from Standard Input in the following format:\n\n\
        N\nA_1 \\ldots A_N\nOutput\nPrint it.\n\nSample Input 1\n2\n4 5\nSample Output 1\n2\n4 5\nThat is the input again.\n";
    workspace
        .judge(&["add"])
        .write_stdin(page)
        .assert()
        .success();
    assert_eq!(workspace.read("cases/sample/1.out"), "2\n4 5\n");
    workspace.judge(&[]).assert().success();
    workspace.case("short", "2\n1\n", "2\n1\n");
    assert_refused(&workspace, "line 2: expected the integer A_i");
}
