//! Which results are kept, and how they are marked.

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_cached_after_one_run, echo, expect, script};
use crate::support::{ECHO, Workspace};

#[test]
fn a_reused_result_is_marked_and_keeps_its_measurements() {
    let workspace = echo();
    let mut first = workspace.solution(&[]);
    assert_eq!(first["cases"][0]["cached"], false);
    first["cases"][0]["cached"] = true.into();
    assert_eq!(workspace.solution(&[]), first);
    workspace.judge(&[]).assert().stdout(contains("cached"));
}

#[test]
#[ignore = "slow"]
fn fresh_runs_everything() {
    let workspace = echo();
    assert_cached_after_one_run(&workspace, &[]);
    expect(&workspace, &["--fresh"], "AC");
    let fresh = workspace.judge(&["--fresh"]).assert().success();
    fresh.stdout(contains("cached").not());
}

#[test]
fn only_a_new_or_changed_case_is_run() {
    let workspace = echo();
    expect(workspace.case("2", "2", "2"), &[], "AC, AC");
    workspace.case("2", "5", "5").case("3", "3", "3");
    expect(&workspace, &[], "AC cached, AC, AC");
}

#[test]
fn a_run_on_some_cases_keeps_the_results_of_the_others() {
    let workspace = echo();
    workspace.case("2", "2", "2");
    expect(&workspace, &["--case=1"], "AC");
    expect(&workspace, &["--case=2"], "AC");
    expect(&workspace, &[], "AC cached, AC cached");
}

#[test]
fn an_edit_that_is_undone_costs_no_run() {
    let workspace = echo();
    expect(&workspace, &[], "AC");
    expect(
        workspace.file("solutions/a.sh", script("echo 1")),
        &[],
        "AC",
    );
    expect(workspace.file("solutions/a.sh", ECHO), &[], "AC cached");
}

#[test]
fn nothing_is_kept_from_a_solution_that_broke_its_declaration() {
    let workspace = echo();
    workspace.case("2", "2", "3");
    expect(&workspace, &[], "AC, WA");
    expect(&workspace, &[], "AC, WA");
}

#[test]
fn a_declared_failure_is_reused_until_the_declaration_changes() {
    let workspace = Workspace::with_own_cache();
    workspace
        .file("solutions/wrong_answer/a.sh", ECHO)
        .case("1", "1", "2");
    expect(&workspace, &[], "WA");
    expect(&workspace, &[], "WA cached");
    let declared = workspace.path("solutions/wrong_answer/a.sh");
    std::fs::rename(declared, workspace.path("solutions/a.sh")).unwrap();
    expect(&workspace, &[], "WA");
    workspace.judge(&[]).assert().code(1);
}

#[test]
#[ignore = "slow"]
fn a_failure_under_fresh_is_not_hidden_by_an_earlier_pass() {
    let workspace = echo();
    let luck = format!("cat \"{}\"", workspace.path("luck").display());
    workspace
        .file("solutions/a.sh", script(&luck))
        .file("luck", "1");
    assert_cached_after_one_run(&workspace, &["--sandbox=off"]);
    workspace.file("luck", "2");
    expect(&workspace, &["--sandbox=off", "--fresh"], "WA");
    expect(&workspace, &["--sandbox=off"], "WA");
}

#[test]
#[ignore = "slow"]
fn a_report_that_shows_every_run_reruns_nothing() {
    let workspace = Workspace::new();
    let source = "#!/bin/sh\nread x\necho \"$x\"\n[ $x != 3 ] || echo note >&2\n";
    workspace.file("solutions/a.sh", source);
    workspace.case("1", "1\n", "1\n").case("2", "2\n", " 2");
    workspace.case("3", "3\n", "3\n");
    let plain = workspace.solution(&[]);
    assert!(plain["cases"][2]["detail"].is_null(), "{plain:#}");

    // A shard keeps every detail, as HTML does.
    let reused = workspace.solution(&["--shard=1/1"]);
    let fresh = workspace.solution(&["--shard=1/1", "--fresh"]);
    for case in 0..3 {
        let (reused, fresh) = (&reused["cases"][case], &fresh["cases"][case]);
        assert_eq!(reused["cached"], true);
        assert_eq!(reused["detail"], fresh["detail"]);
    }
    assert_eq!(reused["cases"][1]["detail"]["output"], "2\n");
    assert_eq!(reused["cases"][2]["detail"]["stderr"], "note\n");
}

#[test]
#[ignore = "slow"]
fn a_build_with_two_verdicts_on_one_case_is_flaky_and_never_reused() {
    // The padding makes a case that `--fresh` does not hash beforehand.
    for (padding, lucks) in [(0, ["2", "1"]), (0, ["1", "2"]), (100_000, ["1", "2"])] {
        let workspace = echo();
        let luck = format!("cat \"{}\"", workspace.path("luck").display());
        workspace
            .file("solutions/a.sh", script(&luck))
            .case("1", " ".repeat(padding), "1");
        let is_called_flaky = |luck: &str, flags: &[&str]| {
            let mut judge = workspace.file("luck", luck).judge(&["--sandbox=off"]);
            let output = judge.args(flags).output().unwrap();
            assert_eq!(output.status.success(), luck == "1");
            assert!(!String::from_utf8_lossy(&output.stdout).contains("cached"));
            String::from_utf8_lossy(&output.stderr).contains("flaky")
        };
        assert!(!is_called_flaky(lucks[0], &[]));
        assert!(is_called_flaky(
            lucks[1],
            &["--fresh"][..usize::from(lucks[0] == "1")]
        ));
        assert!(is_called_flaky("1", &[]) && is_called_flaky("1", &[]));
        workspace.file("solutions/a.sh", script("echo 1"));
        assert_cached_after_one_run(&workspace, &["--sandbox=off"]);
    }
}

#[test]
fn one_source_in_two_problems_is_cached_for_both() {
    let workspace = Workspace::with_own_cache();
    for name in ["a", "b"] {
        workspace
            .file(&format!("solutions/{name}/a.sh"), ECHO)
            .case(&format!("{name}/1"), name, name);
    }
    workspace.judge(&[]).assert().success();
    let report = workspace.report(&[]);
    for problem in 0..2 {
        let solution = &report["problems"][problem]["solutions"][0];
        assert_eq!(super::describe(solution), "AC cached");
    }
}

#[test]
#[ignore = "slow"]
#[needs("python3", "javac")]
fn a_colon_in_the_path_of_the_cache_or_the_temporary_folder_does_no_harm() {
    let workspace = Workspace::new();
    let java = "class A { public static void main(String[] a) { System.out.println(1); } }";
    workspace
        .file("1.in", "")
        .file("1.out", "1")
        .file("A.java", java)
        .file("a.py", "import helper")
        .file("helper.py", "print(1)")
        .file("c:d/keep", "");
    let mut judge = workspace.judge(&["A.java", "a.py", "--time-limit=60s"]);
    judge
        .env("JUDGE_CACHE_DIR", workspace.path("a:b"))
        .env("TMPDIR", workspace.path("c:d"));
    judge.assert().success();
}
