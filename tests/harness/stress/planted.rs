//! Bugs planted in programs that read a list, a grid, a graph and sub-cases.

use super::{FIXED_BUDGET, numbers};
use crate::support::Workspace;

/// Each program is the body of a `main` that starts with this code.
const READER: &str = "
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut take = |count: i64| -> Vec<i64> { (0..count).map(|_| words.next().unwrap()).collect() };";
const RANDOM_PRELUDE: &str = r#"
    let arguments: Vec<i64> = std::env::args().skip(1).map(|it| it.parse().unwrap()).collect();
    let (mut state, size) = (arguments[0] as u64, arguments[1] + 3);
    let mut roll = |most: i64| {
        state = (state ^ state >> 29).wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        1 + (state >> 33) as i64 % most
    };
    let line = |numbers: Vec<i64>| {
        println!("{}", numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
    };"#;

struct Planted {
    generator: &'static str,
    /// Panics on an invalid input.
    validator: &'static str,
    reference: &'static str,
    /// What to replace in the reference, and by what.
    bug: (&'static str, &'static str),
}

fn program(prelude: &str, body: &str) -> String {
    format!("#![allow(unused)]\nfn main() {{ {prelude}\n{body}\n}}\n")
}

impl Planted {
    /// The verdict and the shrunk input, which `judge run` must find valid and failing too.
    fn found(&self, is_validated: bool) -> (String, Vec<i64>) {
        let workspace = Workspace::new();
        let buggy = self.reference.replace(self.bug.0, self.bug.1);
        workspace
            .file("solutions/sound.rs", program(READER, self.reference))
            .file("solutions/buggy.rs", program(READER, &buggy))
            .file(
                "cases/tools/generator.rs",
                program(RANDOM_PRELUDE, self.generator),
            );
        let add_validator = || {
            let body = format!("{} assert!(words.next().is_none());", self.validator);
            workspace.file("cases/tools/validator.rs", program(READER, &body));
        };
        if is_validated {
            add_validator();
        }
        let report =
            workspace.report(&[&["stress", "buggy.rs", "--save"], &FIXED_BUDGET[..]].concat());
        add_validator();
        let (found, judged) = (&report["found"], workspace.solution(&["buggy.rs"]));
        assert_eq!(judged["cases"][0]["verdict"], found["verdict"]);
        let verdict = found["verdict"].as_str().unwrap();
        (verdict.to_owned(), numbers(&found["input"]))
    }

    fn check(&self, verdict: &str, is_smallest: impl Fn(&[i64]) -> bool) {
        for is_validated in [true, false] {
            let found = self.found(is_validated);
            assert!(found.0 == verdict && is_smallest(&found.1), "{found:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn an_overflow_in_a_list() {
    let planted = Planted {
        generator: "line(vec![size]); line((0..size).map(|_| roll(1_000_000_000)).collect());",
        validator: "let n = take(1)[0];
            assert!(take(n).iter().all(|it| (1..=1_000_000_000).contains(it)));",
        reference: r#"let n = take(1)[0]; println!("{}", take(n).iter().sum::<i64>() as i64);"#,
        bug: ("as i64", "as i32"),
    };
    planted.check("WA", |input| {
        input[0] == 3 && input[1..].iter().sum::<i64>() == 1 << 31
    });
}

#[test]
#[ignore = "slow"]
fn an_off_by_one_in_a_grid() {
    let planted = Planted {
        generator: "let (n, m) = (size, size + roll(3)); line(vec![n, m]);
            for _ in 0..n { line((0..m).map(|_| roll(1000)).collect()); }",
        validator: "let size = take(2); assert!(take(size[0] * size[1]).iter().all(|it| *it > 0));",
        reference: r#"let size = take(2);
            let rows: Vec<_> = (0..size[0]).map(|_| take(size[1])).collect();
            let falls = (1..rows.len()).filter(|&row| rows[row][0] < rows[row - 1][0]);
            println!("{}", falls.count());"#,
        bug: ("(1..", "(2.."),
    };
    planted.check("WA", |input| input == [2, 1, 2, 1]);
}

#[test]
#[ignore = "slow"]
fn a_tie_in_a_graph() {
    let planted = Planted {
        generator: "let n = size + 4; line(vec![n, size]);
            for _ in 0..size { let from = roll(n - 1); line(vec![from, from + roll(n - from), 50 + roll(20)]); }",
        validator: "let size = take(2);
            for _ in 0..size[1] { let edge = take(3); assert!(0 < edge[0] && edge[0] < edge[1] && edge[1] <= size[0]); }",
        reference: r#"let (size, mut best) = (take(2), (0, 0));
            for index in 0..size[1] { let weight = take(3)[2]; if weight > best.0 { best = (weight, index); } }
            println!("{}", best.1);"#,
        bug: ("weight > best", "weight >= best"),
    };
    planted.check("WA", |input| {
        input[0] <= 4 && input[1] == 2 && [input[4], input[7]] == [1, 1]
    });
}

#[test]
#[ignore = "slow"]
fn a_crash_on_a_repeated_value_in_sub_cases() {
    let planted = Planted {
        generator: "line(vec![5]);
            for _ in 0..5 { let n = roll(size); line(vec![n]); line((0..n).map(|_| 500 + roll(99)).collect()); }",
        validator: "for _ in 0..take(1)[0] { let n = take(1)[0]; assert!(n > 0); take(n); }",
        reference: r#"for _ in 0..take(1)[0] {
                let n = take(1)[0];
                let distinct = std::collections::BTreeSet::from_iter(take(n));
                println!("{}", distinct.iter().last().unwrap());
            }"#,
        bug: (".last()", ".nth(n as usize - 1)"),
    };
    planted.check("RE", |input| input == [1, 2, 1, 1]);
}

#[test]
#[ignore = "slow"]
fn a_signature_needs_no_generator() {
    let workspace = Workspace::new();
    let settings = "signature = 'total(a: int[]) -> long'
        [bounds]
        a = [1, 50]
        'a[]' = [0, 2_000_000_000]";
    let function = |kind: &str| {
        format!(
            "fn total(a: Vec<i32>) -> i64 {{ a.iter().map(|it| *it as i64).sum::<i64>() as {kind} as i64 }}"
        )
    };
    workspace
        .file("cases/problem.toml", settings)
        .file("solutions/sound.rs", function("i64"))
        .file("solutions/buggy.rs", function("i32"));
    let report = workspace.report(&[&["stress", "buggy.rs"], &FIXED_BUDGET[..]].concat());
    let input = numbers(&report["found"]["input"]);
    assert_eq!((input[0], input[1] + input[2]), (2, 1 << 31));
    assert!(input.iter().all(|it| *it <= 2_000_000_000));
}

#[test]
#[ignore = "slow"]
fn the_largest_size_caps_a_lone_number() {
    let workspace = Workspace::new();
    let settings = "signature = 'stairs(n: int) -> int'\nbounds.n = [3, 45]";
    let solution = |limit| format!("#!/bin/sh\nread n\necho $((n >= 3 && n <= {limit}))\n");
    workspace
        .file("cases/problem.toml", settings)
        .file("solutions/sound", solution(45))
        .file("solutions/buggy", solution(20));
    let found = |flags: &[&str]| {
        let mut report = workspace.report(&[&["stress", "buggy", "--runs=40"], flags].concat());
        report["found"]["input"].take()
    };
    assert_eq!(found(&[]), "21\n");
    assert_eq!(found(&["--max-size=21"]), "21\n");
    assert!(found(&["--max-size=20"]).is_null());
    assert!(found(&["--max-size=1"]).is_null());
}
