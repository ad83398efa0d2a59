//! A crash is explained by a second run with checks on, which never changes the verdict.

use crate::tracked::{TrackedWorkspace, assert_verdict, finish};

// In each program the input picks a mistake, and a comment marks the line that is to blame.
const CPP: &str = r#"#include <cstdio>
#include <cstdlib>
#include <vector>
char *volatile deepest;
int dive(int depth) { char frame[1 << 16]; deepest = frame; return depth ? dive(depth - 1) + *deepest : 0; } // stack
int main() {
    volatile int mistake = std::getchar(), large = 2000000000;
    std::vector<int> values(3);
    if (mistake == 'i') std::printf("%d", values[large]); // index
    if (mistake == 's') std::printf("%d", dive(20000));
    if (mistake == 'o' || mistake == 'h') {
        volatile int sum = large + large; // overflow, harmless
        if (mistake == 'o' && sum < 0) std::abort();
    }
#ifdef __OPTIMIZE__
    if (mistake == 'e') std::abort();
#endif
    std::puts("ok");
}
"#;

const RUST: &str = r#"use std::hint::black_box;
fn main() {
    let mistake = std::io::stdin().lines().next().unwrap().unwrap();
    let (values, zero) = (vec![0; 3], black_box(0usize));
    match mistake.as_str() {
        "index" => drop(values[zero + 3]), // index
        _ => {
            let last = black_box(zero - 1); // overflow, harmless
            assert!(mistake == "harmless" || last < 3);
        }
    }
    println!("ok");
}
"#;

const JAVA: &str = "public class Crash {
    public static void main(String[] arguments) {
        int[] values = new int[3];
        System.out.println(values[3]); // index
    }
}
";

const PYTHON: &str = "def dive(depth: int) -> int:
    return dive(depth + 1)  # stack


if input() == 'stack':
    dive(0)
print([0, 0, 0][3])  # index
";

#[track_caller]
fn assert_explained(name: &str, source: &str, mistake: &str, flags: &[&str], cause: &str) {
    let is_marked = |line: &str| {
        let comment = line.split_once("// ").or_else(|| line.split_once("# "));
        comment.is_some_and(|(_, comment)| comment.contains(mistake))
    };
    let line = source.lines().position(is_marked).unwrap() + 1;
    let case = TrackedWorkspace::of(name, source).try_input(mistake, flags);
    assert_verdict(&case, "RE", "");
    let crash = &case["detail"]["crash"];
    let given = crash["cause"].as_str().unwrap_or_default();
    assert!(
        given.contains(cause) && crash["file"] == name && crash["line"] == line,
        "wanted {cause} at {name}:{line}, got {case:#}"
    );
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn cpp_crashes_get_their_file_line_and_cause() {
    assert_explained("crash.cpp", CPP, "index", &[], "index out of range");
    assert_explained("crash.cpp", CPP, "overflow", &[], "integer overflow");
    assert_explained("crash.cpp", CPP, "stack", &[], "stack overflow");
}

#[test]
#[ignore = "slow"]
fn rust_crashes_get_their_file_line_and_cause() {
    assert_explained("crash.rs", RUST, "index", &[], "index out of bounds");
    assert_explained("crash.rs", RUST, "overflow", &[], "subtract with overflow");
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_crashes_get_their_file_line_and_cause() {
    assert_explained("Crash.java", JAVA, "index", &[], "IndexOutOfBounds");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn python_crashes_get_their_file_line_and_cause() {
    assert_explained("crash.py", PYTHON, "index", &[], "index out of range");
    assert_explained("crash.py", PYTHON, "stack", &[], "RecursionError");
}

#[test]
#[ignore = "slow"]
fn the_human_report_shows_the_explanation() {
    let workspace = TrackedWorkspace::of("crash.rs", RUST);
    let output = finish(workspace.set_input("overflow").command(&[]));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("subtract with overflow"), "{report}");
    assert!(report.contains("crash.rs:8"), "{report}");
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn the_verdict_stays_though_the_second_run_passes() {
    let workspace = TrackedWorkspace::of("crash.cpp", CPP);
    assert_verdict(&workspace.try_input("elusive", &["--debug"]), "AC", "");
    assert_verdict(&workspace.try_input("elusive", &[]), "RE", "SIGABRT");
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn debug_finds_a_mistake_that_does_no_harm_without_it() {
    for (name, source) in [("crash.rs", RUST), ("crash.cpp", CPP)] {
        assert_verdict(
            &TrackedWorkspace::of(name, source).try_input("harmless", &[]),
            "AC",
            "",
        );
        assert_explained(name, source, "harmless", &["--debug"], "overflow");
    }
}

#[test]
fn a_bad_system_call_names_its_usual_cause() {
    let workspace = TrackedWorkspace::of("narrow", "#!/bin/sh\nkill -SYS $$\n");
    assert_verdict(&workspace.try_input("", &[]), "RE", "32-bit");
}
