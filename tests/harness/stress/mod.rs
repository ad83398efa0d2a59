//! `judge stress`, through the real binary.

mod agreement;
mod described;
mod planted;
#[cfg(target_os = "linux")]
mod resident;
mod rounds;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{ECHO, Workspace};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::{Value, json};

/// Prints one number, which is 7 or more only for some seeds.
const GENERATOR: &str = "#!/bin/sh\necho $(( $1 % 5 * $1 + 1 ))\n";
const WRONG_FROM_7: &str = "#!/bin/sh\nread n\nif [ $n -lt 7 ]; then echo $n; else echo no; fi\n";
const LOOSE: [&str; 6] = ["stress", "mine", "--against", "brute", "--generator", "gen"];

fn loose(solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("mine", solution)
        .file("brute", ECHO)
        .file("gen", GENERATOR);
    workspace
}

fn with<'a>(more: &[&'a str]) -> Vec<&'a str> {
    [&LOOSE, more].concat()
}

fn problem(solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/mine", solution)
        .file("solutions/brute", ECHO)
        .file("cases/tools/generator", GENERATOR);
    workspace
}

#[test]
#[ignore = "slow"]
fn loose_files_are_stressed_and_the_original_is_kept_without_a_validator() {
    let workspace = loose(WRONG_FROM_7);
    let report = workspace.report(&LOOSE);
    let found = &report["found"];
    assert_eq!((&report["schema"], &report["runs"]), (&json!(1), &json!(3)));
    let fields = ["verdict", "input", "expected", "output", "original"].map(|name| &found[name]);
    assert_eq!(fields, ["WA", "7\n", "7\n", "no\n", "10\n"]);
    assert_eq!(
        (&found["seed"], &found["validated"]),
        (&json!(3), &json!(false))
    );
    let assert = workspace.judge(&LOOSE).assert().code(1);
    assert
        .stdout(contains("input  7\n"))
        .stdout(contains("validity was not checked"));
}

#[test]
fn a_sound_solution_exits_with_0() {
    let output = loose(ECHO)
        .judge(&with(&["--runs", "5", "--format", "json"]))
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&report["runs"], &report["found"]),
        (&json!(5), &Value::Null)
    );
}

#[test]
#[ignore = "slow"]
fn any_number_of_jobs_finds_the_same() {
    let workspace = loose(WRONG_FROM_7);
    let [one, many] = ["1", "4"].map(|jobs| workspace.report(&with(&["--seed", "5", "-j", jobs])));
    assert_eq!(
        (&one["runs"], &one["found"]),
        (&many["runs"], &many["found"])
    );
    assert_eq!(one["found"]["seed"], 6);
}

#[test]
#[ignore = "slow"]
fn a_failing_generator_or_reference_is_blamed_and_not_the_solution() {
    for (file, words) in [
        (
            "gen",
            "the generator, called with `1 1`, exited with code 3",
        ),
        ("brute", "the reference got RE: exited with code 3"),
    ] {
        let workspace = loose(ECHO);
        workspace.file(file, "#!/bin/sh\nexit 3\n");
        workspace
            .judge(&LOOSE)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(words));
    }
}

#[test]
fn what_is_missing_is_named() {
    let workspace = loose(ECHO);
    workspace
        .judge(&LOOSE[..2])
        .assert()
        .code(2)
        .stderr(contains("--against"));
    workspace
        .judge(&LOOSE[..4])
        .assert()
        .code(2)
        .stderr(contains("--generator"));
}

#[test]
#[ignore = "slow"]
fn a_saved_finding_is_valid_and_fails_the_next_run() {
    let workspace = problem(WRONG_FROM_7);
    workspace
        .file(
            "cases/tools/validator",
            "#!/bin/sh\nread n\nexit $(( n % 2 ))\n",
        )
        .case("stress/1", "2\n", "2\n");
    let report = workspace.report(&["stress", "mine", "--save", "--seed", "2"]);
    assert_eq!(report["found"]["saved"], json!(["cases/stress/2.in"]));
    let files = ["1.in", "2.in", "2.out"].map(|it| workspace.read(&format!("cases/stress/{it}")));
    assert_eq!(files, ["2\n", "8\n", "8\n"]);
    assert_eq!(workspace.solution(&["mine"])["verdict"], "WA");
}

#[test]
#[ignore = "slow"]
fn a_finding_is_saved_once() {
    let workspace = problem(WRONG_FROM_7);
    let save = ["stress", "mine", "--save"];
    let saved = json!(["cases/stress/1.in"]);
    assert_eq!(workspace.report(&save)["found"]["saved"], saved);
    let assert = workspace.judge(&save).assert().code(1);
    assert.stdout(contains("already, as the case stress/1"));
    assert!(!workspace.path("cases/stress/2.in").exists());
}

