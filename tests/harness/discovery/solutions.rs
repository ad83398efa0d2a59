use super::*;

#[test]
fn a_files_place_and_nature_say_what_it_is() {
    let workspace = with_case();
    let programs = [
        "10.rs",
        "9.CPP",
        "package/Cargo.toml",
        "several/src/main.c",
        "wrong_answer/greedy.py",
    ];
    let others = [
        "#9.cpp#",
        "9.cpp.bak",
        "9.cpp~",
        "9.o",
        "Makefile",
        "__pycache__/9.pyc",
        "include/util.h",
        "lib/module.py",
        "notes.md",
        "util.hpp",
    ];
    for name in programs.iter().chain(&others) {
        workspace.file(&format!("solutions/{name}"), "");
    }
    workspace.file("judge.toml", "library = ['solutions/lib']");
    workspace.file("solutions/a.out", b"\x7FELF");
    let problem = &list(&workspace, &[])[0];
    let expected = "9.CPP 10.rs a.out echo.sh package several wrong_answer/greedy.py";
    assert_eq!(names(&problem["solutions"]).join(" "), expected);
    assert_eq!(problem["solutions"][6]["expected"], "WA");
    assert_eq!(passed_over(problem).len(), others.len());
    assert!(passed_over(problem).contains(&("util.hpp", "a header")));
}

#[test]
fn an_unknown_language_is_skipped_with_the_reason() {
    let workspace = with_case();
    workspace.file("solutions/a.idr", "main = interact id");
    let solution = workspace.solution(&[]);
    assert_eq!(solution["verdict"], "SKIP");
    assert!(solution["message"].as_str().unwrap().contains(".idr"));
    workspace.judge(&["a.idr"]).assert().code(2);
}

#[test]
fn no_solutions_is_an_error() {
    let workspace = Workspace::new();
    workspace.case("1", "", "");
    refuses(&workspace, &[], &["solutions: there are no solutions"]);
    workspace.file("solutions/notes.md", "");
    refuses(&workspace, &[], &["solutions: there are no solutions"]);
}

#[test]
fn a_misspelt_verdict_folder_is_not_taken_for_a_program() {
    let workspace = with_case();
    workspace.file("solutions/runtime_error/a.sh", ECHO);
    judges_the_rest(&workspace, "rename it to run_time_error");
}

#[test]
#[ignore = "slow"]
fn what_lies_outside_every_problem_is_an_error_that_names_the_problems() {
    let strays = [
        ("solutions/a.rs", "solutions/one/, solutions/two/"),
        ("solutions/wrong_answer/a.rs", "solutions/one/"),
        ("solutions/three/a.rs", "add them in cases/three/"),
        ("cases/1.in", "cases/one/, cases/two/"),
        ("cases/problem.toml", "cases/one/"),
        ("cases/three/1.in", "add them in solutions/three/"),
    ];
    for (stray, fix) in strays {
        let workspace = targets::two_problems();
        (workspace.file("solutions/README.md", "")).file("cases/notes/todo.md", "");
        workspace.file(stray, "");
        let outcome = workspace.judge(&["list"]).assert().code(2);
        outcome.stderr(predicate::str::contains(fix));
        assert_eq!(list(&workspace, &["one"]).len(), 1);
    }
}

#[test]
fn a_problem_whose_two_folders_differ_in_name_is_not_read_as_a_group() {
    let workspace = Workspace::new();
    (workspace.file("solutions/sum/a.sh", ECHO))
        .file("cases/sums/problem.toml", "")
        .case("sums/1", "", "");
    refuses(&workspace, &[], &["sums/problem.toml", "the same name"]);
}
