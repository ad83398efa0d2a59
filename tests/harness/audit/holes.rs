//! Mutants, holes and the cases that close them, in each language.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use super::audit;
use crate::support::Workspace;

/// The length of the longest strictly rising run, and the sum.
const SETTINGS: &str = r#"
time_limit = "5s"
input = """
N
A_1 ... A_N
"""
constraints = """
1 <= N <= 50
1 <= A_i <= 10^9
"""
"#;

const CPP: &str = "#include <algorithm>
#include <iostream>
using ll = long long;
int main() {
    int n, run = 0, best = 0, last = 0;
    ll sum = 0;
    std::cin >> n;
    for (int i = 0; i < n; i++) {
        int a;
        std::cin >> a;
        if (a > last) run++; else run = 1;
        best = std::max(best, run);
        sum += a;
        last = a;
    }
    std::cout << best << ' ' << sum << '\\n';
}
";

const JAVA: &str = r#"import java.util.*;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), run = 0, best = 0, last = 0;
        long sum = 0;
        for (int i = 0; i < n; i++) {
            int a = in.nextInt();
            if (a > last) run++; else run = 1;
            best = Math.max(best, run);
            sum += a;
            last = a;
        }
        System.out.println(best + " " + sum);
    }
}
"#;

const PYTHON: &str = "input()
numbers = list(map(int, input().split()))
run = best = last = 0
for a in numbers:
    if a > last: run += 1
    else: run = 1
    best = max(best, run)
    last = a
print(best, sum(numbers))  # </pre><script>
";

const RUST: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let (mut run, mut best, mut last) = (0, 0, 0);
    for &a in &numbers[1..] {
        if a > last { run += 1; } else { run = 1; }
        best = std::cmp::max(best, run);
        last = a;
    }
    println!("{best} {}", numbers[1..].iter().sum::<i64>());
}
"#;

fn problem(file: &str, source: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("cases/problem.toml", SETTINGS)
        .file(&format!("solutions/{file}"), source)
        .case("sample/1", "4\n3 5 7 2\n", "3 17\n")
        .case("sample/2", "3\n4 2 6\n", "2 12\n");
    workspace
}

fn holes(audit: &Value) -> &[Value] {
    audit["holes"].as_array().unwrap()
}

/// Ties and overflow are found, each hole is real, and the saved cases close them all.
fn assert_holes_are_found_and_closed(file: &str, source: &str, overflows: bool) {
    let workspace = problem(file, source);
    let found = audit(&workspace, &["--save"]);
    let ties = holes(&found)
        .iter()
        .find(|it| it["was"] == ">" && it["now"] == ">=");
    assert_eq!(ties.unwrap()["input"], "2\n1 1\n", "{found:#}");
    assert_eq!(
        holes(&found).iter().any(|it| it["slip"] == "overflow"),
        overflows,
        "{found:#}"
    );
    assert!(
        found["mutants"]["caught"].as_u64().unwrap() > 5,
        "{found:#}"
    );

    workspace.judge(&[]).assert().success();
    for hole in holes(&found).iter().filter(|it| it["places"] == 1) {
        let [was, now, case] = ["was", "now", "saved"].map(|key| hole[key].as_str().unwrap());
        let (before, after) = source.split_at(hole["offset"].as_u64().unwrap() as usize);
        let mutant = format!("mutants/{file}");
        workspace.file(
            &mutant,
            [before, now, after.strip_prefix(was).unwrap()].concat(),
        );
        let judge = |case| {
            workspace
                .judge(&[&mutant, "--cases", "cases", "--case", case])
                .assert()
        };
        judge("sample").success();
        judge(case).code(1);
    }
    let again = audit(&workspace, &["--save"]);
    assert_eq!(
        json!([again["holes"], again["findings"], again["saved"]]),
        json!([[], [], []])
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn holes_in_cpp() {
    assert_holes_are_found_and_closed("a.cpp", CPP, true);
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn holes_in_java() {
    assert_holes_are_found_and_closed("A.java", JAVA, true);
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn holes_in_python() {
    assert_holes_are_found_and_closed("a.py", PYTHON, false);
}

#[test]
#[ignore = "slow"]
fn holes_in_rust() {
    assert_holes_are_found_and_closed("a.rs", RUST, true);
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_seed_gives_one_audit_on_any_number_of_cores() {
    let workspace = problem("a.py", PYTHON);
    assert_eq!(audit(&workspace, &["-j1"]), audit(&workspace, &["-j4"]));
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_method_is_mutated_and_one_that_loops_is_stopped() {
    let workspace = Workspace::new();
    let method = "class Solution:
    def digits(self, n: int) -> int:
        if n == 0:
            return 1
        count = 0
        while n > 0:
            n //= 10
            count += 1
        return count
";
    workspace
        .file("solutions/a.py", method)
        .file(
            "cases/problem.toml",
            "signature = 'digits(n: int) -> int'\nconstraints = '0 <= n <= 999'",
        )
        .case("1", "n = 999", "3")
        .case("2", "n = 10", "2");
    let run = workspace
        .judge(&["audit", "--for", "500s"])
        .assert()
        .code(1);
    run.stdout(contains("a.py:3  if n == 0:").and(contains("input  n = 0")));
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn the_page_marks_each_hole_and_keeps_the_source_as_text() {
    let workspace = problem("a.py", PYTHON);
    let page = workspace
        .judge(&["audit", "--format", "html"])
        .assert()
        .code(1);
    page.stdout(contains("<mark>").and(contains("&lt;/pre&gt;&lt;script&gt;")));
    let summary = workspace.judge(&["audit", "--format", "markdown"]).assert();
    summary.stdout(contains("**a.py:5**: a wrong comparison"));
}
