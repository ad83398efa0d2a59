//! A problem's own checkers, interactors, validators and generators.

use crate::support::{ECHO, Workspace};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

/// One case, whose input is 5 and whose answer is 6.
fn problem(tool: &str, body: &str, solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("1", "5\n", "6\n")
        .file(&format!("cases/tools/{tool}.sh"), script(body))
        .file("solutions/a", script(solution));
    workspace
}

/// The verdict of the first case, and its message.
fn verdict_and_message(workspace: &Workspace, arguments: &[&str]) -> (String, String) {
    let case = workspace.solution(arguments)["cases"][0].take();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    (text(&case["verdict"]), text(&case["message"]))
}

#[track_caller]
fn assert_first_verdict(workspace: &Workspace, arguments: &[&str], verdict: &str, words: &str) {
    let (found, message) = verdict_and_message(workspace, arguments);
    assert!(
        found == verdict && message.contains(words),
        "{found}: {message}"
    );
}

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let checker = r#"echo "saw" $(cat "$1" "$2" "$3") >&2; [ $(cat "$2") -gt $(cat "$1") ]"#;
    assert_first_verdict(
        &problem("checker", checker, "echo 9"),
        &[],
        "AC",
        "saw 5 9 6",
    );
    let wrong = problem("checker", checker, "echo 2");
    wrong
        .judge(&[])
        .assert()
        .code(1)
        .stdout(contains("WA").and(contains("saw 5 2 6")));
}

#[test]
#[ignore = "slow"]
fn a_kattis_checker_gets_the_output_on_its_input() {
    let checker = r#"read got; echo "saw" $(cat "$1" "$2") $got > "$3judgemessage.txt"; exit $((got == 9 ? 42 : got))"#;
    for (output, verdict, words) in [
        (9, "AC", "saw 5 6 9"),
        (43, "WA", "saw 5 6 43"),
        (0, "JE", "not 42 or 43"),
    ] {
        let workspace = problem("checker", checker, &format!("echo {output}"));
        assert_first_verdict(&workspace, &["--protocol", "kattis"], verdict, words);
    }
}

