//! Every command judges in the same way: `run` and `stress` get the same inputs, and must agree.

use predicates::str::contains;

use crate::support::{ECHO, Workspace};

const INPUTS: [&str; 3] = ["1", "2", "3"];
/// The round with the seed N has the input of the stored case N.
const SEED: &str = "#!/bin/sh\necho $1\n";

/// A program that reads `n`, then runs `body`.
fn script(body: &str) -> String {
    format!("#!/bin/sh\nread n\n{body}\n")
}

/// A workspace whose answers are its inputs, with `mine` to be judged against `good`.
fn workspace(mine: &str, good: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/mine", mine)
        .file("solutions/good", good)
        .file("gen", SEED);
    for input in INPUTS {
        workspace.case(input, format!("{input}\n"), format!("{input}\n"));
    }
    workspace
}

/// The same as a Kattis package, with `settings` as its `problem.yaml`.
fn package(mine: &str, settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("p/problem.yaml", settings)
        .file("p/submissions/accepted/good.sh", ECHO)
        .file("p/submissions/wrong_answer/mine.sh", mine)
        .file("gen", SEED);
    for name in INPUTS
        .map(|input| [format!("{input}.in"), format!("{input}.ans")])
        .as_flattened()
    {
        workspace.file(
            &format!("p/data/secret/{name}"),
            format!("{}\n", &name[..1]),
        );
    }
    workspace
}

const IN_PACKAGE: &str = "p/submissions/wrong_answer/mine.sh";

fn assert_both_give(workspace: &Workspace, solution: &str, expected: [&str; 3]) {
    let cases = workspace.solution(&[solution])["cases"].take();
    assert_eq!(
        [0, 1, 2].map(|index| &cases[index]["verdict"]),
        expected,
        "run"
    );
    let stressed = INPUTS.map(|seed| {
        let one_round = ["--seed", seed, "--runs", "1", "--shrink-for", "1ms"];
        let report = workspace
            .report(&[&["stress", solution, "--generator", "gen"][..], &one_round].concat());
        report["found"]["verdict"]
            .as_str()
            .unwrap_or("AC")
            .to_owned()
    });
    assert_eq!(stressed, expected, "stress");
}

#[test]
#[ignore = "slow"]
fn under_a_checker() {
    let workspace = workspace(&script("echo $((n * n))"), ECHO);
    let at_most_4 = "#!/bin/sh\nread n < \"$2\"\n[ $n -le 4 ]\n";
    workspace.file("cases/tools/checker", at_most_4);
    assert_both_give(&workspace, "solutions/mine", ["AC", "AC", "WA"]);
}

/// Gives 100, 50 and 0 percent for the outputs 1, 2 and 3.
const PARTIAL_CREDIT: &str = "#!/bin/sh\nread n < \"$2\"\npercent=$((150 - 50 * n))\n\
    echo \"partially correct ($percent)\" >&2\nexit $((50 + percent))\n";

#[test]
#[ignore = "slow"]
fn partial_credit_is_wrong_in_a_problem_without_scores() {
    let workspace = workspace(ECHO, ECHO);
    workspace.file("cases/tools/checker", PARTIAL_CREDIT);
    assert_both_give(&workspace, "solutions/mine", ["AC", "WA", "WA"]);
}

#[test]
#[ignore = "slow"]
fn only_no_credit_is_wrong_in_a_problem_with_scores() {
    let workspace = workspace(ECHO, ECHO);
    workspace
        .file("cases/tools/checker", PARTIAL_CREDIT)
        .file("cases/problem.toml", "[groups.scored]\npoints = 100\n")
        .case("scored/1", "1\n", "1\n");
    assert_both_give(&workspace, "solutions/mine", ["AC", "AC", "WA"]);
}

#[test]
#[ignore = "slow"]
fn under_the_flags_of_a_packages_checker() {
    let settings = "validation: custom\nvalidator_flags: 4\nlimits: {time_limit: 5}\n";
    let workspace = package(&script("echo $((n * n))"), settings);
    let at_most_the_flag = script("[ $n -le \"${4:-0}\" ] && exit 42\nexit 43");
    workspace.file("p/output_validators/bound.sh", at_most_the_flag);
    assert_both_give(&workspace, IN_PACKAGE, ["AC", "AC", "WA"]);
}

#[test]
#[ignore = "slow"]
fn under_the_flags_of_a_packages_comparison_and_validator() {
    let settings = "validator_flags: float_absolute_tolerance 0.25\nlimits: {time_limit: 5}\n";
    let workspace = package(&script("echo $n.$n"), settings);
    workspace
        .file("p/data/secret/testdata.yaml", "input_validator_flags: 3\n")
        .file(
            "p/input_validators/bound.sh",
            script("[ $n -le \"${1:-0}\" ] && exit 42\nexit 43"),
        );
    assert_both_give(&workspace, IN_PACKAGE, ["AC", "AC", "WA"]);
}

#[test]
#[ignore = "slow"]
fn under_a_derived_time_limit() {
    // The limit is one second. Under the default of two, this would be asleep for too short a time.
    let workspace = package(&script("[ $n = 3 ] && sleep 4\necho $n"), "name: p\n");
    assert_both_give(&workspace, IN_PACKAGE, ["AC", "AC", "TLE"]);
}

#[test]
#[ignore = "slow"]
fn with_named_files() {
    let copy = "#!/bin/sh\ncat gift.in > gift.out\n";
    let mine =
        "#!/bin/sh\nread n < gift.in\nif [ $n = 2 ]; then echo $n; else echo $n > gift.out; fi\n";
    let workspace = workspace(mine, copy);
    workspace.file(
        "cases/problem.toml",
        "input_file = \"gift.in\"\noutput_file = \"gift.out\"\n",
    );
    assert_both_give(&workspace, "solutions/mine", ["AC", "WA", "AC"]);
}

#[test]
#[ignore = "slow"]
fn with_an_interactor() {
    let workspace = workspace(&script("[ $n = 3 ] && exit 1\necho 1"), &script("echo $n"));
    let expects_echo = "#!/bin/sh\nread n < \"$1\"\necho $n\nread reply\n[ \"$reply\" = $n ]\n";
    workspace.file("cases/tools/interactor", expects_echo);
    assert_both_give(&workspace, "solutions/mine", ["AC", "WA", "RE"]);
}

#[test]
#[ignore = "slow"]
fn with_a_signature() {
    let workspace = workspace(
        &script("case $n in 1) echo True;; 2) echo 0;; 3) echo true;; esac"),
        &script("echo true"),
    );
    workspace.file(
        "cases/problem.toml",
        "signature = \"positive(n: int) -> bool\"\n",
    );
    for input in INPUTS {
        workspace.case(input, format!("n = {input}\n"), "true\n");
    }
    assert_both_give(&workspace, "solutions/mine", ["AC", "WA", "AC"]);
}

#[test]
#[ignore = "slow"]
fn add_answers_as_a_generated_case_is_answered() {
    let slow = "#!/bin/sh\nsleep 1.2\nexec cat\n";
    let workspace = Workspace::new();
    workspace
        .file(
            "cases/problem.toml",
            "time_limit = \"10ms\"\nreference = \"time_limit_exceeded/slow\"\n",
        )
        .file("solutions/time_limit_exceeded/slow", slow);
    let added = workspace.judge(&["add"]).write_stdin("7\n").assert();
    added.success().stdout(contains("slow answers: 7"));
    assert_eq!(workspace.read("cases/added/1.out"), "7\n");
}