#[test]
#[ignore = "slow"]
fn with_nothing_to_validate_it_only_the_original_is_saved() {
    let workspace = problem(WRONG_FROM_7);
    let assert = workspace.judge(&["stress", "mine", "--save"]).assert();
    assert
        .stdout(contains("input  7\n"))
        .stdout(contains("stress/1.in (the original)"));
    assert_eq!(workspace.read("cases/stress/1.in"), "10\n");
}

#[test]
#[ignore = "slow"]
fn a_finding_costs_points_only_in_a_scored_group() {
    let saving = |flags: &[&str]| {
        let workspace = problem(WRONG_FROM_7);
        workspace
            .file("cases/problem.toml", "[groups.all]\npoints = 100")
            .case("all/1", "1\n", "1\n");
        let assert = workspace
            .judge(&["stress", "mine", "--save"])
            .args(flags)
            .assert();
        (
            assert.code(1),
            workspace.solution(&["mine"])["score"].as_f64(),
        )
    };
    let (assert, score) = saving(&[]);
    assert.stderr(contains("the group `stress` has no points"));
    assert_eq!(score, Some(100.0));
    let (assert, score) = saving(&["--group", "all"]);
    assert.stderr(contains("no points").not());
    assert_eq!(score, Some(0.0));
}

#[test]
fn what_the_generator_and_the_reference_print_is_cleaned_like_a_file() {
    let workspace = loose("#!/bin/sh\nread n\n[ $n = 5 ] && echo $n\n");
    let printer = "#!/bin/sh\nprintf '\\357\\273\\2775\\r\\n'\n";
    workspace.file("gen", printer).file("brute", printer);
    workspace.judge(&with(&["--runs", "1"])).assert().success();
}

#[test]
#[ignore = "slow"]
fn a_generator_that_ignores_its_seed_is_pointed_out() {
    let workspace = loose(ECHO);
    workspace.file("gen", "#!/bin/sh\necho 1\n");
    let assert = workspace.judge(&with(&["--runs", "21"])).assert().success();
    assert
        .stdout(contains("sizes up to 1,000)"))
        .stderr(contains("every round had the same input"));
}

#[test]
fn a_search_with_no_valid_input_is_an_error() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/mine", ECHO)
        .file("solutions/brute", ECHO)
        .file("cases/problem.toml", "signature = 'same(n: int) -> int'")
        .file("cases/tools/validator", "#!/bin/sh\necho never\nexit 3\n");
    let assert = workspace.judge(&["stress", "mine", "--runs", "4"]).assert();
    assert
        .code(2)
        .stderr(contains("rejected 4 of 4 inputs, first: never"));
}

#[test]
#[ignore = "slow"]
fn a_broken_validator_does_not_hide_failures() {
    let workspace = loose(WRONG_FROM_7);
    let arguments = with(&["--runs=8", "--validator=check"]);
    workspace.file("check", "#!/bin/sh\necho typo\nexit 1\n");
    let assert = workspace.judge(&arguments).assert().code(2);
    assert
        .stdout("")
        .stderr(contains("accepts none of its inputs").and(contains("typo")));

    workspace.file("check", "#!/bin/sh\nread n\necho large\n[ $n -lt 7 ]\n");
    let assert = workspace.judge(&arguments).assert().success();
    assert.stderr(contains("5 of 8 rounds failed").and(contains("large")));
}

#[test]
#[ignore = "slow"]
fn a_generator_that_seldom_changes_is_pointed_out() {
    let workspace = loose(ECHO);
    workspace.file("gen", "#!/bin/sh\necho $(( $1 / 100 ))\n");
    let assert = workspace.judge(&with(&["--runs=400"])).assert().success();
    assert.stderr(contains("400 rounds had only 5 different inputs"));
}

#[test]
#[ignore = "slow"]
fn a_generator_may_take_its_seed_from_the_address_of_its_stack() {
    let generator = "fn main() { let here = 0; println!(\"{:p}\", &here); }";
    let workspace = loose(ECHO);
    workspace.file("gen.rs", generator);
    let arguments = [&LOOSE[..5], &["gen.rs", "--runs=400"]].concat();
    let assert = workspace.judge(&arguments).assert().success();
    assert.stderr(contains("different inputs").not());
}