#[test]
fn a_second_pass_in_a_problem_of_one_pass_gives_je() {
    let workspace = problem("checker", r#"echo 2 > "$3nextpass.in"; exit 42"#, "echo 6");
    assert_first_verdict(&workspace, &["--protocol", "kattis"], "JE", "more passes");
}

#[test]
#[ignore = "slow"]
fn a_checker_that_fails_gives_je_and_exit_2() {
    for (checker, words) in [
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo FAIL no jury >&2; exit 3", "no jury"),
        ("exit 99", "99"),
    ] {
        let workspace = problem("checker", checker, "echo 6");
        assert_first_verdict(&workspace, &[], "JE", words);
        workspace.judge(&[]).assert().code(2);
    }
}

#[test]
#[needs("python3")]
fn a_checkers_uncaught_exception_does_not_pass_for_wa() {
    let workspace = Workspace::new();
    workspace
        .case("1", "5", "5")
        .file("solutions/a", ECHO)
        .file("check.py", "print(1 / 0)");
    assert_first_verdict(
        &workspace,
        &["--checker", "check.py"],
        "JE",
        "ZeroDivisionError",
    );
}

#[test]
fn a_checker_may_write_a_megabyte_to_stderr() {
    let checker = "head -c 1000000 /dev/zero | tr '\\0' x >&2; printf '\\nok fine' >&2";
    assert_eq!(
        verdict_and_message(&problem("checker", checker, "echo 6"), &[]),
        ("AC".into(), "ok fine".into())
    );
}

#[test]
fn a_checker_that_does_not_compile_is_an_error() {
    let workspace = Workspace::new();
    workspace
        .case("1", "5", "5")
        .file("solutions/a", ECHO)
        .file("cases/tools/checker.rs", "fn main() { nope }");
    workspace
        .judge(&[])
        .assert()
        .code(2)
        .stderr(contains("checker.rs").and(contains("does not compile")));
}

#[test]
#[ignore = "slow"]
fn a_tool_that_hangs_gives_je() {
    assert_first_verdict(&problem("checker", "sleep 60", "echo 6"), &[], "JE", "idle");
    let interactive = problem("interactor", "sleep 60", "read question");
    assert_first_verdict(&interactive, &["--time-limit", "200ms"], "JE", "idle");
}

/// Asks the input, wants the answer, and says -1 to any other reply.
const INTERACTOR: &str = r#"cat "$1"; read reply
[ "$reply" = "$(cat "$3")" ] && exit 0
echo -1; echo "wrong answer got '$reply'" >&2; exit 1"#;

#[test]
fn an_interaction_is_judged_and_its_transcript_shown() {
    assert_first_verdict(
        &problem("interactor", INTERACTOR, "read n; echo $((n + 1))"),
        &[],
        "AC",
        "",
    );
    let wrong = problem("interactor", INTERACTOR, "read n; echo $n");
    assert_eq!(
        wrong.solution(&[])["cases"][0]["detail"]["transcript"],
        "< 5\n> 5\n< -1\n"
    );
    wrong
        .judge(&[])
        .assert()
        .code(1)
        .stdout(contains("got '5'").and(contains("< -1")));
}

#[test]
fn an_interaction_shows_no_output_of_an_earlier_run() {
    let workspace = Workspace::new();
    for problem in ["plain", "talks"] {
        workspace
            .case(&format!("{problem}/1"), "1\n", "1\n")
            .file(&format!("solutions/{problem}/a"), script("echo 1"));
    }
    workspace
        .file("cases/talks/problem.toml", "protocol = 'kattis'")
        .file("cases/talks/tools/interactor", script("exit 43"));
    let report = workspace.report(&["--fresh", "-j1"]);
    let case = &report["problems"][1]["solutions"][0]["cases"][0];
    assert_eq!([&case["verdict"], &case["detail"]["output"]], ["WA", ""]);
}

#[test]
fn a_checker_judges_what_the_interactor_wrote_down() {
    let workspace = problem(
        "interactor",
        r#"read reply; echo "noted $reply" > "$2""#,
        "echo 8",
    );
    workspace.file("cases/tools/checker.sh", script(r#"cat "$2" >&2; exit 1"#));
    assert_first_verdict(&workspace, &[], "WA", "noted 8");
}

/// Solutions whose verdict rests on who failed first.
const RACES: [(&str, &str); 5] = [
    (
        "echo 0; i=0; while [ $i -lt 200000 ]; do echo more; i=$((i + 1)); done",
        "WA",
    ),
    ("read n; echo 0; read reply; kill -SEGV $$", "WA"),
    ("read n; echo 0; read reply; read end || exit 1", "WA"),
    ("read n; kill -SEGV $$", "RE"),
    ("read n; echo 6; exit 1", "RE"),
];

fn assert_races_have_one_outcome(rounds: usize) {
    for (solution, verdict) in RACES {
        let workspace = problem("interactor", INTERACTOR, solution);
        for round in 2..=rounds {
            workspace.case(&round.to_string(), "5\n", "6\n");
        }
        let result = workspace.solution(&["--fresh", "--time-limit", "30s", "-j", "8"]);
        let verdicts: Vec<_> = result["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| &case["verdict"])
            .collect();
        assert_eq!(verdicts, vec![verdict; rounds], "{solution}");
    }
}

#[test]
#[ignore = "slow"]
fn the_side_that_failed_first_decides() {
    assert_races_have_one_outcome(1);
}

#[test]
#[ignore = "slow"]
fn races_come_out_the_same_200_times() {
    assert_races_have_one_outcome(200);
}

#[test]
#[ignore = "slow"]
fn a_deadlock_is_tle_with_a_hint_about_flushing() {
    let workspace = problem("interactor", INTERACTOR, "read n; read more");
    assert_first_verdict(&workspace, &["--time-limit", "200ms"], "TLE", "flush");
}

#[test]
#[ignore = "slow"]
fn a_solution_that_sends_100000_queries_and_reads_nothing_gets_a_verdict() {
    let workspace = problem(
        "interactor",
        "cat; exit 1",
        "yes 'query 123456' | head -n 100000",
    );
    assert_first_verdict(
        &workspace,
        &["--time-limit", "1s"],
        "TLE",
        "read every reply",
    );
}

#[test]
fn an_invalid_case_stops_the_run_before_any_solution_is_blamed() {
    let workspace = problem(
        "validator",
        r#"read n; [ $n -le 5 ] || { echo "$n is too big" >&2; exit 3; }"#,
        "echo 6",
    );
    workspace.judge(&[]).assert().success();
    workspace.case("big/2", "77\n", "78\n");
    let message = contains("big/2").and(contains("77 is too big"));
    workspace
        .judge(&[])
        .assert()
        .code(2)
        .stdout("")
        .stderr(message);
}

fn generated(generator: &str, reference: &str) -> Workspace {
    let workspace = problem("generator", generator, reference);
    workspace.file(
        "cases/problem.toml",
        "reference = 'a'\n[generate]\n'made/big' = 'generator 40 \"1 1\"'\n",
    );
    workspace
}

#[test]
fn generated_cases_are_answered_by_the_reference_and_stay_out_of_the_workspace() {
    let workspace = generated("echo $(($1 + ${#2}))", "read n; echo $((n + 1))");
    workspace.file("solutions/b", script("echo 6"));
    let case = workspace.solution(&["solutions/b", "--case", "made"])["cases"][0].take();
    assert_eq!(
        (&case["name"], &case["verdict"]),
        (&"made/big".into(), &"WA".into())
    );
    assert_eq!(
        (&case["detail"]["input"], &case["detail"]["expected"]),
        (&"43\n".into(), &"44\n".into())
    );
    assert!(!workspace.path("cases/made").exists());
}

#[test]
fn a_failing_generator_or_reference_is_an_error() {
    let message = |words| contains("made/big").and(contains(words));
    generated("echo no seed >&2; exit 1", "echo 6")
        .judge(&[])
        .assert()
        .code(2)
        .stderr(message("no seed"));
    generated("echo 1", "exit 4")
        .judge(&[])
        .assert()
        .code(2)
        .stderr(message("reference solution got RE"));
}
