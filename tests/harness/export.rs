//! `judge export`: a package gets the verdicts and scores of its problem.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::Workspace;

const ECHO: &str = "print(input())\n";

/// `NAME VERDICT SCORE` for each solution, all of which must get what they declare.
fn results(workspace: &Workspace, target: &str) -> Vec<String> {
    let report = workspace.report(&[target]);
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let line = |solution: &serde_json::Value| {
        assert_eq!(solution["as_expected"], true, "{solution:#}");
        let [name, verdict] = ["name", "verdict"].map(|key| solution[key].as_str().unwrap());
        let score = solution["score"].as_f64().map(|it| format!(" {it}"));
        format!("{name} {verdict}{}", score.unwrap_or_default())
    };
    let mut lines: Vec<_> = solutions.iter().map(line).collect();
    lines.sort();
    lines
}

fn export(workspace: &Workspace, path: &str, format: &str) -> assert_cmd::assert::Assert {
    let arguments = ["export", "p", "--output", path, "--format", format];
    workspace.judge(&arguments).assert()
}

fn echo_problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("p/1", "1\r\n", "1\r\n")
        .file("solutions/p/echo.py", ECHO);
    workspace
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing() {
    let workspace = echo_problem();
    workspace
        .file("out/mine.zip", "mine")
        .file("out/mine/notes", "mine");
    for (path, cause) in [
        ("out/mine.zip", "exists already"),
        ("out/mine", "exists already"),
        ("out/no/such", "does not exist"),
        ("cases/p/package", "among the cases"),
    ] {
        export(&workspace, path, "2025-09")
            .code(2)
            .stderr(contains(cause));
    }
    workspace.file(
        "cases/p/problem.toml",
        "input = 'N'\nconstraints = '2 <= N'\n",
    );
    export(&workspace, "out/p", "2025-09")
        .code(2)
        .stderr(contains("is invalid"));
    assert_eq!(fs::read_dir(workspace.path("out")).unwrap().count(), 2);
    assert_eq!(workspace.read("out/mine.zip"), "mine");
}

