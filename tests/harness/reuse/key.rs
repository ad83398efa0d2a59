//! Each part of the key, changed alone: the verdict follows.

use std::fs::File;

use super::{assert_cached_after_one_run, echo, expect, script};
use crate::support::{ECHO, Workspace};

/// Replaces text in a file, and leaves its size, date and inode as they were.
fn tamper(workspace: &Workspace, name: &str, old: &str, new: &str) {
    let (path, text) = (workspace.path(name), workspace.read(name));
    assert!(text.contains(old) && old.len() == new.len());
    let date = path.metadata().unwrap().modified().unwrap();
    workspace.file(name, text.replacen(old, new, 1));
    File::open(path).unwrap().set_modified(date).unwrap();
}

#[track_caller]
fn follows_file(workspace: &Workspace, name: &str, old: &str, new: &str) {
    assert_cached_after_one_run(workspace, &[]);
    tamper(workspace, name, old, new);
    expect(workspace, &[], "WA");
}

#[track_caller]
fn follows_flags(workspace: &Workspace, before: &[&str], after: &[&str], verdict: &str) {
    assert_cached_after_one_run(workspace, before);
    expect(workspace, after, verdict);
}

fn with_solution(name: &str, text: &str) -> Workspace {
    let workspace = Workspace::with_own_cache();
    workspace
        .file(&format!("solutions/{name}"), text)
        .case("1", "1\n", "1\n");
    workspace
}

fn with_script(body: &str) -> Workspace {
    with_solution("a.sh", &script(body))
}

/// A C program that prints the macro `N`.
fn printing_n(include: &str) -> Workspace {
    let main = r#"int main(void) { printf("%d\n", N); }"#;
    with_solution("a.c", &format!("#include <stdio.h>\n{include}\n{main}\n"))
}

#[test]
#[ignore = "slow"]
fn the_source() {
    follows_file(&with_script("echo 1"), "solutions/a.sh", "1", "2");
}

#[test]
#[ignore = "slow"]
fn the_input() {
    follows_file(&echo(), "cases/1.in", "1", "2");
}

#[test]
fn the_answer() {
    follows_file(&echo(), "cases/1.out", "1", "2");
}

