//! Kattis packages with validators of their own: batch, interactive and multi-pass.

use super::kattis::{LEGACY, MODERN, package, submit};
use super::{judged, refused, script};

#[test]
fn every_legacy_output_validator_must_accept() {
    let metadata = format!("{LEGACY}validation: custom\nvalidator_flags: 3\n");
    let folder = package(&metadata, &[("secret/1", "0")]);
    let validator = |test: &str| script(&format!("read n; [ $n {test} ] && exit 42; exit 43"));
    folder
        .file("p/data/secret/testdata.yaml", "output_validator_flags: 5")
        .file("p/output_validators/above.sh", validator("-gt $4"))
        .file("p/output_validators/below.sh", validator("-lt $5"));
    submit(&folder, "accepted/4.sh", "echo 4");
    submit(&folder, "wrong_answer/3.sh", "echo 3");
    submit(&folder, "wrong_answer/5.sh", "echo 5");
    assert_eq!(
        judged(&folder),
        [
            "accepted/4.sh AC",
            "wrong_answer/3.sh WA",
            "wrong_answer/5.sh WA"
        ]
    );
}

#[test]
fn a_validator_is_built_by_its_script_and_its_message_can_be_declared() {
    let folder = package(MODERN, &[("secret/1", "0")]);
    let run = r#"cat "$(dirname "$0")/words" > "$3/judgemessage.txt"; exit 43"#;
    let declarations = "'*/a.sh': {message: too low}\n'*/b.sh': {message: too high}";
    folder
        .file(
            "p/output_validator/build",
            script("echo far too low > words"),
        )
        .file("p/output_validator/run", script(run))
        .file("p/submissions/submissions.yaml", declarations);
    submit(&folder, "wrong_answer/a.sh", "cat");
    submit(&folder, "wrong_answer/b.sh", "cat");
    assert_eq!(
        judged(&folder),
        ["wrong_answer/a.sh WA", "wrong_answer/b.sh WA !"]
    );
    assert!(!folder.path("p/output_validator/words").exists());
}

#[test]
fn an_input_validator_gets_its_own_arguments() {
    let folder = package(MODERN, &[("secret/small/1", "5"), ("secret/wide/1", "50")]);
    let bounded = "read n; [ $n -le $1 ] && exit 42; echo $n is over $1 >&2; exit 43";
    let arguments = |most| format!("input_validator_args: {{bound: ['{most}']}}");
    folder
        .file("p/input_validators/bound.sh", script(bounded))
        .file(
            "p/input_validators/bare.sh",
            script("[ $# = 0 ] && exit 42"),
        )
        .file("p/data/secret/test_group.yaml", arguments(9));
    submit(&folder, "accepted/a.sh", "cat");
    refused(&folder, &["secret/wide/1", "50 is over 9"]);
    folder.file("p/data/secret/wide/test_group.yaml", arguments(99));
    assert_eq!(judged(&folder), ["accepted/a.sh AC"]);
}

#[test]
fn an_interactive_problem_needs_no_answers() {
    let folder = package(&format!("{MODERN}type: interactive"), &[]);
    let doubling = r#"read n < "$1"; echo $n; read m; [ "$m" = $((2 * n)) ] && exit 42; exit 43"#;
    folder
        .file("p/data/secret/1.in", "21\n")
        .file("p/data/sample/1.interaction", "<1\n>2\n")
        .file("p/output_validator/talk.sh", script(doubling));
    submit(&folder, "accepted/a.sh", "read n; echo $((n + n))");
    submit(&folder, "wrong_answer/b.sh", "read n; echo $n");
    assert_eq!(
        judged(&folder),
        ["accepted/a.sh AC", "wrong_answer/b.sh WA"]
    );
}

#[test]
fn a_multi_pass_problem_runs_again_on_the_next_input() {
    let countdown = r#"read n < "$1"; read m; [ "$m" = $n ] || exit 43
[ $n = 1 ] || echo $((n - 1)) > "$3/nextpass.in"; exit 42"#;
    let metadata = |passes| {
        let limits = format!("limits: {{time_limit: 20, validation_passes: {passes}}}");
        format!("problem_format_version: 2025-09\ntype: [multi-pass]\n{limits}")
    };
    let folder = package(&metadata(3), &[("secret/1", "3")]);
    folder.file("p/output_validator/passes.sh", script(countdown));
    submit(&folder, "accepted/a.sh", "cat");
    submit(&folder, "wrong_answer/b.sh", "echo 3");
    assert_eq!(
        judged(&folder),
        ["accepted/a.sh AC", "wrong_answer/b.sh WA"]
    );
    folder.file("p/problem.yaml", metadata(2));
    assert_eq!(judged(&folder)[0], "accepted/a.sh JE !");
}
