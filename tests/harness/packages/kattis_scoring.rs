//! Kattis scoring problems, under the legacy grader and under the rules of 2025-09.

use super::kattis::{LEGACY, MODERN, package, submit};
use super::{judged, refused, script};
use crate::support::Workspace;

fn subtasks(metadata: &str) -> Workspace {
    let cases = [
        ("sample/1", "0"),
        ("secret/a/1", "1"),
        ("secret/b/1", "2"),
        ("secret/b/2", "3"),
    ];
    package(&format!("{metadata}type: scoring\n"), &cases)
}

/// Submits a solution that is wrong on the inputs that `pattern` matches.
fn failing(folder: &Workspace, name: &str, pattern: &str) {
    submit(folder, name, &format!("grep -v '{pattern}'; true"));
}

/// Standard error, with its wrapped lines joined.
fn warnings(folder: &Workspace) -> String {
    let stderr = String::from_utf8(folder.judge(&["p"]).output().unwrap().stderr).unwrap();
    stderr.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_legacy_grader_adds_up_the_groups_that_pass() {
    let folder = subtasks(LEGACY);
    let group = |points| format!("on_reject: break\naccept_score: {points}\ngrader_flags: min");
    let top = "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample";
    folder
        .file("p/data/testdata.yaml", top)
        .file(
            "p/data/secret/testdata.yaml",
            "grader_flags: accept_if_any_accepted",
        )
        .file("p/data/secret/a/testdata.yaml", group(30))
        .file("p/data/secret/b/testdata.yaml", group(70));
    submit(&folder, "accepted/all.sh", "cat");
    submit(&folder, "partially_accepted/all.sh", "cat");
    failing(&folder, "partially_accepted/b.sh", "[01]");
    failing(&folder, "partially_accepted/none.sh", "[13]");
    assert_eq!(
        judged(&folder),
        [
            "accepted/all.sh AC 100",
            "partially_accepted/all.sh AC 100 !",
            "partially_accepted/b.sh WA 70",
            "partially_accepted/none.sh WA 0 !",
        ]
    );
}

#[test]
fn a_legacy_validator_may_give_the_scores() {
    let folder = subtasks(&format!("{LEGACY}validation: custom score\n"));
    folder
        .file(
            "p/output_validators/v.sh",
            script(r#"cat > "$3/score.txt"; exit 42"#),
        )
        .file("p/data/secret/b/testdata.yaml", "grader_flags: avg");
    submit(&folder, "accepted/a.sh", "cat");
    assert_eq!(judged(&folder), ["accepted/a.sh AC 3.5"]);
}

#[test]
fn later_groups_have_maximum_scores_and_dependencies() {
    let folder = subtasks(MODERN);
    let second = "max_score: 70\nscore_aggregation: sum\nrequire_pass: [sample, secret/a]";
    let declarations = "some: {score: [30, 65]}\nsome/3.sh: {secret/b: {score: 35}}";
    folder
        .file("p/data/secret/a/test_group.yaml", "max_score: 30")
        .file("p/data/secret/b/test_group.yaml", second)
        .file("p/submissions/submissions.yaml", declarations);
    for input in ["0", "1", "3"] {
        failing(&folder, &format!("some/{input}.sh"), input);
    }
    assert_eq!(
        judged(&folder),
        ["some/0.sh WA 30", "some/1.sh WA 0 !", "some/3.sh WA 65"]
    );
}

#[test]
fn a_multiplier_scales_a_case_but_not_a_pass_fail_group() {
    let folder = subtasks(MODERN);
    let half = script(r#"echo 0.5 > "$3/score_multiplier.txt"; exit 42"#);
    folder.file("p/output_validator/half.sh", half);
    submit(&folder, "accepted/a.sh", "cat");
    assert_eq!(judged(&folder), ["accepted/a.sh AC 50"]);
    folder.file(
        "p/data/secret/test_group.yaml",
        "score_aggregation: pass-fail",
    );
    assert_eq!(judged(&folder), ["accepted/a.sh JE 0 !"]);
}

#[test]
#[ignore = "slow"]
fn impossible_scoring_is_an_error() {
    for (metadata, settings, words) in [
        (MODERN, "score_aggregation: pass-fail", "max_score"),
        (
            MODERN,
            "max_score: 5\nrequire_pass: secret/z",
            "no group `secret/z`",
        ),
        (MODERN, "max_score: many", "`many` is not a score"),
        (LEGACY, "grader_flags: median", "`median`"),
        (LEGACY, "range: 5", "not a range"),
    ] {
        let folder = subtasks(metadata);
        submit(&folder, "accepted/a.sh", "cat");
        folder.file("p/data/secret/a/testdata.yaml", settings);
        refused(&folder, &["a/testdata.yaml", words]);
    }
}

#[test]
#[ignore = "slow"]
fn a_stray_key_of_another_version_changes_no_score() {
    for (metadata, stray) in [
        (MODERN, "on_reject: continue"),
        (MODERN, "range: 0 100"),
        (LEGACY, ""),
    ] {
        let folder = subtasks(metadata);
        folder
            .file("p/data/secret/testdata.yaml", stray)
            .file("p/data/secret/a/testdata.yaml", "max_score: 30")
            .file("p/data/secret/b/testdata.yaml", "max_score: 70");
        failing(&folder, "wrong_answer/a.sh", "3");
        assert_eq!(judged(&folder), ["wrong_answer/a.sh WA 30"], "{stray}");
        let warns = warnings(&folder).contains("another format version");
        assert_eq!(warns, stray.starts_with("range"), "{stray}");
    }
}

#[test]
fn scores_in_a_pass_fail_problem_are_named() {
    let folder = package(MODERN, &[("secret/1", "1")]);
    folder.file("p/data/secret/test_group.yaml", "max_score: 30");
    submit(&folder, "accepted/a.sh", "cat");
    assert!(warnings(&folder).contains("test_group.yaml: scoring is not applied"));
}
