//! Which inputs a search tries, and on which solutions.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::json;

use super::{WRONG_FROM_7, loose, problem, with};
use crate::support::{ECHO, Workspace};

const SIZE: &str = "#!/bin/sh\necho $2\n";

fn wrong_from(least: u64) -> String {
    format!("#!/bin/sh\nread n\nif [ $n -lt {least} ]; then echo $n; else echo no; fi\n")
}

/// All that a successful search prints, without the line breaks, which depend on how long it took.
fn words_printed(workspace: &Workspace, arguments: &[&str]) -> String {
    let output = workspace.judge(arguments).unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
#[ignore = "slow"]
fn the_largest_size_is_tried_early() {
    let workspace = loose(&wrong_from(200_000));
    workspace.file("gen", SIZE);
    let report = workspace.report(&with(&[
        "--max-size=200000",
        "--runs=30",
        "--shrink-for=1ms",
    ]));
    assert_eq!(report["found"]["original"], "200000\n");
}

#[test]
#[ignore = "slow"]
fn a_large_failure_gives_way_to_a_smaller_generated_one() {
    let workspace =
        loose("#!/bin/sh\nread n seed\n[ $n -gt 39 ] || [ $seed = 30 ] || echo $n $seed\n");
    workspace.file("gen", "#!/bin/sh\necho $2 $1\n");
    let report = workspace.report(&with(&["--runs=20", "--shrink-for=5m"]));
    assert_eq!(report["found"]["original"], "2 30\n");
}

#[test]
#[ignore = "slow"]
fn a_brute_force_that_is_too_slow_lowers_the_size() {
    let workspace = loose(ECHO);
    workspace.file("gen", SIZE).file(
        "brute",
        "#!/bin/sh\nread n\n[ $n -lt 600 ] || sleep 20\necho $n\n",
    );
    let printed = words_printed(&workspace, &with(&["--runs=30", "--jobs=1"]));
    for words in [
        "sizes up to 160, 1 unanswered input",
        "later rounds kept to sizes up to 160",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
#[ignore = "slow"]
fn a_brute_force_that_counts_to_a_value_lowers_the_values() {
    let workspace = Workspace::new();
    let brute = "#!/bin/sh\nread n\nread a rest\n[ $a -lt 100000 ] || sleep 20\necho $a\n";
    workspace
        .file(
            "cases/problem.toml",
            "input = \"N\\nA_1 ... A_N\"\nconstraints = \"1 <= N <= 9\\n1 <= A_i <= 10^9\"",
        )
        .file("solutions/brute", brute)
        .file("solutions/mine", brute.replace("sleep 20", "true"));
    let printed = words_printed(&workspace, &["stress", "mine", "--runs=30", "--jobs=1"]);
    for words in ["1 unanswered input", "kept to numbers up to"] {
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
#[ignore = "slow"]
fn several_solutions_share_the_rounds() {
    let workspace = problem(WRONG_FROM_7);
    workspace
        .file("solutions/later", wrong_from(15))
        .file("solutions/sound", ECHO);
    let arguments = ["stress", "later", "mine", "sound", "--runs=5"];
    let report = workspace.report(&arguments);
    let rows = report["solutions"].as_array().unwrap().iter();
    let rows: Vec<_> = rows
        .map(|it| json!([it["name"], it["runs"], it["found"]["input"]]))
        .collect();
    assert_eq!(
        rows,
        [
            json!(["later", 4, "15\n"]),
            json!(["mine", 3, "7\n"]),
            json!(["sound", 5, null])
        ]
    );
    assert_eq!(report["found"]["input"], "15\n");
}

#[test]
#[ignore = "slow"]
fn the_lines_of_generate_make_inputs_with_new_seeds() {
    for line in [r#""a/{1..2}" = "scale 3 {}""#, r#""a" = "scale 3""#] {
        let workspace = Workspace::new();
        workspace
            .file(
                "cases/problem.toml",
                format!("reference = 'brute'\n[generate]\n{line}"),
            )
            .file("cases/tools/scale", "#!/bin/sh\necho $(( $1 * ${2:-1} ))\n")
            .file("solutions/brute", ECHO)
            .file("solutions/mine", WRONG_FROM_7);
        assert_eq!(
            workspace.report(&["stress", "mine"])["found"]["original"],
            "9\n"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_with_only_one_answer_is_pointed_out() {
    let always_no = "#!/bin/sh\necho NO\n";
    let workspace = loose(always_no);
    workspace.file("brute", always_no);
    let assert = workspace.judge(&with(&["--runs=20"])).assert().success();
    assert.stderr(contains("only ever gave one answer, `NO`"));
    let assert = loose(ECHO).judge(&with(&["--runs=20"])).assert().success();
    assert.stderr(contains("one answer").not());
}

#[test]
fn a_result_that_the_signature_cannot_hold_skips_its_round() {
    let square = "#!/bin/sh\nread n\necho $((n * n))\n";
    let settings = "signature = 'square(n: int) -> int'\nconstraints = '1 <= n <= 10^6'";
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", settings)
        .file("solutions/brute", square)
        .file("solutions/mine", square);
    let printed = words_printed(&workspace, &["stress", "mine", "--runs=40"]);
    assert!(printed.contains("result is too large"), "{printed}");
    assert!(printed.contains("make it a `long`"), "{printed}");

    let wrong = "#!/bin/sh\nread n\necho $((n < 100 ? n * n : 0))\n";
    workspace.file("solutions/mine", wrong);
    let report = workspace.report(&["stress", "mine", "--runs=400"]);
    assert_eq!(report["found"]["input"], "100\n");
}
