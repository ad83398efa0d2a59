//! Cases that failed last time run first, and that changes no verdict.

use super::{expect, script};
use crate::support::Workspace;

const ONE_AT_A_TIME: [&str; 2] = ["--jobs=1", "--sandbox=off"];
const FAIL_FAST: [&str; 3] = ["--jobs=1", "--sandbox=off", "--fail-fast"];

/// Four cases, whose input and answer are their number.
fn numbered() -> Workspace {
    let workspace = Workspace::with_own_cache();
    for number in ["1", "2", "3", "4"] {
        workspace.case(number, number, number);
    }
    workspace
}

/// Saves a solution that is right but for `faults`, and writes each input that it gets in `log`.
fn solve<'a>(workspace: &'a Workspace, faults: &str) -> &'a Workspace {
    let log = workspace.path("log");
    let body = format!(
        "read n; printf $n >> \"{}\"; case $n in {faults} *) echo $n;; esac",
        log.display()
    );
    workspace
        .file("log", "")
        .file("solutions/a.sh", script(&body))
}

#[test]
#[ignore = "slow"]
fn a_failed_case_runs_first_even_after_an_edit() {
    let workspace = numbered();
    expect(solve(&workspace, "3) ;;"), &ONE_AT_A_TIME, "AC, AC, WA, AC");
    assert_eq!(workspace.read("log"), "1234");
    expect(solve(&workspace, ""), &ONE_AT_A_TIME, "AC, AC, AC, AC");
    assert_eq!(workspace.read("log"), "3124");
    expect(solve(&workspace, "9) ;;"), &ONE_AT_A_TIME, "AC, AC, AC, AC");
    assert_eq!(workspace.read("log"), "1234");
}

#[test]
#[ignore = "slow"]
fn the_verdict_is_that_of_the_first_failure_in_case_order() {
    let workspace = numbered();
    expect(solve(&workspace, "3) ;;"), &ONE_AT_A_TIME, "AC, AC, WA, AC");
    let solution = solve(&workspace, "2) exit 1;; 3) ;;").solution(&ONE_AT_A_TIME);
    assert_eq!(workspace.read("log"), "3124");
    assert_eq!(solution["verdict"], "RE");
}

#[test]
#[ignore = "slow"]
fn fail_fast_stops_at_the_first_failure_in_case_order() {
    let workspace = numbered();
    expect(solve(&workspace, "3) ;;"), &FAIL_FAST, "AC, AC, WA, SKIP");
    assert_eq!(workspace.read("log"), "123");
    solve(&workspace, "1) exit 1;; 3) ;;");
    expect(&workspace, &FAIL_FAST, "RE, SKIP, SKIP, SKIP");
    assert_eq!(workspace.read("log"), "31");
}