#[test]
fn a_failure_that_does_not_come_again_is_pointed_out() {
    let workspace = loose(ECHO);
    let mark = workspace.path("mark");
    let once = format!(
        "#!/bin/sh\n[ -e \"{0}\" ] && exec cat\n: >\"{0}\"\n",
        mark.display()
    );
    workspace.file("mine", once);
    let mut judge = workspace.judge(&with(&["--sandbox=off", "--jobs=1"]));
    judge
        .assert()
        .code(1)
        .stderr(contains("passed when it was run again"));
}

#[test]
#[ignore = "slow"]
fn a_checker_decides() {
    let workspace = problem("#!/bin/sh\nread n\necho $(( n + 1 ))\n");
    let checker = "#!/bin/sh\nread n < \"$2\"\n[ $n -lt 9 ] || { echo too big >&2; exit 1; }\n";
    workspace.file("cases/tools/checker", checker);
    let found = &workspace.report(&["stress", "mine"])["found"];
    assert_eq!([&found["input"], &found["message"]], ["8\n", "too big"]);
}

#[test]
fn an_interactor_needs_no_reference_and_takes_none() {
    let workspace = Workspace::new();
    let interactor = "#!/bin/sh\nread n < \"$1\"\necho $n\nread back\n[ \"$back\" = $n ]\n";
    workspace
        .file("solutions/mine", WRONG_FROM_7)
        .file("solutions/crash", "#!/bin/sh\nexit 1\n")
        .file("cases/tools/generator", GENERATOR)
        .file("cases/tools/interactor", interactor);
    let found = &workspace.report(&["stress", "mine"])["found"];
    assert_eq!([&found["verdict"], &found["input"]], ["WA", "7\n"]);
}

#[test]
#[ignore = "slow"]
fn a_crash_shrinks_to_the_same_crash() {
    let solution = "#!/bin/sh\nread n\n[ $n -lt 20 ] || exit 4\n[ $n -gt 9 ] || exit 5\necho $n\n";
    let found = &loose(solution).report(&with(&["--seed", "9"]))["found"];
    assert_eq!(
        [&found["input"], &found["message"]],
        ["20\n", "exited with code 4"]
    );
}

#[test]
#[ignore = "slow"]
fn a_solution_that_is_too_slow_is_found() {
    let solution = "#!/bin/sh\nread n\n[ $n -lt 10 ] || sleep 5\necho $n\n";
    let found = &loose(solution).report(&with(&["--time-limit", "100ms"]))["found"];
    assert_eq!([&found["verdict"], &found["input"]], ["TLE", "10\n"]);
}

#[test]
#[ignore = "slow"]
fn ctrl_c_gives_the_best_so_far() {
    // Only shrinking comes to the input 1, on which the solution says so, and waits.
    let workspace =
        loose("#!/bin/sh\nread n\n[ $n != 1 ] || { echo > \"$SIGN\"; sleep 20; }\necho no\n");
    let sign = workspace.path("sign");
    let solution = workspace
        .read("mine")
        .replace("$SIGN", sign.to_str().unwrap());
    workspace.file("mine", solution);
    let flags = [
        "-j",
        "1",
        "--sandbox",
        "off",
        "--time-limit",
        "30s",
        "--shrink-for",
        "5m",
    ];
    let mut judge = workspace.process(&with(&flags));
    let mut judge = judge
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !sign.exists() && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let pid = rustix::process::Pid::from_child(&judge);
    rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
    let lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    let lines: Vec<_> = lines.map(Result::unwrap).collect();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert!(
        lines.iter().any(|line| line.ends_with("input  2")),
        "{lines:?}"
    );
    assert!(lines.iter().any(|line| line.contains("cut short")));
}

#[test]
#[ignore = "slow"]
fn greed_loses_on_four_small_piles_from_any_seed() {
    let target = "stone-game/wrong_answer/greedy.rs";
    for seed in (1..=10).map(|seed| (seed * 1000).to_string()) {
        let arguments = [
            "-C",
            env!("CARGO_MANIFEST_DIR"),
            "stress",
            target,
            "--seed",
            &seed,
        ];
        let report = Workspace::new().report(&[&arguments[..], &FIXED_BUDGET].concat());
        let numbers = numbers(&report["found"]["input"]);
        assert!(numbers.len() == 5 && numbers[0] == 4, "{numbers:?}");
        assert!(numbers.iter().all(|pile| (1..=5).contains(pile)));
        assert_eq!(numbers[1..].iter().sum::<i64>() % 2, 1);
    }
}

/// Bounds that do not depend on the machine's speed.
const FIXED_BUDGET: [&str; 4] = ["--runs", "5000", "--shrink-for", "5m"];

fn numbers(text: &Value) -> Vec<i64> {
    let words = text.as_str().expect("a finding").split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}
