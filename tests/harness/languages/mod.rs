//! Every kind of solution, built with its real toolchain.

mod imports;
mod machines;
mod rows;

use crate::support::{ECHO, Workspace};
use predicates::prelude::*;
use predicates::str::contains;

const RUST_SEVEN: &str = "fn main() { println!(\"7\"); }";
const C_SEVEN: &str = "#include <stdio.h>\nint main(void) { puts(\"7\"); }";

/// A workspace whose one answer is 7.
fn seven(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("1", "3 4\n", "7\n")
        .file("judge.toml", "time_limit = \"30s\"\n");
    for (name, content) in files {
        workspace.file(&format!("solutions/{name}"), content);
    }
    workspace
}

/// Each solution's name, language and verdict.
fn verdicts(workspace: &Workspace) -> Vec<String> {
    let report = workspace.report(&["--fresh"]);
    let solutions = report["problems"][0]["solutions"]
        .as_array()
        .unwrap()
        .iter();
    let line = |solution: &serde_json::Value| {
        ["name", "language", "verdict"]
            .map(|field| solution[field].as_str().unwrap_or("-"))
            .join(" ")
    };
    solutions.map(line).collect()
}

fn accepts(language: &str, name: &str, source: &str) {
    assert_eq!(
        verdicts(&seven(&[(name, source)])),
        [format!("{name} {language} AC")]
    );
}

#[test]
#[ignore = "slow"]
#[needs("gcc", "g++")]
fn each_compiler_defines_online_judge() {
    let c = "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main(void) { puts(\"7\"); }\n#endif\n";
    accepts("c", "a.c", c);
    accepts("cpp", "a.cc", c);
    accepts(
        "rust",
        "my sum.rs",
        &format!("#[cfg(ONLINE_JUDGE)]\n{RUST_SEVEN}"),
    );
}

#[test]
#[ignore = "slow"]
#[needs("node")]
fn javascript_reads_dev_stdin() {
    let source = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');\nconsole.log(+a + +b);";
    accepts("javascript", "a.js", source);
}

