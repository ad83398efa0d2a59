use std::os::unix::fs::symlink;

use serde_json::json;

use super::*;

#[test]
#[ignore = "slow"]
fn every_naming_pairs_the_right_files() {
    let namings = [
        ("a/x.in", "a/x.out", "a/x"),
        ("b/x.in", "b/x.ans", "b/x"),
        ("c/x.in", "c/x.ok", "c/x"),
        ("d/x.in", "d/x.sol", "d/x"),
        ("e/I.1", "e/O.1", "e/1"),
        ("f/in/x.in", "f/out/x.out", "f/x"),
        ("g/in/x.txt", "g/out/x.txt", "g/x"),
        ("h/input/input0.txt", "h/output/output0.txt", "h/0"),
        ("i/input01.txt", "i/output1.txt", "i/01"),
        ("j/01", "j/01.a", "j/01"),
        ("k/input.txt", "k/expected.txt", "k"),
        ("l/input.txt", "l/expected_output.txt", "l"),
        ("m/input.txt", "m/output.txt", "m"),
        ("n/x.in.1", "n/x.out.1", "n/x.1"),
        ("o/X.IN", "o/X.OUT", "o/X"),
        ("p/1.in.txt", "p/1.out.txt", "p/1"),
        ("q/é 'v1.2'.in", "q/é 'v1.2'.out", "q/é 'v1.2'"),
        ("r/x_input.txt", "r/x_output.txt", "r/x"),
        ("s/x.inp", "s/x.answer", "s/x"),
        ("t/a_input0.txt", "t/a_output0.txt", "t/a_0"),
        ("u/grader.in.1", "u/grader.expect.1", "u/grader.1"),
        ("v/x_input (1).txt", "v/x_output (1).txt", "v/x (1)"),
        ("w/test_inputs/inA", "w/test_outputs/outA", "w/test/A"),
        ("x/in_order.stdin", "x/in_order.stdout", "x/in_order"),
        ("y/Input-b.json", "y/ExpectedOutput-b.json", "y/b.json"),
        ("z/é.in", "z/é.exp", "z/é"),
    ];
    let workspace = with_solution();
    for (input, answer, name) in namings {
        workspace.file(&format!("cases/{input}"), name);
        workspace.file(&format!("cases/{answer}"), name);
    }
    let solution = workspace.solution(&[]);
    assert_eq!(names(&solution["cases"]), namings.map(|naming| naming.2));
    assert_eq!(solution["verdict"], "AC");
}

#[test]
fn order_is_natural_with_samples_first() {
    let workspace = with_solution();
    for name in ["10", "big/1", "sample/10", "2", "sample/9"] {
        workspace.case(name, "", "");
    }
    let expected = ["sample/9", "sample/10", "2", "10", "big/1"];
    assert_eq!(names(&list(&workspace, &[])[0]["cases"]), expected);
}

#[test]
fn an_ans_file_beats_an_out_file() {
    let workspace = with_solution();
    (workspace.case("x", "1\n", "an example\n")).file("cases/x.ans", "1\n");
    workspace.judge(&[]).assert().success();
    assert_eq!(passed_over(&list(&workspace, &[])[0])[0].0, "x.out");
}

#[test]
fn pasted_examples_are_cases() {
    let workspace = with_solution();
    let pasted = "Example 1:\r\nInput: 1 2\r\nOutput: 1 2\r\n\r\nInput : 3\r\nOutput : 4\r\n";
    (workspace.file("cases/examples.txt", pasted))
        .file("cases/sample.txt", "\u{feff}Input\n5\nOutput\n5\n")
        .file("cases/notes.txt", "The format.\nInput: n\nOutput: n\n");
    let cases = &workspace.solution(&[])["cases"];
    assert_eq!(names(cases), ["sample/1", "examples/1", "examples/2"]);
    let verdicts = [0, 1, 2].map(|index| &cases[index]["verdict"]);
    assert_eq!(json!(verdicts), json!(["AC", "AC", "WA"]));
}

#[test]
fn a_bad_value_is_traced_to_its_line_and_column() {
    let workspace = with_solution();
    (workspace.file("cases/problem.toml", "signature = 'f(a: int[]) -> int'")).case(
        "1",
        "a = [1,\n  true]",
        "1",
    );
    refuses(&workspace, &[], &["cases/1.in:2:3"]);
    workspace.file("cases/examples.txt", "Input: a = []\nOutput: yes");
    refuses(&workspace, &[], &["cases/examples.txt:2:9"]);
}

#[test]
#[ignore = "slow"]
fn halves_that_do_not_pair_up_are_errors() {
    let faults: [(&[&str], &[&str]); 8] = [
        (&["2.in"], &["cases/2.in", "has no answer", "2.out"]),
        (&["2.out"], &["cases/2.out", "has no input", "2.in"]),
        (&["02"], &["cases/02", "has no answer"]),
        (&["x/input.txt"], &["x/input.txt", "has no answer"]),
        (&["1.ok"], &["cases/1.ok", "1.out could each be the answer"]),
        (&["input1.txt"], &["input1.txt could each be the input"]),
        (&["1", "1.a"], &["two cases are named `1`"]),
        (
            &["x/input.txt", "x/expected.txt", "x/output.txt"],
            &["could each be the answer"],
        ),
    ];
    for (files, parts) in faults {
        let workspace = with_case();
        for file in files {
            workspace.file(&format!("cases/{file}"), "");
        }
        refuses(&workspace, &[], parts);
    }
}

