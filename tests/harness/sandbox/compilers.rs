//! A compiler finds the solution's own files and its library, and no answer.

use serde_json::Value;

use crate::support::Workspace;
use crate::tracked::{TrackedWorkspace, assert_verdict, finish, first_solution};

const ANSWER: &str = "271828";

fn c_including(path: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include \"{path}\"\n); }}\n")
}

fn rust_including(path: &str) -> String {
    format!("fn main() {{ print!(\"{{}}\", include_str!(\"{path}\")); }}\n")
}

fn judge(workspace: &TrackedWorkspace, arguments: &[&str]) -> Value {
    first_solution(&finish(workspace.run(arguments)))
}

/// The unconfined build comes first, so this also shows that a confined run does not reuse it.
#[track_caller]
fn assert_only_builds_unconfined(workspace: &TrackedWorkspace, solution: &str) {
    assert_verdict(&judge(workspace, &[solution, "--sandbox=off"]), "AC", "");
    let confined = judge(workspace, &[solution]);
    assert_verdict(&confined, "CE", "");
    assert!(!confined["message"].as_str().unwrap().contains(ANSWER));
}

fn assert_no_answer_is_included(extension: &str, including: fn(&str) -> String) {
    let in_a_workspace = ("solutions/a", "cases/1", "../cases/1.out");
    let loose = ("a", "1", "1.out");
    for (solution, case, relative) in [in_a_workspace, loose] {
        let workspace = TrackedWorkspace::new(Workspace::new());
        let (solution, answer) = (format!("{solution}.{extension}"), format!("{case}.out"));
        workspace
            .file(&format!("{case}.in"), "\n")
            .file(&answer, ANSWER);
        for path in [relative, workspace.path(&answer).to_str().unwrap()] {
            workspace.file(&solution, including(path));
            assert_only_builds_unconfined(&workspace, &solution);
        }
    }
}

#[test]
#[ignore = "slow"]
fn c_cannot_include_an_answer() {
    assert_no_answer_is_included("c", c_including);
}

#[test]
#[ignore = "slow"]
fn rust_cannot_include_an_answer() {
    assert_no_answer_is_included("rs", rust_including);
}

#[test]
#[ignore = "slow"]
fn a_cargo_package_cannot_include_an_answer() {
    let manifest = "[package]\nname = 'a'\nversion = '0.1.0'\nedition = '2021'\n";
    let workspace = TrackedWorkspace::of("a/Cargo.toml", manifest);
    let answer = workspace.case("1", "\n", ANSWER).path("cases/1.out");
    let main = "solutions/a/src/main.rs";
    workspace.file(main, rust_including(answer.to_str().unwrap()));
    assert_only_builds_unconfined(&workspace, "solutions/a");

    workspace
        .file(main, rust_including("own.txt"))
        .file("solutions/a/src/own.txt", ANSWER);
    assert_verdict(&judge(&workspace, &[]), "AC", "");
}

#[test]
#[ignore = "slow"]
fn a_link_does_not_make_a_header_of_an_answer() {
    let workspace = TrackedWorkspace::of("a.c", &c_including("answer.h"));
    workspace.case("1", "\n", ANSWER);
    std::os::unix::fs::symlink("../cases/1.out", workspace.path("solutions/answer.h")).unwrap();
    assert_only_builds_unconfined(&workspace, "solutions/a.c");
}

#[test]
#[ignore = "slow"]
fn a_library_does_not_open_the_cases_inside_it() {
    let workspace = TrackedWorkspace::of("a.c", &c_including("cases/1.out"));
    workspace
        .case("1", "\n", ANSWER)
        .file("judge.toml", "library = ['.']\n");
    assert_only_builds_unconfined(&workspace, "solutions/a.c");
}

#[test]
#[ignore = "slow"]
fn local_headers_are_found_beside_loose_cases() {
    let workspace = TrackedWorkspace::new(Workspace::new());
    workspace
        .file("1.in", "\n")
        .file("1.out", ANSWER)
        .file("near.h", "#include \"deep/far.h\"\n")
        .file("deep/far.h", ANSWER);
    for path in ["near.h", workspace.path("near.h").to_str().unwrap()] {
        workspace.file("a.c", c_including(path));
        assert_verdict(&judge(&workspace, &["a.c"]), "AC", "");
    }
}

#[test]
#[ignore = "slow"]
fn local_rust_modules_are_found() {
    let workspace = TrackedWorkspace::new(Workspace::new());
    workspace
        .file("1.in", "\n")
        .file("1.out", ANSWER)
        .file("a.rs", "mod e;\nfn main() { print!(\"{}\", e::DIGITS); }\n")
        .file("e.rs", format!("pub const DIGITS: u32 = {ANSWER};\n"));
    assert_verdict(&judge(&workspace, &["a.rs"]), "AC", "");
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn a_library_is_found_once_it_is_named() {
    let library = Workspace::new();
    library
        .file("contest/digits.h", ANSWER)
        .file("digits.py", format!("E = {ANSWER}\n"));
    let named = ["--library", library.root().to_str().unwrap()];

    let workspace = TrackedWorkspace::of("a.c", &c_including("contest/digits.h"));
    workspace.case("1", "\n", ANSWER);
    assert_verdict(&judge(&workspace, &[]), "CE", "contest/digits.h");
    assert_verdict(&judge(&workspace, &named), "AC", "");

    let workspace = TrackedWorkspace::of("a.py", "import digits\nprint(digits.E)\n");
    workspace.case("1", "\n", ANSWER);
    assert_verdict(&judge(&workspace, &[]), "RE", "");
    assert_verdict(&judge(&workspace, &named), "AC", "");
}
