//! The plain checks.

use std::collections::HashSet;

use predicates::str::contains;
use serde_json::Value;

use super::{audit, kinds};
use crate::support::{ECHO, Workspace};

/// Each case's answer is its input.
fn problem(cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.file("solutions/echo.sh", ECHO);
    for (name, text) in cases {
        workspace.case(name, text, text);
    }
    workspace
}

#[test]
fn sound_cases_pass_and_a_solution_without_mutants_is_named() {
    let workspace = problem(&[("1", "1\n"), ("2", "2\n")]);
    let run = workspace.judge(&["audit"]).assert();
    run.success().stdout(contains("echo.sh was not mutated"));
}

#[test]
fn a_problem_with_no_passing_solution_cannot_be_audited() {
    let workspace = problem(&[]);
    let run = workspace.case("1", "1\n", "2\n").judge(&["audit"]).assert();
    run.code(2).stderr(contains("no accepted solution"));
}

#[test]
#[ignore = "slow"]
fn one_answer_and_repeated_inputs_are_found() {
    let workspace = problem(&[("a", "7\n"), ("b", "7 \r\n\r\n")]);
    let found = audit(&workspace, &[]);
    assert_eq!(kinds(&found), ["duplicate-cases", "one-answer"]);
    assert_eq!(
        found["findings"][1]["message"],
        "all 2 cases have the answer 7"
    );
    workspace.judge(&["audit"]).assert().code(1);
}

