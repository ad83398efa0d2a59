//! Groups, scores and declarations in `problem.toml`, through the real binary.

use predicates::str::contains;
use serde_json::json;

use crate::support::{ECHO, Workspace};

const GROUPS: &str = "
time_limit = '20s'
[groups.small]
points = 30
[groups.large]
points = 70
scoring = 'sum'
";

/// Answers are inputs: 0 in `sample`, 1 and 2 in `small`, 3 and 4 in `large`.
fn problem(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    let names = ["sample/0", "small/1", "small/2", "large/3", "large/4"];
    for (number, name) in names.iter().enumerate() {
        workspace.case(name, format!("{number}\n"), format!("{number}\n"));
    }
    workspace.file("cases/problem.toml", settings);
    workspace
}

fn wrong_on(input: u8) -> String {
    format!("#!/bin/sh\ngrep -v {input}; true\n")
}

fn score(settings: &str, wrong_input: u8) -> f64 {
    let workspace = problem(settings);
    workspace.file("solutions/wrong_answer/a.sh", wrong_on(wrong_input));
    workspace.solution(&[])["score"].as_f64().unwrap()
}

/// A testlib checker that ends with `verdict` on the input 3, and accepts all else.
fn checker(verdict: &str) -> String {
    format!("#!/bin/sh\ngrep -q 3 \"$1\" || exit 0\n{verdict}\n")
}

#[test]
fn the_report_has_each_group_and_the_total() {
    let workspace = problem(GROUPS);
    workspace.file("solutions/wrong_answer/a.sh", wrong_on(4));
    let solution = workspace.solution(&[]);
    assert_eq!([&solution["score"], &solution["max_score"]], [65.0, 100.0]);
    let groups = json!([
        {"name": "large", "verdict": "WA", "score": 35.0, "max_score": 70.0},
        {"name": "small", "verdict": "AC", "score": 30.0, "max_score": 30.0},
    ]);
    assert_eq!(solution["groups"], groups);
    workspace
        .judge(&[])
        .assert()
        .success()
        .stdout(contains("65"));
}

#[test]
#[ignore = "slow"]
fn a_failure_costs_its_group_and_those_that_depend_on_it() {
    assert_eq!(score(GROUPS, 0), 100.0);
    assert_eq!(score(GROUPS, 1), 70.0);
    assert_eq!(score(&format!("{GROUPS}depends_on = ['small']"), 1), 0.0);
}

#[test]
#[ignore = "slow"]
fn a_checker_may_give_partial_credit() {
    let fifth = "echo 'partially correct (20) close' >&2; exit 20";
    for (scoring, verdict, outcome) in [
        ("sum", fifth, json!(["AC", 72.0])),
        ("min", fifth, json!(["AC", 44.0])),
        ("all-or-nothing", fifth, json!(["AC", 30.0])),
        ("sum", "echo points 2.5 >&2; exit 7", json!(["AC", 67.5])),
        ("sum", "echo points 0 >&2; exit 7", json!(["WA", 65.0])),
        ("sum", "echo points 36 >&2; exit 7", json!(["JE", 65.0])),
    ] {
        let workspace = problem(&GROUPS.replace("sum", scoring));
        workspace.file("cases/tools/checker.sh", checker(verdict));
        let solution = workspace.file("solutions/a.sh", ECHO).solution(&[]);
        let found = json!([solution["verdict"], solution["score"]]);
        assert_eq!(found, outcome, "{scoring}: {verdict}");
    }
}

#[test]
fn partial_credit_is_a_wrong_answer_where_nothing_scores() {
    let workspace = problem("");
    let verdict = "echo 'partially correct (50)' >&2; exit 50";
    workspace.file("cases/tools/checker.sh", checker(verdict));
    assert_eq!(
        workspace.file("solutions/a.sh", ECHO).solution(&[])["verdict"],
        "WA"
    );
}

#[test]
#[ignore = "slow"]
fn a_declaration_that_is_not_met_fails_the_run_and_is_named() {
    for (declaration, stderr_line) in [
        ("groups = { small = 'AC', large = 'WA' }\nscore = 65", None),
        ("score = [60, 70]", None),
        (
            "score = 30",
            Some("declared a score of 30, but it scored 65"),
        ),
        (
            "groups = { small = 'WA', large = 'WA' }",
            Some("declared WA on small"),
        ),
        ("groups = { large = 'RE' }", Some("large/4 got WA")),
    ] {
        let workspace = problem(&format!("{GROUPS}[expect.'a.sh']\n{declaration}"));
        let outcome = workspace
            .file("solutions/a.sh", wrong_on(4))
            .judge(&[])
            .assert();
        match stderr_line {
            None => outcome.success(),
            Some(stderr_line) => outcome.code(1).stdout(contains(stderr_line)),
        };
    }
}

#[test]
fn a_selection_of_cases_scores_only_its_whole_groups() {
    let declaration = "[expect.'a.sh']\ngroups = { large = 'WA' }\nscore = 65";
    let workspace = problem(&format!("{GROUPS}{declaration}"));
    workspace.file("solutions/a.sh", wrong_on(4));
    let solution = workspace.solution(&["--case", "small"]);
    assert_eq!(
        json!([solution["as_expected"], solution["score"]]),
        json!([true, null])
    );
    let small = json!([{"name": "small", "verdict": "AC", "score": 30.0, "max_score": 30.0}]);
    assert_eq!(solution["groups"], small);
}