#[test]
#[ignore = "slow"]
#[needs("node")]
fn javascript_has_the_input_and_output_of_judges_shells() {
    let shell = "var total = 0, line;
        while ((line = readline()) !== null) total += line.length;
        write('a', total); putstr('\\n'); console.log('b'); print('c', [1, 2]); quit(); print('late');";
    let own = "const readline = require('readline'), print = console.log; let total = 0;
        readline.createInterface({ input: process.stdin }).on('line', line => total += line.length)
            .on('close', () => print(`a ${total}\\nb\\nc 1,2`));";
    let workspace = Workspace::new();
    let long_lines = format!("{0}\n\n{0}\nx", "é".repeat(100_001));
    workspace
        .case("1", long_lines, "a 200003\nb\nc 1,2\n")
        .file("judge.toml", "time_limit = '30s'")
        .file("solutions/own.js", own)
        .file("solutions/shell.js", shell);
    assert_eq!(
        verdicts(&workspace),
        ["own.js javascript AC", "shell.js javascript AC"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("go")]
fn go_is_built() {
    let source = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }";
    accepts("go", "a.go", source);
}

#[test]
#[needs("python3")]
fn python_may_be_named_like_a_module_that_it_imports() {
    let source = "import bisect\nprint(bisect.bisect(range(9), 6))";
    accepts("python", "bisect.py", source);
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn python_sees_its_virtual_environment_and_has_exit() {
    let workspace = seven(&[("a.py", "import kit\nprint(kit.SEVEN)\nexit(0)")]);
    let mut python = assert_cmd::Command::new("python3");
    python
        .args(["-m", "venv", "--without-pip"])
        .arg(workspace.path("env"))
        .assert()
        .success();
    let version = workspace
        .path("env/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    std::fs::write(version.path().join("site-packages/kit.py"), "SEVEN = 7").unwrap();
    let settings = format!(
        "[languages.python]\ntools = [{:?}]",
        workspace.path("env/bin/python3")
    );
    workspace.file("judge.toml", settings);
    assert_eq!(verdicts(&workspace), ["a.py python AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("python3", "gcc")]
fn imports_are_followed_however_they_are_written() {
    let with_library = |name: &str, source: &str, settings: &str| {
        let workspace = seven(&[(name, source), ("near.h", "")]);
        workspace
            .file("lib/kit/__init__.py", "from .deep import SEVEN")
            .file("lib/kit/deep.py", "SEVEN = 7")
            .file("lib/kit.h", "#define SEVEN \"7\"")
            .file("judge.toml", format!("time_limit = '30s'\n{settings}"));
        assert_eq!(workspace.solution(&[])["verdict"], "AC", "{name}");
    };
    with_library(
        "a.py",
        "import os; import sys as s, re, kit\nprint(kit.SEVEN)",
        "library = ['lib']",
    );
    let source = "#include <stdio.h>\n#include <kit.h>\n#if __has_include(\"near.h\")\nint main(void) { puts(SEVEN); }\n#endif";
    with_library("a.c", source, "[languages.c]\nflags = ['-I', '../lib']");
}

#[test]
#[ignore = "slow"]
#[needs("pypy3")]
fn pypy_is_one_line_of_judge_toml() {
    let workspace = seven(&[(
        "a.py",
        "import sys\nprint(7 if hasattr(sys, 'pypy_version_info') else 0)",
    )]);
    workspace.file(
        "judge.toml",
        "time_limit = '30s'\n[languages.python]\ntools = ['pypy3']\n",
    );
    assert_eq!(verdicts(&workspace), ["a.py python AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_takes_any_file_name_a_package_and_two_mains() {
    let class = |print| {
        format!(
            "public class Main {{ public static void main(String[] a) {{ System.out.println({print}); }} }}"
        )
    };
    let packaged = format!(
        "package my.contest;\n{}",
        class("Boolean.getBoolean(\"ONLINE_JUDGE\") ? 7 : 0")
    );
    let workspace = seven(&[("dp-port 2.java", &packaged), ("wrong.java", &class("8"))]);
    assert_eq!(
        verdicts(&workspace),
        ["dp-port 2.java java AC", "wrong.java java WA"]
    );
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn java_may_churn_through_garbage_and_use_most_of_its_memory() {
    let source = "public class Main { static Object kept; public static void main(String[] a) {
        long[] big = new long[20_000_000];
        for (int i = 0; i < 4000; i++) kept = new byte[500_000];
        System.out.println(7 + big[5]); } }";
    accepts("java", "a.java", source);
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn javas_garbage_leaves_room_for_its_stack_and_one_array_may_fill_its_heap() {
    let recursive = "public class Main { static Object[] kept = new Object[70];
        static int down(int n) { return n == 0 ? 7 : down(n - 1); }
        public static void main(String[] a) {
            for (int i = 0; i < 4000; i++) kept[i % 70] = new byte[500_000];
            System.out.println(down(1_000_000)); } }";
    accepts("java", "a.java", recursive);
    let array = "class A { public static void main(String[] a) { System.out.println(7 + (new int[50_000_000])[5]); } }";
    accepts("java", "a.java", array);
}

#[test]
#[ignore = "slow"]
#[needs("javac")]
fn a_java_library_brings_its_whole_package() {
    let main = "import static kit.Sum.seven;\nclass A { public static void main(String[] a) { System.out.println(seven()); } }";
    let workspace = seven(&[("a.java", main)]);
    workspace
        .file(
            "lib/kit/Sum.java",
            "package kit; public class Sum { public static int seven() { return Part.N; } }",
        )
        .file(
            "lib/kit/Part.java",
            "package kit; class Part { static int N = 7; }",
        );
    assert_eq!(workspace.solution(&["--library", "lib"])["verdict"], "AC");
}

#[test]
#[needs("python3")]
fn python_may_raise_its_stack_and_name_its_encoding() {
    let source = b"# coding: cp1251\nimport resource as r\nhard = r.getrlimit(r.RLIMIT_STACK)[1]\n\
        r.setrlimit(r.RLIMIT_STACK, (hard, hard))\nprint(6 + len('\xe6') if hard != 256 << 20 else 0)";
    let workspace = seven(&[]);
    workspace.file("solutions/a.py", source);
    assert_eq!(verdicts(&workspace), ["a.py python AC"]);
}

#[test]
#[needs("python3")]
fn a_folder_of_unrelated_programs_is_not_judged_by_its_first() {
    let workspace = seven(&[
        ("mine/a.py", "print(7)"),
        ("mine/b.py", "print(8)"),
        ("whole/a.py", "N = 7"),
        ("whole/b.py", "import a\nprint(a.N)"),
    ]);
    assert_eq!(verdicts(&workspace), ["mine python CE", "whole python AC"]);
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn headers_without_an_extension_or_named_by_a_flag_are_part_of_the_build() {
    let workspace = Workspace::new();
    workspace
        .file("1.in", "")
        .file("1.out", "7")
        .file(
            "a.c",
            "#include \"kit/all\"\nint main(void) { printf(\"%d\", N); }",
        )
        .file("kit/all", "#include <stdio.h>")
        .file("judge.toml", "[languages.c]\nflags = ['-include', 'n.h']");
    for (number, verdict) in [(7, "AC"), (8, "WA")] {
        workspace.file("n.h", format!("#define N {number}"));
        assert_eq!(workspace.solution(&["a.c"])["verdict"], verdict);
    }
    for own in ["1.in", "n.h", "a.c", "judge.toml"] {
        let refused = workspace.judge(&["a.c", "--output", own]).assert().code(2);
        refused.stderr(contains("would overwrite"));
    }
}

#[test]
fn a_script_needs_only_its_first_line() {
    let workspace = seven(&[("saved on windows", "#!/usr/bin/env sh\r\necho 7\r\n")]);
    assert_eq!(verdicts(&workspace), ["saved on windows executable AC"]);
    let workspace = seven(&[("a", "#!/bin/sh\necho 7\n"), ("b", "#!/no/such/shell\n")]);
    assert_eq!(
        verdicts(&workspace),
        ["a executable AC", "b executable SKIP"]
    );
}

#[test]
fn a_built_binary_is_a_solution() {
    let workspace = Workspace::new();
    workspace
        .case("1", "", "")
        .file("solutions/true", std::fs::read("/usr/bin/true").unwrap());
    assert_eq!(verdicts(&workspace), ["true executable AC"]);
}

#[test]
#[needs("gcc")]
fn a_folder_of_sources_is_one_program() {
    let workspace = seven(&[
        (
            "modules/main.rs",
            "mod sum;\nfn main() { println!(\"{}\", sum::SEVEN); }",
        ),
        ("modules/sum.rs", "pub const SEVEN: i32 = 7;"),
    ]);
    assert_eq!(verdicts(&workspace), ["modules rust AC"]);
    let workspace = seven(&[
        (
            "parts/print.c",
            "#include <stdio.h>\n#include \"inc/sum.h\"\nint main(void) { printf(\"%d\", sum()); }",
        ),
        ("parts/inc/sum.h", "int sum(void);"),
        ("parts/sum.c", "int sum(void) { return 7; }"),
    ]);
    assert_eq!(verdicts(&workspace), ["parts c AC"]);
}

#[test]
#[ignore = "slow"]
fn a_cargo_package_gets_its_dependencies() {
    let package = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
    };
    let manifest = package(
        "sum",
        "[dependencies]\nitoa = '1'\nmine = { path = '../../mine' }\n",
    );
    let workspace = seven(&[
        ("sum/Cargo.toml", &manifest),
        (
            "sum/src/main.rs",
            "fn main() { println!(\"{}\", itoa::Buffer::new().format(mine::SEVEN)); }",
        ),
    ]);
    workspace
        .file("mine/Cargo.toml", package("mine", ""))
        .file("mine/src/lib.rs", "pub const SEVEN: i32 = 7;");
    assert_eq!(verdicts(&workspace), ["sum cargo AC"]);
}

#[test]
fn a_script_folder_may_have_a_folder_called_bin() {
    let workspace = seven(&[
        ("own/run", "#!/bin/sh\necho 7\n"),
        ("own/bin/a", "x"),
        ("own/bin/b", "y"),
    ]);
    assert_eq!(verdicts(&workspace), ["own scripts AC"]);
}

#[test]
fn a_folder_called_target_is_part_of_a_program_without_cargo() {
    let workspace = seven(&[
        ("own/run", "#!/bin/sh\nexec cat \"${0%/*}/target/seven\"\n"),
        ("own/target/seven", "7\n"),
    ]);
    assert_eq!(verdicts(&workspace), ["own scripts AC"]);
}

#[test]
#[needs("javac")]
fn a_java_package_may_be_called_bin() {
    let source = "package bin; public class Main { static class Second {}
        public static void main(String[] arguments) { System.out.println(7); } }";
    accepts("java", "Main.java", source);
}

#[test]
fn hidden_files_do_not_decide_a_folders_language() {
    let workspace = seven(&[
        ("own/main.rs", RUST_SEVEN),
        ("own/.venv/a.py", ""),
        ("own/.venv/b.py", ""),
    ]);
    assert_eq!(verdicts(&workspace), ["own rust AC"]);
}

#[test]
#[ignore = "slow"]
fn a_compile_error_names_the_users_line_and_stops_nobody_else() {
    let workspace = seven(&[
        ("broken.rs", "fn main() {\n    missing();\n}"),
        ("fine.rs", RUST_SEVEN),
    ]);
    assert_eq!(
        verdicts(&workspace),
        ["broken.rs rust CE", "fine.rs rust AC"]
    );
    let message =
        contains("cannot find function `missing`").and(contains("--> solutions/broken.rs:2:5"));
    workspace.judge(&[]).assert().code(1).stdout(message);
}

#[test]
fn judge_toml_adds_a_language() {
    let workspace = seven(&[("a.seven", "7\n")]);
    workspace.file(
        "judge.toml",
        "[languages.text]\nextensions = ['seven']\ntools = ['cat']\nrun = ['{tool}', '{source}']\n",
    );
    assert_eq!(verdicts(&workspace), ["a.seven text AC"]);
}

#[test]
fn a_row_of_the_users_own_inherits_nothing_from_a_later_built_in_one() {
    let workspace = seven(&[("a.ts", "7\n")]);
    let row = "extensions = ['ts']\ntools = ['cat']\nrun = ['{tool}', '{source}']";
    workspace.file("judge.toml", format!("[languages.typescript]\n{row}"));
    assert_eq!(verdicts(&workspace), ["a.ts typescript AC"]);
}

#[test]
#[ignore = "slow"]
fn doctor_names_every_language_on_one_screen() {
    let workspace = Workspace::new();
    for path in [std::env::var_os("PATH").unwrap(), "".into()] {
        let output = workspace.judge(&["doctor"]).env("PATH", path).unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.lines().count() <= 24, "{text}");
        for name in ["cpp", "kotlin", "haskell", "python2", "typescript"] {
            assert!(text.contains(name), "{text}");
        }
    }
    let mut details = workspace.judge(&["doctor", "haskell"]);
    (details.env("PATH", "").assert().success()).stdout(contains("apt install ghc"));
    let mut unknown = workspace.judge(&["doctor", "c++"]);
    unknown.assert().code(2).stderr(contains("cpp"));
}

#[test]
fn a_missing_toolchain_is_a_skip_with_advice_and_fails_only_under_strict() {
    let workspace = seven(&[("a.c", C_SEVEN), ("b", "#!/bin/sh\necho 7\n")]);
    workspace.file("judge.toml", "[languages.c]\ntools = ['no-such-cc']\n");
    let advice = || contains("no-such-cc was not found").and(contains("install GCC"));
    workspace
        .judge(&[])
        .assert()
        .success()
        .stdout(contains("SKIP").and(advice()));
    workspace.judge(&["--strict"]).assert().code(1);
    workspace
        .judge(&["solutions/a.c"])
        .assert()
        .code(2)
        .stderr(contains("nothing was judged"));
    workspace
        .judge(&["doctor", "c", "rust"])
        .assert()
        .success()
        .stdout(advice().and(contains("rustc")));
}

#[test]
fn exec_passes_the_streams_through_and_reports_a_crash() {
    let workspace = Workspace::new();
    workspace
        .file("echo", ECHO)
        .file("crash", "#!/bin/sh\necho so far; echo oh >&2; exit 3\n");
    workspace
        .judge(&["exec", "echo"])
        .write_stdin("a\r\nb")
        .assert()
        .success()
        .stdout("a\nb");
    let crashed = workspace
        .judge(&["exec", "crash"])
        .assert()
        .code(1)
        .stdout("so far\n");
    crashed.stderr(contains("oh\nRE: exited with code 3"));
}

#[test]
#[ignore = "slow"]
fn named_files_stand_in_for_the_standard_streams() {
    let workspace = Workspace::new();
    workspace
        .case("1", "7\r\n", "7\n")
        .file(
            "cases/problem.toml",
            "input_file = 'gift.in'\noutput_file = 'gift.out'\n",
        )
        .file(
            "solutions/copy",
            "#!/bin/sh\ncat gift.in > gift.out; echo debugging\n",
        )
        .file(
            "solutions/link",
            format!(
                "#!/bin/sh\nln -s \"{}\" gift.out\n",
                workspace.path("cases/1.out").display()
            ),
        )
        .file("solutions/streams", ECHO);
    assert_eq!(
        verdicts(&workspace),
        [
            "copy executable AC",
            "link executable WA",
            "streams executable WA"
        ]
    );
    workspace
        .judge(&[])
        .assert()
        .stdout(contains("did not write gift.out"));
}

#[test]
#[needs("gcc", "ld.gold")]
fn a_linker_that_refuses_the_static_flags_still_builds() {
    let workspace = seven(&[("a.c", C_SEVEN)]);
    let settings = "time_limit = \"30s\"\nlanguages.c.flags = [\"-fuse-ld=gold\"]";
    workspace.file("judge.toml", settings);
    assert_eq!(verdicts(&workspace), ["a.c c AC"]);
}
