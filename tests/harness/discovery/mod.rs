//! What `judge` finds in folders, and what it says when something is wrong.

mod cases;
mod isolation;
mod lookalikes;
mod settings;
mod solutions;
mod targets;

use crate::support::{ECHO, Workspace};
use predicates::prelude::*;
use serde_json::Value;

/// A workspace of one problem with one solution, and no cases yet.
fn with_solution() -> Workspace {
    let workspace = Workspace::new();
    workspace.file("solutions/echo.sh", ECHO);
    workspace
}

/// The same, with the case `1`.
fn with_case() -> Workspace {
    let workspace = with_solution();
    workspace.case("1", "1\n", "1\n");
    workspace
}

/// The problems that `judge list ARGUMENTS` finds.
#[track_caller]
fn list(workspace: &Workspace, arguments: &[&str]) -> Vec<Value> {
    let report = workspace.report(&[&["list"], arguments].concat());
    report["problems"].as_array().unwrap().clone()
}

/// The texts in an array, or the `name` of each of its objects.
fn names(array: &Value) -> Vec<&str> {
    let items = array.as_array().unwrap().iter();
    let names = items.map(|item| item.get("name").unwrap_or(item));
    names.map(|name| name.as_str().unwrap()).collect()
}

/// Each file that was passed over, by its last name, with the reason.
fn passed_over(problem: &Value) -> Vec<(&str, &str)> {
    let files = problem["passed_over"].as_array().unwrap().iter();
    let texts = files.map(|file| ["path", "reason"].map(|key| file[key].as_str().unwrap()));
    let shortened = texts.map(|[path, reason]| (path.rsplit('/').next().unwrap(), reason));
    shortened.collect()
}

/// Asserts that `judge` judges something, but exits 2 and says `part`.
#[track_caller]
fn judges_the_rest(workspace: &Workspace, part: &str) {
    let outcome = workspace.judge(&[]).assert().code(2);
    let outcome = outcome.stdout(predicate::str::contains("not judged"));
    outcome.stderr(predicate::str::contains(part));
}

/// Asserts that `judge ARGUMENTS` exits 2, and says all of `parts` and a fix.
#[track_caller]
fn refuses(workspace: &Workspace, arguments: &[&str], parts: &[&str]) {
    let mut outcome = workspace.judge(arguments).assert().code(2).stdout("");
    for part in parts.iter().chain(&["fix: "]) {
        outcome = outcome.stderr(predicate::str::contains(*part));
    }
}