#[test]
fn cases_keep_their_order_and_what_is_lost_is_named() {
    let workspace = echo_problem();
    let settings = "time_limit = '1.5s'\ninput_file = 'gift.in'\n\
        [compare]\nmode = 'tokens'\nfloat_tolerance = 1e-6\n[groups.wild]\nadvisory = true\n";
    workspace
        .file("cases/p/problem.toml", settings)
        .file("cases/p/statement.md", "# Echo\n\nRepeat it.\n")
        .case("p/2", "2\n", "2\n")
        .case("p/10 é", "10\n", "10\n")
        .case("p/wild/1", "0\n", "0\n");
    export(&workspace, "echo", "2025-09")
        .success()
        .stdout("Wrote echo: 3 cases and 1 submission\n")
        .stderr(contains("`wild` is left out").and(contains("no file `gift.in`")));
    assert_eq!(workspace.read("echo/data/secret/1-1.in"), "1\n");
    assert_eq!(workspace.read("echo/data/secret/3-10__.ans"), "10\n");
    assert_eq!(
        workspace.read("echo/statement/problem.en.md"),
        "Repeat it.\n"
    );
    assert!(
        workspace
            .read("echo/problem.yaml")
            .contains("time_limit: 1.5\n")
    );
    let flags =
        r#"["case_sensitive","float_absolute_tolerance","1e-6","float_relative_tolerance","1e-6"]"#;
    assert!(
        workspace
            .read("echo/data/secret/test_group.yaml")
            .contains(flags)
    );
    let again = workspace.judge(&["export", "echo", "-o", "again"]).assert();
    again.code(2).stderr(contains("a Kattis package already"));
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn scores_dependencies_and_partial_credit_survive_in_both_formats() {
    let workspace = Workspace::new();
    let settings = "input = 'N'\nconstraints = '1 <= N <= 99'\nreference = 'echo.py'\n\
        [generate]\n'large/{1..3}' = 'generator 1{}'\n\
        [groups]\nsmall = { points = 30, constraints = 'N <= 9' }\n\
        large = { points = 70, scoring = 'sum', depends_on = ['small'] }\n\
        [expect.'half.py']\nscore = 65\n\
        [expect.'wrong_answer/small.py']\ngroups = { small = 'AC', large = 'WA' }\n";
    let checker = "import sys\nfound, wanted = (int(open(it).read()) for it in sys.argv[2:4])\n\
        if found == -wanted:\n    print('partially correct (50)', file=sys.stderr)\n    sys.exit(50)\n\
        sys.exit(int(found != wanted))\n";
    let prints = |value| format!("n = int(input())\nprint({value})\n");
    workspace
        .file("cases/p/problem.toml", settings)
        .file("cases/p/tools/checker.py", checker)
        .file(
            "cases/p/tools/generator.py",
            "import sys\nprint(sys.argv[1])\n",
        )
        .case("p/sample/1", "1\n", "1\n")
        .case("p/small/1", "5\n", "5\n")
        .file("solutions/p/echo.py", ECHO)
        .file("solutions/p/half.py", prints("n if n < 10 else -n"))
        .file("solutions/p/wrong_answer/small.py", prints("n % 10"))
        .file("solutions/p/wrong_answer/large.py", prints("max(n, 10)"));
    let exported = export(&workspace, "new.zip", "2025-09").success();
    assert!(!String::from_utf8_lossy(&exported.get_output().stderr).contains("requires"));
    assert_eq!(
        results(&workspace, "new.zip"),
        [
            "accepted/echo.py AC 100",
            "other/half.py AC 65",
            "wrong_answer/large.py WA 0",
            "wrong_answer/small.py WA 30"
        ]
    );
    export(&workspace, "old", "legacy")
        .success()
        .stderr(contains("cannot say what half.py must get"));
    assert_eq!(
        results(&workspace, "old"),
        [
            "accepted/echo.py AC 100",
            "partially_accepted/half.py AC 65",
            "partially_accepted/small.py WA 30",
            "wrong_answer/large.py WA 0"
        ]
    );
    workspace.file("old/data/secret/small/1.in", "10\n");
    workspace
        .judge(&["old"])
        .assert()
        .code(2)
        .stderr(contains("breaks `N <= 9`"));
}

#[test]
#[ignore = "slow"]
#[needs("python3", "g++", "javac")]
fn functions_get_their_drivers_and_are_compared_as_values() {
    let workspace = Workspace::new();
    let java = "class Solution { int[] both(int a) { return new int[] {a, -a}; } }\n";
    workspace
        .file(
            "cases/p/problem.toml",
            "signature = 'both(a: int) -> int[]'\ncompare.mode = 'any-order'\n",
        )
        .file("cases/p/examples.txt", "Input: a = 3\nOutput: [-3,3]\n")
        .file("solutions/p/main.py", "def both(a):\n    return [a, -a]\n")
        .file(
            "solutions/p/a.cpp",
            "vector<int> both(int a) { return {a, -a}; }\n",
        )
        .file("solutions/p/a.java", java)
        .file(
            "solutions/p/a.rs",
            "fn both(a: i32) -> Vec<i32> { vec![a, -a] }\n",
        )
        .file(
            "solutions/p/whole.py",
            "a = int(input())\nprint(2, a, -a)\n",
        )
        .file(
            "solutions/p/wrong_answer/a.py",
            "def both(a):\n    return [a, a]\n",
        );
    export(&workspace, "both", "2025-09").success();
    assert_eq!(
        results(&workspace, "both"),
        [
            "accepted/a-java AC",
            "accepted/a.cpp AC",
            "accepted/a.rs AC",
            "accepted/main-py AC",
            "accepted/whole.py AC",
            "wrong_answer/a-py WA"
        ]
    );
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn an_interactor_and_a_validator_in_rust_get_wrappers() {
    let workspace = Workspace::new();
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/cases/stone-game-play");
    workspace
        .judge(&["export", game, "-o", "play"])
        .assert()
        .success();
    assert_eq!(
        results(&workspace, "play"),
        [
            "accepted/dp.rs AC",
            "accepted/parity.rs AC",
            "wrong_answer/greedy.rs WA"
        ]
    );
}
