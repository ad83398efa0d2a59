//! Reading what a judge printed.

use std::process::Output;

use serde_json::Value;

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// Standard error as one line, however it was wrapped.
pub fn stderr_line(output: &Output) -> String {
    let text = stderr(output);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn problem(output: &Output) -> Value {
    match serde_json::from_slice::<Value>(&output.stdout) {
        Ok(mut report) => report["problems"][0].take(),
        Err(_) => panic!("no report, {}:\n{}", output.status, stderr(output)),
    }
}

#[track_caller]
pub fn first_solution(output: &Output) -> Value {
    problem(output)["solutions"][0].take()
}

#[track_caller]
pub fn first_case(output: &Output) -> Value {
    let solution = first_solution(output);
    assert!(solution["cases"][0].is_object(), "not run: {solution:#}");
    solution["cases"][0].clone()
}

/// The output of a case whose answer is `ok`.
#[track_caller]
pub fn printed(case: &Value) -> String {
    match case["verdict"].as_str() {
        Some("AC") => "ok".to_owned(),
        Some("WA") => case["detail"]["output"].as_str().unwrap().trim().to_owned(),
        _ => panic!("it did not end well: {case:#}"),
    }
}

/// Checks the verdict of a case or a solution, and that its message has these words.
#[track_caller]
pub fn assert_verdict(result: &Value, verdict: &str, words: &str) {
    let message = result["message"].as_str().unwrap_or_default();
    assert!(
        result["verdict"] == verdict && message.contains(words),
        "wanted {verdict} with {words:?}, got {result:#}"
    );
}
