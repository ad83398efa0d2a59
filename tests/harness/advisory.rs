//! Advisory groups, and globs under `[expect]`.

use predicates::str::contains;
use serde_json::json;

use crate::support::{ECHO, Workspace};

const ADVISORY: &str = "time_limit = '20s'\n[groups.general]\nadvisory = true\n";
const PRINTS_ONE: &str = "#!/bin/sh\necho 1\n";

/// The answer is the input, which the validator wants to be 1.
fn problem(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("sample/1", "1\n", "1\n")
        .case("general/2", "2\n", "2\n")
        .file("cases/tools/validator.sh", "#!/bin/sh\ngrep -qx 1\n")
        .file("cases/problem.toml", format!("{ADVISORY}{settings}"));
    workspace
}

#[test]
#[ignore = "slow"]
fn an_advisory_verdict_is_shown_and_decides_nothing() {
    let workspace = problem("");
    let solution = workspace.file("solutions/a.sh", PRINTS_ONE).solution(&[]);
    let case = &solution["cases"][1];
    assert_eq!(
        json!([
            solution["verdict"],
            solution["score"],
            case["verdict"],
            case["advisory"]
        ]),
        json!(["AC", null, "WA", true])
    );
    let snapshot = workspace.judge(&["--format", "snapshot"]).assert();
    snapshot.success().stdout(contains("WA   general/2"));
}

#[test]
fn an_advisory_failure_is_not_the_one_that_a_wrong_solution_declares() {
    let workspace = problem("");
    workspace.file("solutions/wrong_answer/a.sh", PRINTS_ONE);
    let run = workspace.judge(&[]).assert();
    run.code(1).stdout(contains("no case got that"));
}

#[test]
fn a_glob_holds_solutions_to_a_group_and_a_name_overrides_it() {
    let workspace = problem(
        "[expect.'dp*']\ngroups = { general = 'AC' }\n\
         [expect.'dp-old.sh']\ngroups = { general = 'WA' }\n\
         [expect.'other.sh']\ngroups = { sample = 'AC' }",
    );
    workspace.file("solutions/dp.sh", ECHO);
    for name in ["dp-new.sh", "dp-old.sh", "other.sh"] {
        workspace.file(&format!("solutions/{name}"), PRINTS_ONE);
    }
    let report = workspace.report(&[]);
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let failed = solutions.iter().filter(|it| it["fails_run"] == true);
    assert_eq!(Vec::from_iter(failed.map(|it| &it["name"])), ["dp-new.sh"]);
}

#[test]
fn settings_that_contradict_an_advisory_group_are_refused() {
    for (settings, complaint) in [
        ("points = 5", "takes no part in the score"),
        (
            "[groups.sample]\ndepends_on = ['general']",
            "takes no part in the score",
        ),
        ("[groups.sample]\nadvisory = true", "every case is advisory"),
    ] {
        let workspace = problem(settings);
        let run = workspace.file("solutions/a.sh", ECHO).judge(&[]).assert();
        run.code(2).stderr(contains(complaint));
    }
}

#[test]
fn only_a_solution_that_is_held_to_an_advisory_case_answers_it() {
    let workspace = problem("");
    let settings = format!("reference = 'a.sh'\n{ADVISORY}[generate]\n'general/3' = 'three'\n");
    workspace
        .file("solutions/a.sh", ECHO)
        .file("cases/tools/three.sh", "#!/bin/sh\necho 3\n")
        .file("cases/problem.toml", &settings);
    let refused = workspace.judge(&[]).assert();
    refused.code(2).stderr(contains("need not be right"));
    let held = settings + "[expect.'a.sh']\ngroups = { general = 'AC' }";
    let run = workspace
        .file("cases/problem.toml", held)
        .judge(&[])
        .assert();
    run.success();
}
