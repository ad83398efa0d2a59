//! `--survey`, its CSV, and `--baseline`.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::{ECHO, Workspace};

const PRINTS_ONE: &str = "#!/bin/sh\necho 1\n";

/// Two problems whose answers are their inputs, and no solution.
fn problems() -> Workspace {
    let workspace = Workspace::new();
    for problem in ["sum", "two-sum"] {
        workspace.case(&format!("{problem}/1"), "1\n", "1\n").case(
            &format!("{problem}/2"),
            "2\n",
            "2\n",
        );
        workspace.file(&format!("solutions/{problem}/good.sh"), ECHO);
    }
    workspace
}

fn csv(workspace: &Workspace, targets: &[&str]) -> String {
    let run = workspace
        .judge(&["--survey", "--format", "csv"])
        .args(targets)
        .assert()
        .success();
    String::from_utf8(run.get_output().stdout.clone())
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn each_layout_gives_authors_by_problems() {
    let table =
        "author,sum,sum passed,two-sum,two-sum passed,solved\nann,AC,2,AC,2,2\nbob,WA,1,,,0\n";
    for names in [
        ["ann/sum.sh", "ann/week 1/TwoSum.sh", "bob/Sum.sh"],
        ["sum/ann.sh", "two-sum/ann.sh", "sum/bob.sh"],
        ["ann_sum.sh", "ann_two_sum.sh", "sum-bob.sh"],
    ] {
        let workspace = problems();
        for (name, text) in names.iter().zip([ECHO, ECHO, PRINTS_ONE]) {
            workspace.file(&format!("subs/{name}"), text);
        }
        assert_eq!(csv(&workspace, &["subs"]), table, "{names:?}");
    }
}

#[test]
fn a_teacher_needs_no_solutions_of_their_own() {
    let workspace = Workspace::new();
    workspace
        .case("max/1", "2\n", "1\n")
        .case("sum/1", "2\n", "2\n")
        .file("subs/ann/max.sh", PRINTS_ONE)
        .file("subs/ann/sum.sh", ECHO);
    let table = "author,max,max passed,sum,sum passed,solved\nann,AC,1,AC,1,2\n";
    assert_eq!(csv(&workspace, &["subs"]), table);
    assert_eq!(csv(&workspace, &["subs", "--cases", "cases"]), table);
    workspace.file("solutions/sum/mine.sh", ECHO);
    assert_eq!(csv(&workspace, &["subs"]), table);
}

#[test]
fn samples_in_one_folder_go_to_the_one_problem() {
    let workspace = problems();
    workspace
        .file("samples/1.sh", ECHO)
        .file("samples/2/main.sh", PRINTS_ONE);
    let table = "author,sum,sum passed,solved\n1,AC,2,1\n2,WA,1,0\n";
    assert_eq!(csv(&workspace, &["sum", "samples"]), table);
    assert_eq!(csv(&workspace, &["samples", "--cases", "cases/sum"]), table);
    let unsorted = workspace.judge(&["--survey", "samples"]).assert();
    unsorted
        .code(2)
        .stderr(contains("name each file after its problem"));
}

#[test]
fn failures_are_results_and_strays_are_named() {
    let workspace = problems();
    workspace
        .file("subs/ann/sum.sh", ECHO)
        .file("subs/bob/sum.sh", PRINTS_ONE)
        .file("subs/bob/smu.sh", ECHO);
    std::os::unix::fs::symlink("nowhere", workspace.path("subs/ann/two-sum.py")).unwrap();
    let run = workspace.judge(&["--survey", "subs"]).assert().success();
    run.stdout(
        contains("WA 1/2")
            .and(contains("CE"))
            .and(contains("100% 1   50% 2"))
            .and(contains("subs/bob/smu.sh was passed over")),
    );
}

#[test]
fn no_name_becomes_a_formula() {
    let workspace = problems();
    for author in ["=1+1", "@a", "-b", "Zoë, \"Z\""] {
        workspace.file(&format!("subs/{author}/sum.sh"), ECHO);
    }
    let table = csv(&workspace, &["subs"]);
    for start in [
        "\u{FEFF}author,",
        "'=1+1,",
        "'@a,",
        "'-b,",
        "\"Zoë, \"\"Z\"\"\",",
    ] {
        assert!(
            table.lines().any(|line| line.starts_with(start)),
            "{start}:\n{table}"
        );
    }
}

fn save_baseline(workspace: &Workspace) {
    workspace.file("before.json", workspace.report(&[]).to_string());
}

fn changes(workspace: &Workspace, flags: &[&str]) -> Value {
    let report = workspace.report(&[&["--baseline", "before.json"], flags].concat());
    let changes = report["changes"].as_array().unwrap().iter();
    changes
        .map(|it| {
            json!([
                it["kind"],
                it["solution"],
                it["cases"],
                it["source_changed"]
            ])
        })
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_known_failure_passes_against_a_baseline_and_a_new_one_does_not() {
    let workspace = problems();
    workspace
        .file("solutions/sum/known.sh", PRINTS_ONE)
        .file("solutions/sum/fixed.sh", PRINTS_ONE)
        .file("solutions/sum/old.sh", ECHO);
    save_baseline(&workspace);
    let same = workspace.judge(&["--baseline", "before.json"]).assert();
    same.success()
        .stdout(contains("no change since the baseline"));
    assert_eq!(
        changes(&workspace, &["sum/known.sh", "--case", "1"]),
        json!([])
    );

    std::fs::rename(
        workspace.path("solutions/sum/old.sh"),
        workspace.path("solutions/sum/new.sh"),
    )
    .unwrap();
    workspace
        .file("solutions/sum/fixed.sh", ECHO)
        .case("two-sum/3", "3\n", "4\n");
    let wanted = json!([
        ["newly-fails", "good.sh", ["3"], false],
        ["newly-passes", "fixed.sh", [], true],
        ["new", "new.sh", [], null],
        ["new", null, ["3"], null],
        ["gone", "old.sh", [], null],
    ]);
    assert_eq!(changes(&workspace, &[]), wanted);
    let run = workspace.judge(&["--baseline", "before.json"]).assert();
    run.code(1).stdout(contains(
        "newly failing: two-sum/good.sh: WA on 3, was AC; same source",
    ));
}

#[test]
fn a_report_without_digests_is_a_baseline_and_only_a_clear_loss_is_slower() {
    let workspace = problems();
    let mut report = workspace.report(&["sum"]);
    let mut save = |name: &str, times: [f64; 2]| {
        let solution = &mut report["problems"][0]["solutions"][0];
        solution.as_object_mut().unwrap().remove("source_digest");
        (
            solution["cases"][0]["cpu_ms"],
            solution["cases"][1]["cpu_ms"],
        ) = times.map(Value::from).into();
        workspace.file(name, report.to_string());
    };
    save("before.json", [1.0, 400.0]);
    save("now.json", [50.0, 900.0]);
    let run = workspace
        .judge(&["merge", "now.json", "--baseline", "before.json"])
        .assert();
    run.success()
        .stdout(contains("slower: sum/good.sh: 900 ms on 2, was 400 ms\n"));
}
