//! What `cargo test` does as a user's workspace changes.
//!
//! Each test starts this test binary again, to run `tests/judge.rs` on a scratch workspace.

#[path = "../judge.rs"]
mod judge;

use std::process::ExitCode;
use std::{env, fs};

use crate::releases;
use crate::support::{ECHO, Workspace};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

/// Marks the runs that this program starts itself, and names the release whose file to run.
const INNER: &str = "JUDGE_TEST_INNER";

const ECHO_SNAPSHOT: &str = "tests/snapshots/copy/echo.sh.snap";
const ONE_SNAPSHOT: &str = "tests/snapshots/copy/wrong_answer/one.sh.snap";
const PRINT_ONE: &str = "#!/bin/sh\necho 1\n";

/// Runs `tests/judge.rs`, if one of the tests below started this process.
pub fn run_as_solution_tests() -> Option<ExitCode> {
    let version = env::var_os(INNER)?;
    Some(
        match releases::ALL.iter().find(|release| version == release.name) {
            Some(release) => (release.solution_tests)(),
            None => judge::main(),
        },
    )
}

fn cargo_test(workspace: &Workspace) -> Command {
    cargo_test_with("current", workspace)
}

/// `cargo test` with the `tests/judge.rs` of this version.
pub fn cargo_test_with(version: &str, workspace: &Workspace) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .env(INNER, version)
        .env("JUDGE_TEST_WORKSPACE", workspace.root())
        .env("JUDGE_CACHE_DIR", workspace.cache())
        .env("INSTA_WORKSPACE_ROOT", workspace.root())
        .env("RUST_BACKTRACE", "0")
        .env("NO_COLOR", "1");
    for setting in ["JUDGE_TEST_STRICT", "INSTA_UPDATE", "CLICOLOR_FORCE"] {
        command.env_remove(setting);
    }
    command
}

/// A right and a wrong solution to the problem of copying the input, both recorded.
fn recorded() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/copy/echo.sh", ECHO)
        .file("solutions/copy/wrong_answer/one.sh", PRINT_ONE)
        .case("copy/1", "1\n", "1\n")
        .case("copy/2", "2\n", "2\n");
    cargo_test(&workspace).assert().success();
    workspace
}

fn rows(workspace: &Workspace, snapshot: &str) -> String {
    let text = workspace.read(snapshot);
    text.rsplit("---\n").next().unwrap().to_owned()
}

fn remove_case(workspace: &Workspace, name: &str) {
    for extension in ["in", "out"] {
        fs::remove_file(workspace.path(&format!("cases/{name}.{extension}"))).unwrap();
    }
}

#[test]
#[ignore = "slow"]
fn a_new_solution_is_recorded() {
    let workspace = recorded();
    workspace.file("solutions/copy/Zoë's try.sh", ECHO);
    let snapshot = "tests/snapshots/copy/Zoë's try.sh.snap";
    let mut read_only = cargo_test(&workspace);
    read_only.env("INSTA_UPDATE", "no").assert().failure();
    assert!(!workspace.path(snapshot).exists());

    let run = cargo_test(&workspace).assert().success();
    run.stdout(contains("4 passed; 0 failed; 0 ignored"));
    assert_eq!(
        rows(&workspace, snapshot),
        "copy/Zoë's try.sh: AC\n  AC   1\n  AC   2\n"
    );
}

#[test]
#[ignore = "slow"]
fn a_new_case_adds_its_rows() {
    let workspace = recorded();
    workspace.case("copy/sample/1", "3\n", "3\n");
    cargo_test(&workspace).assert().success();
    assert_eq!(
        rows(&workspace, ONE_SNAPSHOT),
        "copy/wrong_answer/one.sh: WA, as declared\n  WA   sample/1\n  AC   1\n  WA   2\n"
    );
    assert!(rows(&workspace, ECHO_SNAPSHOT).contains("AC   sample/1"));
}

#[test]
#[ignore = "slow"]
fn a_solution_that_breaks_its_declaration_is_red_and_not_recorded() {
    let workspace = recorded();
    workspace
        .file("solutions/copy/one.sh", PRINT_ONE)
        .file("solutions/copy/wrong_answer/echo.sh", ECHO);
    let run = cargo_test(&workspace).assert().failure();
    run.stdout(contains("copy/one.sh --case 2").and(contains("3 passed; 2 failed")));
    for name in ["one.sh", "wrong_answer/echo.sh"] {
        let snapshot = workspace.path(&format!("tests/snapshots/copy/{name}.snap"));
        assert!(!snapshot.exists());
    }
}

#[test]
#[ignore = "slow"]
fn a_case_that_breaks_a_declaration_is_red_and_recorded_for_no_one() {
    let workspace = recorded();
    let snapshots = || [ECHO_SNAPSHOT, ONE_SNAPSHOT].map(|name| workspace.read(name));
    let before = snapshots();
    workspace.case("copy/typo", "3\n", "33\n");
    let run = cargo_test(&workspace).assert().failure();
    run.stdout(contains("copy/echo.sh --case typo").and(contains("2 passed; 1 failed")));
    assert_eq!(snapshots(), before);

    remove_case(&workspace, "copy/typo");
    cargo_test(&workspace).assert().success();
}

