//! Other tools' packages, judged in place by the real binary.

mod collections;
mod kattis;
mod kattis_scoring;
mod kattis_spec;
mod kattis_tools;
mod library_checker;
mod polygon;

use predicates::str::contains;
use serde_json::Value;

use crate::support::Workspace;

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

/// Each solution as `NAME VERDICT`, then its score if it has one, then `!` if that is not what
/// it declares.
fn outcomes(report: &Value) -> Vec<String> {
    let outcome = |solution: &Value| {
        let text = |key: &str| solution[key].as_str().unwrap();
        let score = solution["score"].as_f64();
        let score = score.map(|score| format!(" {score}")).unwrap_or_default();
        let mark = if solution["as_expected"] == true {
            ""
        } else {
            " !"
        };
        format!("{} {}{score}{mark}", text("name"), text("verdict"))
    };
    let problems = report["problems"].as_array().unwrap().iter();
    let solutions = problems.flat_map(|problem| problem["solutions"].as_array().unwrap());
    solutions.map(outcome).collect()
}

/// The outcomes of the package in the folder `p`.
fn judged(folder: &Workspace) -> Vec<String> {
    outcomes(&folder.report(&["p"]))
}

/// Each case of the first solution as `NAME VERDICT`.
fn cases(report: &Value) -> Vec<String> {
    let cases = report["problems"][0]["solutions"][0]["cases"].as_array();
    let text = |case: &Value, key: &str| case[key].as_str().unwrap().to_owned();
    let row = |case| format!("{} {}", text(case, "name"), text(case, "verdict"));
    cases.unwrap().iter().map(row).collect()
}

/// Checks that the package in `p` cannot be judged, and that the error says all of `words`.
#[track_caller]
fn refused(folder: &Workspace, words: &[&str]) {
    let mut outcome = folder.judge(&["p"]).assert().code(2);
    for word in words {
        outcome = outcome.stderr(contains(*word));
    }
}
