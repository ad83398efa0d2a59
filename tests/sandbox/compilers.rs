//! A compiler finds the solution's own files and its library, and no answer.

use serde_json::Value;

use crate::rig::{Rig, assert_verdict, finish, first_solution};
use crate::support::{Workspace, has};

const ANSWER: &str = "271828";

fn c_including(path: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ printf(\"%d\",\n#include \"{path}\"\n); }}\n")
}

fn rust_including(path: &str) -> String {
    format!("fn main() {{ print!(\"{{}}\", include_str!(\"{path}\")); }}\n")
}

fn judge(rig: &Rig, arguments: &[&str]) -> Value {
    first_solution(&finish(rig.run(arguments)))
}

/// The free build comes first, so this also shows that the cache does not hand it out later.
#[track_caller]
fn assert_only_builds_unconfined(rig: &Rig, solution: &str) {
    assert_verdict(&judge(rig, &[solution, "--sandbox=off"]), "AC", "");
    let confined = judge(rig, &[solution]);
    assert_verdict(&confined, "CE", "");
    assert!(!confined["message"].as_str().unwrap().contains(ANSWER));
}

fn assert_no_answer_is_included(extension: &str, including: fn(&str) -> String) {
    let in_a_workspace = ("solutions/a", "cases/1", "../cases/1.out");
    let loose = ("a", "1", "1.out");
    for (solution, case, relative) in [in_a_workspace, loose] {
        let rig = Rig::around(Workspace::new());
        let (solution, answer) = (format!("{solution}.{extension}"), format!("{case}.out"));
        rig.file(&format!("{case}.in"), "\n").file(&answer, ANSWER);
        for path in [relative, rig.path(&answer).to_str().unwrap()] {
            rig.file(&solution, including(path));
            assert_only_builds_unconfined(&rig, &solution);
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
    let rig = Rig::of("a/Cargo.toml", manifest);
    let answer = rig.case("1", "\n", ANSWER).path("cases/1.out");
    let main = "solutions/a/src/main.rs";
    rig.file(main, rust_including(answer.to_str().unwrap()));
    assert_only_builds_unconfined(&rig, "solutions/a");

    rig.file(main, rust_including("own.txt"))
        .file("solutions/a/src/own.txt", ANSWER);
    assert_verdict(&judge(&rig, &[]), "AC", "");
}

#[test]
#[ignore = "slow"]
fn a_link_does_not_make_a_header_of_an_answer() {
    let rig = Rig::of("a.c", &c_including("answer.h"));
    rig.case("1", "\n", ANSWER);
    std::os::unix::fs::symlink("../cases/1.out", rig.path("solutions/answer.h")).unwrap();
    assert_only_builds_unconfined(&rig, "solutions/a.c");
}

#[test]
#[ignore = "slow"]
fn a_library_does_not_open_the_cases_inside_it() {
    let rig = Rig::of("a.c", &c_including("cases/1.out"));
    rig.case("1", "\n", ANSWER)
        .file("judge.toml", "library = ['.']\n");
    assert_only_builds_unconfined(&rig, "solutions/a.c");
}

#[test]
#[ignore = "slow"]
fn local_headers_are_found_beside_loose_cases() {
    let rig = Rig::around(Workspace::new());
    rig.file("1.in", "\n")
        .file("1.out", ANSWER)
        .file("near.h", "#include \"deep/far.h\"\n")
        .file("deep/far.h", ANSWER);
    for path in ["near.h", rig.path("near.h").to_str().unwrap()] {
        rig.file("a.c", c_including(path));
        assert_verdict(&judge(&rig, &["a.c"]), "AC", "");
    }
}

#[test]
#[ignore = "slow"]
fn local_rust_modules_are_found() {
    let rig = Rig::around(Workspace::new());
    rig.file("1.in", "\n")
        .file("1.out", ANSWER)
        .file("a.rs", "mod e;\nfn main() { print!(\"{}\", e::DIGITS); }\n")
        .file("e.rs", format!("pub const DIGITS: u32 = {ANSWER};\n"));
    assert_verdict(&judge(&rig, &["a.rs"]), "AC", "");
}

#[test]
#[ignore = "slow"]
fn a_library_is_found_once_it_is_named() {
    let library = Workspace::new();
    library
        .file("contest/digits.h", ANSWER)
        .file("digits.py", format!("E = {ANSWER}\n"));
    let named = ["--library", library.root().to_str().unwrap()];

    let rig = Rig::of("a.c", &c_including("contest/digits.h"));
    rig.case("1", "\n", ANSWER);
    assert_verdict(&judge(&rig, &[]), "CE", "contest/digits.h");
    assert_verdict(&judge(&rig, &named), "AC", "");

    if has("python3") {
        let rig = Rig::of("a.py", "import digits\nprint(digits.E)\n");
        rig.case("1", "\n", ANSWER);
        assert_verdict(&judge(&rig, &[]), "RE", "");
        assert_verdict(&judge(&rig, &named), "AC", "");
    }
}
