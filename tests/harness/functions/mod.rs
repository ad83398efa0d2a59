//! Pasted methods and pasted examples, judged by the real binary.

mod design;
mod failures;
mod files;
mod forms;
mod pasted;
mod python_modules;
mod round_trip;

use crate::support::Workspace;
use serde_json::Value;

/// A workspace of one problem, with a case for each `(input, output)`.
fn problem(signature: &str, examples: &[(&str, &str)]) -> Workspace {
    let examples = examples.iter();
    let examples = examples.map(|(input, output)| format!("Input: {input}\nOutput: {output}\n\n"));
    // Generous, so that a loaded machine changes no verdict.
    let settings = format!("signature = \"{signature}\"\ntime_limit = \"20s\"\n");
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", settings)
        .file("cases/examples.txt", examples.collect::<String>());
    workspace
}

/// The results of these solutions, given as `(file name, text)`.
fn judge(workspace: &Workspace, solutions: &[(&str, impl AsRef<str>)]) -> Vec<Value> {
    for (name, text) in solutions {
        workspace.file(&format!("solutions/{name}"), text.as_ref());
    }
    let report = workspace.report(&[]);
    let results = report["problems"][0]["solutions"].as_array().unwrap();
    assert_eq!(results.len(), solutions.len());
    results.clone()
}

#[track_caller]
fn assert_all(results: &[Value], verdict: &str) {
    let others = results.iter().filter(|result| result["verdict"] != verdict);
    let others: Vec<_> = others.map(|result| format!("{result:#}")).collect();
    assert!(others.is_empty(), "not {verdict}: {}", others.join("\n"));
}

#[test]
fn a_method_and_a_program_compete_on_the_same_cases() {
    let workspace = problem(
        "total(piles: int[]) -> long",
        &[("piles = {5, 3, 4}", "12")],
    );
    workspace
        .case("plain", "2\n2147483647 1\n", "2147483648\n")
        .case("bare", "[]", "0");
    let method = "impl Solution {
        pub fn total(piles: Vec<i32>) -> i64 { piles.into_iter().map(i64::from).sum() }
    }";
    let program =
        "#!/bin/sh\nread n; read piles; t=0; for p in $piles; do t=$((t+p)); done; echo $t";
    let results = judge(&workspace, &[("method.rs", method), ("program", program)]);
    assert_all(&results, "AC");
    assert_eq!(results[0]["cases"].as_array().unwrap().len(), 3);
}

#[test]
fn a_bad_value_is_named_by_file_line_and_column() {
    for (input, place, cause) in [
        (
            "piles = [1, \"two\"]",
            "examples.txt:4:20",
            "expected an int",
        ),
        ("piles = [3000000000]", "examples.txt:4:17", "32 bits"),
        (
            "pile = [1], piles = [1]",
            "examples.txt:4:8",
            "no argument named `pile`",
        ),
    ] {
        let workspace = problem("f(piles: int[]) -> int", &[("[1]", "1"), (input, "1")]);
        workspace.file("solutions/echo", crate::support::ECHO);
        let run = workspace.judge(&[]).assert().code(2);
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(stderr.contains(place) && stderr.contains(cause), "{stderr}");
    }
}
