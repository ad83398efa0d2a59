//! Inputs from a description: in `stress`, in `[generate]` and in `judge input`.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::json;

use super::{FIXED_BUDGET, numbers};
use crate::support::{ECHO, Workspace};

/// A problem whose reference prints its input. `more` are further keys.
fn problem(input: &str, constraints: &str, more: &str) -> Workspace {
    let workspace = Workspace::new();
    let settings = format!(
        "input = '''\n{input}'''\nconstraints = '''\n{constraints}'''\nreference = 'echo'\n{more}"
    );
    workspace
        .file("cases/p/problem.toml", settings)
        .file("solutions/p/echo", ECHO);
    workspace
}

fn printed(workspace: &Workspace, arguments: &[&str]) -> String {
    let output = workspace.judge(&["input", "p"]).args(arguments).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

const LIST: &str = "N\nA_1 ... A_N";
const PERMUTATION: &str = "1 <= N <= 50\nA is a permutation of 1..N";

#[test]
fn a_new_input_has_its_size_or_else_the_largest_allowed() {
    let workspace = problem(LIST, PERMUTATION, "");
    for (size, length) in [("0", 1), ("7", 7), ("1000000000000", 50)] {
        let mut values = numbers(&json!(printed(
            &workspace,
            &["--seed", "3", "--size", size]
        )));
        assert_eq!(values.remove(0), length);
        values.sort_unstable();
        assert_eq!(values, Vec::from_iter(1..=length));
    }
}

#[test]
#[ignore = "slow"]
fn a_case_is_printed_whether_stored_or_generated() {
    let more = "[generate]\n'small/{1..2}' = 'input --seed {} --size 99'\n[groups.small]\npoints = 1\nconstraints = 'N <= 4'";
    let workspace = problem(LIST, PERMUTATION, more);
    workspace.case("p/typed", "1\r\n1\r\n", "yes\n");
    assert_eq!(printed(&workspace, &["typed"]), "1\n1\n");
    assert_eq!(printed(&workspace, &["typed", "--answer"]), "yes\n");
    let small = "4\n1 2 3 4\n";
    assert_eq!(printed(&workspace, &["small/2"]), small);
    assert_eq!(printed(&workspace, &["small/2", "--answer"]), small);
    assert_eq!(
        printed(&workspace, &["--seed=2", "--size=99", "--group=small"]),
        small
    );
    let assert = workspace.judge(&["input", "p", "smal/2"]).assert();
    assert
        .code(2)
        .stderr(contains("no case `smal/2`").and(contains("small/2")));
    workspace.judge(&["--case", "small/*"]).assert().success();
}

#[test]
fn a_generate_line_without_a_size_is_refused_in_its_place() {
    let workspace = problem(LIST, PERMUTATION, "[generate]\na = 'input --seed 1'");
    let assert = workspace.judge(&[]).assert().code(2);
    assert.stderr(contains("problem.toml:9:").and(contains("needs a seed and a size")));
}

#[test]
#[ignore = "slow"]
fn a_finding_keeps_the_rules_and_is_saved() {
    let workspace = problem(LIST, PERMUTATION, "");
    workspace.file("solutions/p/mine", "#!/bin/sh\nexec sed 's/^3 /4 /'\n");
    let found =
        &workspace.report(&[&["stress", "p/mine", "--save"], &FIXED_BUDGET[..]].concat())["found"];
    assert_eq!(numbers(&found["input"])[..2], [3, 3]);
    assert_eq!(found["validated"], true);
    assert_eq!(json!(workspace.read("cases/p/stress/1.in")), found["input"]);
    assert_eq!(workspace.solution(&["p/mine"])["verdict"], "WA");
}

#[test]
#[ignore = "slow"]
fn a_stored_case_shrinks_to_the_sub_case_that_fails() {
    let sub_case = |number| format!("3\n{number} 5 {}\n", if number == 217 { 777 } else { 8 });
    let input = format!(
        "300\n{}",
        (301..=600).map(|it| sub_case(it - 300)).collect::<String>()
    );
    let rules = "1 <= T <= 300\n1 <= N <= 9\n1 <= A_i <= 999";
    let described = problem("T\nT times:\n  N\n  A_1 ... A_N", rules, "");
    let plain = Workspace::new();
    for workspace in [described, plain] {
        workspace
            .file("solutions/p/echo", ECHO)
            .file("solutions/p/mine", "#!/bin/sh\nexec sed s/777/0/\n")
            .case("p/big", &input, &input);
        let found =
            &workspace.report(&["stress", "p/mine", "--from", "big", "--shrink-for=5m"])["found"];
        assert_eq!([&found["input"], &found["case"]], ["1\n1\n777\n", "big"]);
    }
}

#[test]
#[ignore = "slow"]
fn unchecked_rules_are_quoted_and_keep_a_finding_from_being_saved() {
    let workspace = problem("N", "1 <= N <= 9\n? N is a prime", "");
    workspace
        .file(
            "solutions/p/echo",
            "#!/bin/sh\nread n\n[ $n != 1 ] && echo $n\n",
        )
        .file("solutions/p/mine", "#!/bin/sh\nread n\necho $(( n % 3 ))\n");
    let assert = workspace.judge(&["stress", "p/mine"]).assert().code(1);
    assert.stdout(contains("? N is a prime").and(contains("unanswered")));
    let found = &workspace.report(&["stress", "p/mine"])["found"];
    assert_eq!(
        [&found["validated"], &found["unchecked"]],
        [&json!(false), &json!(["N is a prime"])]
    );

    let assert = workspace
        .judge(&["stress", "p/mine", "--save"])
        .assert()
        .code(2);
    assert.stderr(contains("--save is refused").and(contains("? N is a prime")));
    assert!(!workspace.path("cases/p/stress").exists());

    workspace.file("cases/p/tools/validator", "#!/bin/sh\ngrep -qx '[2357]'\n");
    workspace
        .judge(&["stress", "p/mine", "--save"])
        .assert()
        .code(1);
    assert_eq!(workspace.read("cases/p/stress/1.in"), "3\n");
}

#[test]
fn a_reference_that_answers_nothing_is_an_error_even_with_unchecked_rules() {
    let workspace = problem("N", "1 <= N <= 9\n? N is a prime", "");
    workspace
        .file("solutions/p/echo", "#!/bin/sh\nexit 1\n")
        .file("solutions/p/mine", ECHO);
    let assert = workspace.judge(&["stress", "p/mine", "--runs=3"]).assert();
    assert.code(2).stderr(contains("answered none of 3 inputs"));
}

#[test]
fn bounds_guide_generation_and_reject_no_case() {
    let workspace = Workspace::new();
    let settings =
        |rule| format!("signature = 'f(n: int) -> int'\nconstraints = '{rule}'\nbounds.n = [3, 5]");
    workspace
        .file("cases/p/problem.toml", settings("n >= 0"))
        .file("solutions/p/echo", ECHO)
        .case("p/1", "70\n", "70\n");
    workspace.judge(&[]).assert().success();
    assert_eq!(printed(&workspace, &["--size", "99"]), "5\n");

    workspace.file("cases/p/problem.toml", settings("n >= 6"));
    let assert = workspace.judge(&["input", "p"]).assert().code(2);
    assert.stderr(contains("n >= 6").and(contains("[bounds] n = [3, 5]")));
}

#[test]
#[needs("python3")]
fn the_calls_of_a_design_problem_are_made_up_and_shrunk() {
    let settings =
        "signature = 'class Bag() { add(x: int) -> void; drop(x: int) -> void; size() -> int }'
        constraints = '1 <= x <= 3; at most 40 calls will be made to add, drop and size'";
    let bag = |drop| {
        format!(
            "class Bag:\n def __init__(self): self.xs = []\n def add(self, x): self.xs.append(x)
 def size(self): return len(self.xs)\n def drop(self, x):\n  {drop} x in self.xs: self.xs.remove(x)\n"
        )
    };
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", settings)
        .file("solutions/brute.py", bag("if"))
        .file("solutions/mine.py", bag("while"));
    let report = workspace.report(&["stress", "mine.py", "--runs=400", "--for=10m"]);
    let calls = "5\nBag\nadd\n1\nadd\n1\ndrop\n1\nsize\n";
    assert_eq!(report["found"]["input"], calls);
}
