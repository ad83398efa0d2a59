//! Results and builds are reused, and never a stale one.

mod class_archive;
mod header;
mod key;
mod order;
mod results;
mod size;

use crate::support::{ECHO, Workspace};
use serde_json::Value;

/// One accepted solution, `a.sh`, one case, and an empty cache.
fn echo() -> Workspace {
    let workspace = Workspace::with_own_cache();
    workspace
        .file("solutions/a.sh", ECHO)
        .case("1", "1\n", "1\n");
    workspace
}

/// A solution's cases, such as `AC cached, WA`.
fn describe(solution: &Value) -> String {
    let cases = solution["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "no case was judged: {solution:#}");
    let case = |case: &Value| {
        let mark = if case["cached"] == true {
            " cached"
        } else {
            ""
        };
        format!("{}{mark}", case["verdict"].as_str().unwrap())
    };
    cases.iter().map(case).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn expect(workspace: &Workspace, arguments: &[&str], cases: &str) {
    let solution = workspace.solution(arguments);
    assert_eq!(describe(&solution), cases, "{solution:#}");
}

/// Proves that the only case is accepted, and that its result is now reused.
#[track_caller]
fn assert_cached_after_one_run(workspace: &Workspace, arguments: &[&str]) {
    expect(workspace, arguments, "AC");
    expect(workspace, arguments, "AC cached");
}

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}
