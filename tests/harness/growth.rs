//! `judge growth`, through the real binary. Times depend on the machine, so none is asserted.

use crate::support::{ECHO, Workspace};
use predicates::str::contains;
use serde_json::json;

const GENERATOR: &str = "#!/bin/sh\necho $2\n";
const SHORT_GROWTH: [&str; 5] = ["growth", "--for", "1ms", "--max-size", "6"];

fn problem(solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/mine", solution)
        .file("cases/tools/generator", GENERATOR);
    workspace
}

#[test]
fn the_report_has_the_points_the_claim_and_the_bounds() {
    let workspace = problem("#!/bin/sh\n# O(n²) time.\nexec cat\n");
    workspace.file("cases/tools/validator", "#!/bin/sh\nread n\n[ $n = 1 ]\n");
    let report = workspace.report(&SHORT_GROWTH);
    let solution = &report["solutions"][0];
    assert_eq!(
        (&report["schema"], &solution["name"]),
        (&json!(1), &json!("mine"))
    );
    let points = solution["points"].as_array().unwrap();
    assert_eq!(points[0]["n"], 1);
    assert!(points.iter().any(|point| point["n"] == 3));
    assert_eq!(solution["time"]["claim"]["text"], "O(n²)");
    assert_eq!(solution["past_bounds"], true);
}

#[test]
fn a_crash_ends_the_climb_and_is_told() {
    let workspace = problem("#!/bin/sh\nread n\n[ $n -lt 3 ] || exit 7\n");
    let assert = workspace.judge(&SHORT_GROWTH).assert().success();
    assert.stdout(contains("at n = 3 it got RE: exited with code 7"));
}

#[test]
#[ignore = "slow"]
fn a_generator_must_follow_the_size() {
    let workspace = problem(ECHO);
    workspace.file("cases/tools/generator", "#!/bin/sh\necho $1\n");
    let assert = workspace.judge(&["growth"]).assert().code(2);
    assert.stderr(contains("the same input for every size"));

    workspace.file(
        "cases/tools/generator",
        "#!/bin/sh\necho 5000; echo $2 | cksum | tr 0-9 a-j\n",
    );
    let assert = workspace
        .judge(&["growth", "--for=1m", "--max-size=9999"])
        .assert();
    assert.code(2).stderr(contains("inputs that do not grow"));
}

#[test]
#[ignore = "slow"]
fn a_generator_that_refuses_a_large_size_ends_the_climb() {
    let workspace = problem(ECHO);
    workspace.file(
        "cases/tools/generator",
        "#!/bin/sh\n[ $2 -lt 6 ] && echo $2\n",
    );
    let report = workspace.report(&["growth", "--for=1m", "--max-size=6"]);
    let remark = "at n = 6 it had no input: the generator, called with `1 6`, exited with code 1";
    assert_eq!(report["solutions"][0]["message"], remark);
    assert_eq!(report["solutions"][0]["points"][1]["n"], 3);
}

#[test]
#[ignore = "slow"]
fn a_problem_without_inputs_stops_only_itself() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/bare/mine", ECHO)
        .case("bare/1", "1", "1")
        .file("solutions/sized/mine", ECHO)
        .file("cases/sized/tools/generator", GENERATOR);
    let solutions = &workspace.report(&SHORT_GROWTH)["solutions"];
    let reason = "its problem has no generator, no signature and no description";
    assert_eq!(solutions[0]["message"], reason);
    assert_eq!(solutions[1]["points"][0]["n"], 1);
    let assert = workspace.judge(&["growth", "bare"]).assert().code(2);
    assert.stderr(contains("nothing makes inputs for bare"));
}

#[test]
fn no_flag_is_offered_for_checking_outputs() {
    let workspace = problem(ECHO);
    let mut judge = workspace.judge(&["growth", "--compare", "tokens"]);
    let assert = judge.assert().code(2);
    assert.stderr(contains("unexpected argument '--compare'"));
}

#[test]
#[ignore = "slow"]
fn a_page_keeps_names_as_text_and_replaces_no_source() {
    let workspace = problem(ECHO);
    workspace.file("solutions/<i>", ECHO);
    let write = |file| {
        workspace
            .judge(&SHORT_GROWTH)
            .args(["--format", "html", "-o", file])
            .assert()
    };
    write("growth.html").success().stdout(contains("<i>"));
    let page = workspace.read("growth.html");
    assert!(page.contains("&lt;i&gt;") && !page.contains("<i>") && page.contains("<polyline"));
    write("solutions/mine").code(2);
    assert_eq!(workspace.read("solutions/mine"), ECHO);
}

#[test]
#[ignore = "slow"]
fn a_table_is_seen_to_be_quadratic_in_memory() {
    let workspace = Workspace::new();
    let solution = "// O(n) space
        fn last(a: Vec<i32>) -> i32 { std::hint::black_box(vec![a.clone(); a.len()])[0][0] }";
    workspace
        .file(
            "cases/problem.toml",
            "signature = 'last(a: int[]) -> int'\nbounds.a = [1, 100]",
        )
        .file("solutions/table.rs", solution);
    let report = workspace.report(&["growth", "--for", "20s", "--max-size", "4000"]);
    let solution = &report["solutions"][0];
    assert_eq!(solution["memory"]["class"], "n^2");
    assert_eq!(solution["memory"]["claim"]["agrees"], false);
    assert_eq!(solution["past_bounds"], true);
}