#[test]
#[ignore = "slow"]
fn the_last_byte_of_a_large_input_or_answer() {
    let text = format!("{}2", "1111111\n".repeat(20_000));
    for name in ["cases/1.in", "cases/1.out"] {
        follows_file(echo().case("1", &text, &text), name, "2", "3");
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_header_that_a_header_includes() {
    let workspace = printing_n(r#"#include "outer.h""#);
    workspace
        .file("solutions/outer.h", "#include \"inner.h\"\n")
        .file("solutions/inner.h", "#define N 1\n");
    follows_file(&workspace, "solutions/inner.h", "1", "2");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_library_header() {
    let workspace = printing_n("#include <kit/n.h>");
    workspace
        .file("judge.toml", r#"library = ["lib"]"#)
        .file("lib/kit/n.h", "#define N 1\n");
    follows_file(&workspace, "lib/kit/n.h", "1", "2");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_new_header_that_hides_the_librarys() {
    let workspace = printing_n(r#"#include "n.h""#);
    workspace
        .file("judge.toml", r#"library = ["lib"]"#)
        .file("lib/n.h", "#define N 1\n");
    assert_cached_after_one_run(&workspace, &[]);
    expect(workspace.file("solutions/n.h", "#define N 2\n"), &[], "WA");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_header_in_a_folder_that_the_flags_name() {
    for sandbox in ["--sandbox=auto", "--sandbox=off"] {
        let workspace = printing_n("#include <n.h>");
        let flag = format!("-I{}", workspace.path("lib").display());
        workspace
            .file(
                "judge.toml",
                format!("[languages.c]\nflags = [\"{flag}\"]\n"),
            )
            .file("lib/n.h", "#define N 1\n");
        assert_cached_after_one_run(&workspace, &[sandbox]);
        tamper(&workspace, "lib/n.h", "1", "2");
        expect(&workspace, &[sandbox], "WA");
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_header_whose_presence_alone_is_tested() {
    let test = "#if __has_include(\"n.h\")\n#define N 2\n#else\n#define N 1\n#endif";
    let workspace = printing_n(test);
    assert_cached_after_one_run(&workspace, &[]);
    expect(workspace.file("solutions/n.h", ""), &[], "WA");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn an_imported_module() {
    for source in [
        "from kit import N\nprint(N)\n",
        "import sys, os as system, kit\nprint(kit.N)\n",
        "import os; import kit\nprint(kit.N)\n",
    ] {
        let workspace = with_solution("a.py", source);
        workspace
            .file("judge.toml", r#"library = ["lib"]"#)
            .file("lib/kit.py", "N: int = 1\n");
        follows_file(&workspace, "lib/kit.py", "1", "2");
    }
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn the_flags() {
    let workspace = printing_n("");
    workspace.file("judge.toml", "[languages.c]\nflags = ['-DN=1']\n");
    follows_file(&workspace, "judge.toml", "1", "2");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_compiler_replaced_by_one_of_the_same_version() {
    let workspace = printing_n("");
    let compiler = workspace.path("kit/bin/compiler");
    workspace
        .file("kit/bin/compiler", script(r#"exec gcc -DN=1 "$@""#))
        .file(
            "judge.toml",
            format!("[languages.c]\ntools = [\"{}\"]\n", compiler.display()),
        );
    follows_file(&workspace, "kit/bin/compiler", "1", "2");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn debug_checks() {
    let main = r#"int main(void) { volatile int n = 2147483647; n += 1; puts("1"); }"#;
    let workspace = with_solution("a.c", &format!("#include <stdio.h>\n{main}\n"));
    follows_flags(&workspace, &[], &["--debug"], "RE");
}

const BUSY: &str = "i=0; while [ $i -lt 10000 ]; do i=$((i + 1)); done; echo 1";

#[test]
#[ignore = "slow"]
fn the_time_limit() {
    let limit = |time| ["--time-limit", time];
    follows_flags(&with_script(BUSY), &limit("60s"), &limit("1ms"), "TLE");
}

#[test]
#[ignore = "slow"]
fn the_time_scale() {
    let scale = |factor| ["--time-limit=100ms", "--time-scale", factor];
    follows_flags(&with_script(BUSY), &scale("100"), &scale("0.01"), "TLE");
}

#[test]
#[ignore = "slow"]
fn the_memory_limit() {
    let workspace = with_script(r"held=$(head -c 12000000 /dev/zero | tr '\0' a); echo 1");
    follows_flags(&workspace, &[], &["--memory-limit=8MiB"], "MLE");
}

#[test]
#[ignore = "slow"]
fn the_output_limit() {
    let workspace = with_script(r"printf '%2000000s\n' 1");
    follows_flags(&workspace, &[], &["--output-limit=1MiB"], "OLE");
}

#[test]
#[ignore = "slow"]
fn the_sandbox() {
    let workspace = echo();
    let answer = workspace.path("cases/1.out");
    let peek = format!("cat \"{}\" || true", answer.display());
    workspace.file("solutions/a.sh", script(&peek));
    assert_cached_after_one_run(&workspace, &["--sandbox=off"]);
    let required = workspace.judge(&["--sandbox=require"]).output().unwrap();
    let this_system_has_none = required.status.code() == Some(2);
    if !this_system_has_none {
        assert_eq!(required.status.code(), Some(1));
        expect(&workspace, &[], "WA");
    }
}

#[test]
#[ignore = "slow"]
fn the_comparison() {
    for (output, flag) in [
        ("x\n1\n", "--compare=tokens"),
        ("X 1\n", "--ignore-case"),
        ("x 1.001\n", "--float-tolerance=0.01"),
    ] {
        let workspace = echo();
        assert_cached_after_one_run(workspace.case("1", output, "x 1\n"), &[flag]);
        expect(&workspace, &[], "WA");
    }
}

#[test]
#[ignore = "slow"]
fn the_name_of_the_output_file() {
    let workspace = with_script("echo 1 > x.txt; echo 2 > y.txt");
    workspace.file("cases/problem.toml", "output_file = 'x.txt'\n");
    follows_file(&workspace, "cases/problem.toml", "x.", "y.");
}

#[test]
fn the_checker() {
    let (workspace, checker) = (echo(), "cases/tools/checker.sh");
    workspace.file(checker, script("exit 0"));
    follows_file(&workspace, checker, "0", "1");
}

#[test]
#[ignore = "slow"]
fn the_interactor() {
    let (workspace, interactor) = (with_script("read n; echo $n"), "cases/tools/interactor.sh");
    workspace.file(interactor, script("echo 7; read n; [ $n = 7 ]"));
    follows_file(&workspace, interactor, "7", "8");
}

#[test]
#[ignore = "slow"]
fn the_validator() {
    let (workspace, validator) = (echo(), "cases/tools/validator.sh");
    assert_cached_after_one_run(workspace.file(validator, script("grep -q 1")), &[]);
    tamper(&workspace, validator, "1", "2");
    let refusal = workspace.judge(&[]).assert().code(2);
    refusal.stderr(predicates::str::contains("valid"));
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn the_signature_and_so_the_driver() {
    let methods = "class Solution:
    def same(self, n: int) -> int: return n
    def next(self, n: int) -> int: return n + 1
";
    let workspace = with_solution("a.py", methods);
    workspace.file("cases/problem.toml", "signature = 'same(n: int) -> int'\n");
    follows_file(&workspace, "cases/problem.toml", "same", "next");
}

/// `a.sh` always prints 1. So do the generator and, given that, the reference.
fn generated() -> Workspace {
    let workspace = Workspace::with_own_cache();
    let settings = "reference = 'b.sh'\n[generate]\ncase = 'generator 1'\n";
    workspace
        .file("cases/problem.toml", settings)
        .file("cases/tools/generator.sh", script("echo $(($1 + 0))"))
        .file("solutions/a.sh", script("echo 1"))
        .file("solutions/b.sh", ECHO);
    workspace
}

#[test]
#[ignore = "slow"]
fn the_generator() {
    follows_file(&generated(), "cases/tools/generator.sh", "0", "1");
}

#[test]
#[ignore = "slow"]
fn the_generators_arguments() {
    follows_file(&generated(), "cases/problem.toml", "1", "2");
}

#[test]
#[ignore = "slow"]
fn the_reference() {
    follows_file(&generated(), "solutions/b.sh", "exec cat", "echo 222");
}
