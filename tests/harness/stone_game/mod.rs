//! The Stone Game workspace against an exhaustive search that shares no code with its solutions.
//!
//! `judge` reads the cases and builds the programs as the tests run. So a case may be written in
//! any way that it accepts, and a broken solution cannot break the build of these tests.

mod search;

use std::fs;
use std::path::Path;

use crate::runner::Requirement;
use crate::support::Workspace;
use crate::workflow::cargo_test_with;
use predicates::prelude::*;
use predicates::str::contains;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A file or folder that the project ships, and that a user may have deleted.
struct Shipped(&'static str);

impl Requirement for Shipped {
    fn unmet(&self) -> Option<String> {
        let exists = Path::new(ROOT).join(self.0).exists();
        (!exists).then(|| format!("{} is missing", self.0))
    }
}

fn source_of(solution: &str) -> String {
    fs::read_to_string(format!("{ROOT}/solutions/{solution}")).unwrap()
}

/// Has the search solve a problem, printing `answer`, an expression in the players' `a` and `b`.
fn assert_small_answers_are_right(problem: &str, answer: &str) {
    let cases = format!("{ROOT}/cases/{problem}");
    let search = include_str!("search.rs");
    let program = format!(
        r#"{search}
        const MOST_PILES: usize = 22;
        fn main() {{
            let mut input = String::new();
            std::io::stdin().read_line(&mut input).unwrap();
            if input.split_whitespace().next().unwrap().parse::<usize>().unwrap() > MOST_PILES {{
                return println!("too many piles");
            }}
            input += &std::io::read_to_string(std::io::stdin()).unwrap();
            let piles = input.split_whitespace().skip(1).map(|word| word.parse().unwrap());
            let (a, b) = play(&piles.collect::<Vec<_>>());
            println!("{{}}", {answer});
        }}"#
    );
    let workspace = Workspace::new();
    workspace.file("search.rs", program);
    let result = workspace.solution(&["search.rs", "--cases", &cases, "--time-limit", "20s"]);

    let cases = result["cases"].as_array().unwrap().iter();
    let small: Vec<_> = cases
        .filter(|case| {
            !case["detail"]["output"]
                .to_string()
                .contains("too many piles")
        })
        .collect();
    assert!(!small.is_empty(), "no case was searched: {result:#}");
    for case in small {
        assert_eq!(case["verdict"], "AC", "the search disagrees: {case:#}");
    }
}

#[test]
#[needs(Shipped("cases/stone-game"))]
fn the_small_answers_say_who_wins() {
    assert_small_answers_are_right("stone-game", "a > b");
}

#[test]
#[ignore = "slow"]
#[needs(Shipped("cases/stone-game-margin"))]
fn the_small_answers_give_the_margin() {
    assert_small_answers_are_right("stone-game-margin", "a - b");
}

/// Every row of up to six piles of 1, 2, 3 or 7 stones, odd lengths and even totals included.
fn small_rows() -> impl Iterator<Item = Vec<i64>> {
    let row = |length: usize, code: usize| {
        let piles = (0..length).map(|at| [1, 2, 3, 7][code >> (2 * at) & 3]);
        piles.collect()
    };
    (1..=6).flat_map(move |length| (0..1 << (2 * length)).map(move |code| row(length, code)))
}

fn margin(piles: &[i64]) -> String {
    let (a, b) = search::play(piles);
    format!("{}\n", a - b)
}

/// Gives a Rust solution a `main` that prints its `margin` of each line of the input.
fn assert_margin_is_right(solution: &str) {
    const MAIN: &str = r#"
        fn main() {
            for line in std::io::stdin().lines().map(Result::unwrap) {
                let piles: Vec<_> = line.split(' ').map(|word| word.parse().unwrap()).collect();
                println!("{}", margin(&piles));
            }
        }"#;
    let source = source_of(solution);
    let line = |row: Vec<i64>| Vec::from_iter(row.iter().map(i64::to_string)).join(" ") + "\n";
    let input: String = small_rows().map(line).collect();
    let answer: String = small_rows().map(|row| margin(&row)).collect();
    let workspace = Workspace::new();
    workspace
        .file(
            "solutions/margin.rs",
            source.replace("fn main(", "fn own_main(") + MAIN,
        )
        .case("rows", input, answer);
    workspace.judge(&[]).assert().success();
}

#[test]
#[ignore = "slow"]
#[needs(Shipped("solutions/stone-game/dp_cpp_port.rs"))]
fn the_cpp_port_computes_the_margin() {
    assert_margin_is_right("stone-game/dp_cpp_port.rs");
}

#[test]
#[ignore = "slow"]
#[needs(Shipped("solutions/stone-game/dp_java_port.rs"))]
fn the_java_port_computes_the_margin() {
    assert_margin_is_right("stone-game/dp_java_port.rs");
}

#[test]
#[ignore = "slow"]
#[needs(Shipped("solutions/stone-game-margin/linear.rs"))]
fn the_linear_method_computes_the_margin() {
    assert_margin_is_right("stone-game-margin/linear.rs");
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3", Shipped("solutions/stone-game"))]
fn the_dp_computes_the_margin_in_the_other_languages() {
    for file in ["dp.cpp", "dp.java", "dp.py"] {
        let source = source_of(&format!("stone-game/{file}"));
        let workspace = Workspace::new();
        workspace.file(&format!("solutions/{file}"), source).file(
            "cases/problem.toml",
            "signature = 'margin(piles: int[]) -> int'",
        );
        for (number, row) in small_rows().enumerate().step_by(251) {
            workspace.case(&number.to_string(), format!("{row:?}"), margin(&row));
        }
        workspace.judge(&[]).assert().success();
    }
}

#[test]
#[needs(
    Shipped("solutions/stone-game/dp_cpp_port.rs"),
    Shipped("solutions/stone-game/dp_java_port.rs")
)]
fn the_ports_answer_what_is_typed() {
    for (target, input) in [
        ("stone-game/dp_cpp_port.rs", "4 5 3 4 5\n"),
        ("stone-game/dp_java_port.rs", "piles = {5, 3, 4, 5, 3, 7}\n"),
    ] {
        let workspace = Workspace::new();
        let run = workspace
            .judge(&["-C", ROOT, "exec", target])
            .write_stdin(input)
            .assert();
        run.success().stdout("True\n");
    }
}