#[test]
#[ignore = "slow"]
fn a_changed_row_is_red_until_accepted() {
    let workspace = recorded();
    let before = workspace.read(ONE_SNAPSHOT);
    workspace.file("solutions/copy/wrong_answer/one.sh", "#!/bin/sh\necho 0\n");
    let run = cargo_test(&workspace).assert().failure();
    run.stdout(contains("-  AC   1").and(contains("+  WA   1")))
        .stdout(contains("INSTA_UPDATE=always cargo test"));
    assert_eq!(workspace.read(ONE_SNAPSHOT), before);

    let mut accept = cargo_test(&workspace);
    accept.env("INSTA_UPDATE", "always").assert().success();
    assert!(rows(&workspace, ONE_SNAPSHOT).ends_with("  WA   1\n  WA   2\n"));
}

#[test]
#[ignore = "slow"]
fn a_lost_row_is_red_even_beside_a_new_one() {
    let workspace = recorded();
    remove_case(&workspace, "copy/1");
    workspace.case("copy/3", "3", "3").case("copy/4", "4", "4");
    let run = cargo_test(&workspace).assert().failure();
    run.stdout(contains("-  AC   1").and(contains("1 passed; 2 failed")));
}

#[test]
#[ignore = "slow"]
fn a_missing_toolchain_is_ignored_only_where_there_is_a_snapshot() {
    let workspace = recorded();
    let language = |tool: &str| {
        let row =
            format!("extensions = ['shell']\ntools = ['{tool}']\nrun = ['{{tool}}', '{{source}}']");
        workspace.file("judge.toml", format!("[languages.shell]\n{row}\n"));
    };
    language("sh");
    workspace.file("solutions/copy/old.shell", "exec cat\n");
    cargo_test(&workspace).arg("old").assert().success();
    let before = workspace.read("tests/snapshots/copy/old.shell.snap");

    language("no-such-shell");
    let run = cargo_test(&workspace).arg("old").assert().success();
    run.stdout(contains("no-such-shell").and(contains("0 passed; 0 failed; 1 ignored")));
    assert_eq!(
        workspace.read("tests/snapshots/copy/old.shell.snap"),
        before
    );

    let mut as_nextest_asks = cargo_test(&workspace);
    as_nextest_asks.args(["--list", "--format", "terse", "--ignored"]);
    as_nextest_asks.assert().stdout("copy/old.shell: test\n");
    let mut strict = cargo_test(&workspace);
    strict
        .env("JUDGE_TEST_STRICT", "1")
        .arg("old")
        .assert()
        .failure();

    workspace.file("solutions/copy/new.shell", "exec cat\n");
    let run = cargo_test(&workspace).arg("new").assert().failure();
    run.stdout(contains("never been judged"));
}

#[test]
#[ignore = "slow"]
fn a_removed_solution_leaves_its_snapshot_until_told() {
    let workspace = recorded();
    let foreign = "tests/snapshots/other__table.snap";
    workspace.file(foreign, "---\nsource: tests/other.rs\n---\n1\n");
    fs::remove_file(workspace.path("solutions/copy/wrong_answer/one.sh")).unwrap();
    let run = cargo_test(&workspace).assert().success();
    run.stdout(contains(format!("delete {ONE_SNAPSHOT}")).and(contains("1 ignored")));
    let mut strict = cargo_test(&workspace);
    strict
        .env("JUDGE_TEST_STRICT", "1")
        .arg("one")
        .assert()
        .failure();

    let mut accept = cargo_test(&workspace);
    accept.env("INSTA_UPDATE", "always").assert().success();
    assert!(!workspace.path(ONE_SNAPSHOT).exists());
    assert!(workspace.path(foreign).exists());
}

#[test]
#[ignore = "slow"]
fn an_error_of_discovery_is_red_under_any_filter() {
    let workspace = recorded();
    workspace.file("cases/copy/unanswered.in", "3\n");
    let run = cargo_test(&workspace).arg("echo").assert().failure();
    run.stdout(contains("discovery").and(contains("unanswered.in")));
}

#[test]
#[ignore = "slow"]
fn a_broken_problem_is_red_and_the_others_are_tested() {
    let workspace = recorded();
    (workspace.file("solutions/new/a.sh", ECHO)).file("cases/new/problem.toml", "");
    let run = cargo_test(&workspace).assert().failure();
    run.stdout(
        contains("there are no cases")
            .and(contains("test copy/echo.sh"))
            .and(contains("; 1 failed")),
    );
}

#[test]
#[ignore = "slow"]
fn a_filter_judges_one_solution() {
    let workspace = recorded();
    workspace.file("solutions/copy/broken.sh", "#!/bin/sh\nexit 1\n");
    let run = cargo_test(&workspace).arg("echo").assert().success();
    run.stdout(contains("test copy/echo.sh").and(contains("1 passed; 0 failed")));
}

#[test]
#[ignore = "slow"]
fn a_lone_problem_is_recorded_without_the_name_of_its_folder() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/echo.sh", ECHO)
        .case("1", "1", "1");
    cargo_test(&workspace).assert().success();
    workspace.case("2", "2", "2");
    cargo_test(&workspace).assert().success();
    assert_eq!(
        rows(&workspace, "tests/snapshots/echo.sh.snap"),
        "echo.sh: AC\n  AC   1\n  AC   2\n"
    );
}