#[test]
fn no_cases_is_an_error() {
    let workspace = with_solution();
    refuses(&workspace, &[], &["cases: there are no cases"]);
    workspace.file("cases/notes.md", "");
    refuses(&workspace, &[], &["cases: there are no cases"]);
}

#[test]
fn other_files_are_passed_over_and_hidden_ones_ignored() {
    let workspace = with_case();
    for name in ["README", "1.in~", "._2.in", ".git/3.in", "statement.md"] {
        workspace.file(&format!("cases/{name}"), "");
    }
    symlink("nowhere", workspace.path("cases/.#1.in")).unwrap();
    let problem = &list(&workspace, &[])[0];
    assert_eq!(names(&problem["cases"]), ["1"]);
    let files: Vec<_> = passed_over(problem).iter().map(|file| file.0).collect();
    assert_eq!(files, ["1.in~", "README"]);
}

#[test]
fn links_are_followed_but_not_round_in_loops() {
    let workspace = with_case();
    (workspace.file("elsewhere/1.in", "")).file("elsewhere/1.out", "");
    symlink("../elsewhere", workspace.path("cases/linked")).unwrap();
    assert_eq!(names(&list(&workspace, &[])[0]["cases"]), ["1", "linked/1"]);
    for target in [".", "..", "loop"] {
        symlink(target, workspace.path("cases/loop")).unwrap();
        refuses(&workspace, &[], &["cases/loop", "makes a loop"]);
        std::fs::remove_file(workspace.path("cases/loop")).unwrap();
    }
}

#[test]
fn a_broken_link_or_a_pipe_is_no_case() {
    let workspace = with_case();
    symlink("nowhere", workspace.path("cases/group")).unwrap();
    refuses(&workspace, &[], &["cases/group", "leads nowhere"]);
    std::fs::remove_file(workspace.path("cases/group")).unwrap();
    workspace.file("cases/2.out", "");
    symlink("nowhere", workspace.path("cases/2.in")).unwrap();
    refuses(&workspace, &[], &["cases/2.in", "leads nowhere"]);
    std::fs::remove_file(workspace.path("cases/2.in")).unwrap();
    let mut mkfifo = std::process::Command::new("mkfifo");
    let made = mkfifo.arg(workspace.path("cases/2.in")).status();
    assert!(made.unwrap().success());
    refuses(&workspace, &[], &["cases/2.in", "not a regular file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let workspace = with_case();
    let path = |name: &[u8]| workspace.root().join(std::ffi::OsStr::from_bytes(name));
    std::fs::rename(workspace.path("solutions/echo.sh"), path(b"solutions/\xE9")).unwrap();
    std::fs::write(path(b"cases/\xFF.in"), "7").unwrap();
    std::fs::write(path(b"cases/\xFF.out"), "7").unwrap();
    let solution = workspace.solution(&["\\xE9", "--case", "\\xFF"]);
    assert_eq!(names(&solution["cases"]), ["\\xFF"]);
    assert_eq!(solution["verdict"], "AC");
}

#[test]
fn a_tree_past_the_limit_of_depth_is_refused() {
    let workspace = with_case();
    workspace.case(&("d/".repeat(63) + "1"), "", "");
    assert_eq!(names(&list(&workspace, &[])[0]["cases"]).len(), 2);
    workspace.case(&("d/".repeat(64) + "1"), "", "");
    refuses(&workspace, &[], &["more than 64 deep"]);
}

#[test]
#[ignore = "slow"]
fn links_that_multiply_a_tree_are_refused() {
    let workspace = with_case();
    for file in 0..1100 {
        workspace.file(&format!("many/{file}.md"), "");
        symlink("../many", workspace.path(&format!("cases/{file}"))).unwrap();
    }
    refuses(&workspace, &[], &["more than 1000000 files"]);
}

#[test]
#[ignore = "slow"]
fn cases_are_selected_by_name_group_or_glob() {
    let workspace = with_solution();
    for name in ["a1", "a[1]", "big/1", "big/2", "bigger/1"] {
        workspace.case(name, "", "");
    }
    let selections: [(&[&str], &[&str]); 5] = [
        (&["a[1]"], &["a[1]"]),
        (&["a[0-9]"], &["a1"]),
        (&["big"], &["big/1", "big/2"]),
        (&["*/1"], &["big/1", "bigger/1"]),
        (&["bi?/", "a1"], &["a1", "big/1", "big/2"]),
    ];
    for (globs, expected) in selections {
        let flags: Vec<_> = globs.iter().flat_map(|glob| ["--case", glob]).collect();
        assert_eq!(names(&workspace.solution(&flags)["cases"]), expected);
    }
    let flags = ["--case", "a1", "--case", "big/3"];
    refuses(&workspace, &flags, &["big/3 matches no case", "big/1"]);
}

#[test]
#[ignore = "slow"]
fn a_declared_failure_need_not_show_on_a_selection() {
    let workspace = Workspace::new();
    (workspace.file("solutions/wrong_answer/echo.sh", ECHO)).case("passes", "1", "1");
    workspace.judge(&["--case", "*"]).assert().code(1);
    workspace.case("fails", "1", "2");
    workspace.judge(&["--case", "passes"]).assert().success();
}