#[test]
fn a_scored_group_needs_two_answers_and_may_repeat_another_groups_case() {
    let workspace = problem(&[
        ("small/1", "1\n"),
        ("small/2", " 1\n"),
        ("large/1", "1\n"),
        ("large/2", "2\n"),
    ]);
    let settings =
        "compare.mode = 'tokens'\n[groups.small]\npoints = 30\n[groups.large]\npoints = 70";
    let found = audit(workspace.file("cases/problem.toml", settings), &[]);
    assert_eq!(kinds(&found), ["one-answer"]);
    assert!(
        found["findings"][0]["message"]
            .to_string()
            .contains("group small")
    );
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_checker_is_blamed_for_what_it_lets_through_and_not_for_many_right_answers() {
    let read = "import sys\nout, ans = (open(f).read().split() for f in sys.argv[2:4])\n";
    for (rule, blamed_for) in [
        ("sys.exit(out != ans)", ""),
        (
            "sys.exit(out[:1] != ans[:1] or sorted(out) != sorted(ans))",
            "",
        ),
        (
            "sys.exit(any(a != b for a, b in zip(out, ans)))",
            "an empty output; an output without its last token",
        ),
        ("sys.exit(sorted(out) != sorted(ans))", "shuffled"),
        (
            "sys.exit(not out or out[0] != str(len(out) - 1))",
            "another case's output",
        ),
        (
            "sys.exit(int(out[0]) < 0 or out != ans)",
            "fails on an empty output",
        ),
    ] {
        let workspace = problem(&[
            ("1", "3\n4 5 6\n"),
            ("2", "2\n8 9\n"),
            ("3", "4\n1 7 2 9\n"),
        ]);
        let found = audit(
            workspace.file("cases/tools/checker.py", format!("{read}{rule}")),
            &[],
        );
        match blamed_for {
            "" => assert_eq!(kinds(&found), [""; 0], "{rule}"),
            _ => assert!(
                found["findings"].to_string().contains(blamed_for),
                "{rule}: {found}"
            ),
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_generator_that_reads_the_clock_is_random() {
    let workspace = problem(&[("1", "1\n")]);
    let settings = "reference = 'echo.sh'\n[generate]\nnow = 'clock'\nfixed = 'steady 5'";
    workspace
        .file("cases/problem.toml", settings)
        .file("cases/tools/clock.sh", "#!/bin/sh\ndate +%s\n")
        .file("cases/tools/steady.sh", "#!/bin/sh\necho \"$1\"\n");
    let found = audit(&workspace, &[]);
    assert_eq!(kinds(&found), ["random-generator"]);
    assert!(
        found["findings"][0]["message"]
            .to_string()
            .contains("clock.sh")
    );
}

const NUMBERS: &str = "input = 'N\\nA_1 ... A_N'\nconstraints = '1 <= N <= 20000\\n0 <= A_i <= 9'";

#[test]
#[ignore = "slow"]
fn saving_reaches_every_bound_and_keeps_the_settings() {
    let workspace = problem(&[("1", "2\n3 4\n"), ("2", "1\n5\n")]);
    let settings = format!("# mine\n{}", NUMBERS.replace('\'', "\""));
    let found = audit(workspace.file("cases/problem.toml", &settings), &["--save"]);
    let bound = "bound-not-reached";
    assert_eq!(kinds(&found), [bound, bound, bound, "no-large-case"]);
    let saved = workspace.read("cases/problem.toml");
    assert!(
        saved.contains(&settings) && saved.contains("[generate]"),
        "{saved}"
    );
    workspace.judge(&[]).assert().success();
    let again = audit(&workspace, &["--save"]);
    assert_eq!(
        (kinds(&again).len(), &again["saved"]),
        (0, &serde_json::json!([]))
    );
}

#[test]
#[ignore = "slow"]
fn an_answer_on_which_accepted_solutions_differ_is_shown_and_never_saved() {
    let workspace = problem(&[("1", "3\n"), ("2", "4\n")]);
    workspace
        .file(
            "cases/problem.toml",
            "input = 'N'\nconstraints = '1 <= N <= 9'",
        )
        .file("solutions/nines.sh", "#!/bin/sh\ntr 9 0\n");
    let found = audit(&workspace, &["--save"]);
    assert_eq!(found["findings"][0]["kind"], "accepted-disagree");
    assert_eq!(found["findings"][0]["input"], "9\n");
    let saved = found["saved"].as_array().unwrap().iter();
    let read = |name: &Value| workspace.read(&format!("cases/{}.in", name.as_str().unwrap()));
    let mut inputs: Vec<_> = saved.map(read).collect();
    inputs.sort();
    assert_eq!(inputs.concat(), "1\n2\n5\n6\n7\n8\n");
    workspace.judge(&["audit"]).assert().code(1);
}

#[test]
#[ignore = "slow"]
fn few_cases_are_filled_up_with_numbers_of_many_magnitudes() {
    let workspace = problem(&[("1", "3\n"), ("2", "4\n")]);
    let settings = "input = 'N'\nconstraints = '1 <= N <= 10^18'";
    let found = audit(workspace.file("cases/problem.toml", settings), &["--save"]);
    assert_eq!(found["saved"].as_array().unwrap().len(), 38);
    let length = |number| workspace.read(&format!("cases/audit/{number}.in")).len();
    let lengths: HashSet<_> = (1..=38).map(length).collect();
    assert!(lengths.len() >= 12, "{lengths:?}");
    let again = audit(&workspace, &["--save"]);
    assert_eq!(
        (kinds(&again).len(), &again["saved"]),
        (0, &serde_json::json!([]))
    );
}

#[test]
#[ignore = "slow"]
fn nothing_is_saved_while_a_rule_is_unchecked() {
    let workspace = problem(&[("1", "3\n"), ("2", "5\n")]);
    workspace.file(
        "cases/problem.toml",
        "input = 'N'\nconstraints = \"1 <= N <= 9\\n? N is prime\"",
    );
    let run = workspace.judge(&["audit", "--save"]).assert();
    run.code(2).stderr(contains("N is prime"));
    assert!(!workspace.path("cases/audit").exists());
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_slow_solution_is_timed_past_the_limit_and_a_languages_factor_counts() {
    let spin = |seconds: f64| {
        format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(input())\n")
    };
    let workspace = problem(&[("1", "1\n"), ("2", "2\n")]);
    workspace
        .file("cases/problem.toml", "time_limit = '500ms'")
        .file("judge.toml", "[languages.python]\ntime_factor = 2")
        .file("solutions/time_limit_exceeded/slow.py", spin(1.1));
    let found = audit(&workspace, &[]);
    assert_eq!(kinds(&found), ["thin-margin"]);
    assert_eq!(found["timing"]["fastest_too_slow"]["was_stopped"], false);
    workspace.file("solutions/time_limit_exceeded/slow.py", spin(5.0));
    let found = audit(&workspace, &[]);
    assert_eq!(found["timing"]["fastest_too_slow"]["was_stopped"], true);
    assert_eq!(kinds(&found), [""; 0]);
    let allowed = workspace
        .file("solutions/a.py", spin(0.6))
        .solution(&["a.py"]);
    assert_eq!(allowed["verdict"], "AC");
}