#[test]
#[ignore = "slow"]
#[needs(Shipped("cases/stone-game-play/tools/validator.rs"))]
fn the_validator_names_the_rule_that_a_case_breaks() {
    let validator = format!("{ROOT}/cases/stone-game-play/tools/validator.rs");
    for (input, fault) in [
        ("3 1 1 1", "must be even"),
        ("2 1 1", "must be odd"),
        ("2 0 1", "from 1 to 500"),
        ("4 1 2", "2 piles follow"),
    ] {
        let workspace = Workspace::new();
        workspace
            .file("solutions/echo", crate::support::ECHO)
            .case("1", input, input);
        let run = workspace.judge(&["--validator", &validator]).assert();
        run.code(2).stderr(contains(fault));
    }
}

#[test]
#[ignore = "slow"]
#[needs(
    Shipped("cases/stone-game/general"),
    Shipped("solutions/stone-game/dp_cpp_port.rs"),
    Shipped("solutions/stone-game/proof.rs")
)]
fn a_broken_dp_is_red_and_a_constant_is_green() {
    let workspace = Workspace::new();
    workspace
        .file(
            "solutions/stone-game/proof.rs",
            source_of("stone-game/proof.rs"),
        )
        .file(
            "solutions/stone-game/dp.rs",
            source_of("stone-game/dp_cpp_port.rs"),
        )
        .file("solutions/stone-game/constant.sh", "#!/bin/sh\necho True\n");
    fs::create_dir(workspace.path("cases")).unwrap();
    let cases = format!("{ROOT}/cases/stone-game");
    std::os::unix::fs::symlink(cases, workspace.path("cases/stone-game")).unwrap();
    cargo_test_with("current", &workspace).assert().success();

    let broken = source_of("stone-game/dp_cpp_port.rs").replace(".min(", ".max(");
    workspace.file("solutions/stone-game/dp_mine.rs", broken);
    let run = cargo_test_with("current", &workspace).assert().failure();
    run.stdout(
        contains("dp_mine.rs")
            .and(contains("general/"))
            .and(contains("; 1 failed")),
    );
}
