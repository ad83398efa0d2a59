//! Nothing that looks like a solution or a case is passed over in silence, or given to the wrong
//! program.

use super::*;

const CODE: &str = "print(input())\n";

fn reported(workspace: &Workspace, arguments: &[&str]) -> Vec<String> {
    let report = workspace.report(arguments);
    let files = report["passed_over"].as_array().into_iter().flatten();
    files
        .map(|file| file["path"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_report_names_what_looks_like_a_solution() {
    let workspace = with_case();
    for name in [
        "alice",
        "bob.txt",
        "carl.md",
        "dora.zip",
        "eve/hw.txt",
        "target/main.py",
    ] {
        workspace.file(&format!("solutions/{name}"), CODE);
    }
    for name in [
        "Makefile",
        "README.md",
        "a.py~",
        "util.h",
        "venv/pyvenv.cfg",
        "venv/a.py",
    ] {
        workspace.file(&format!("solutions/{name}"), CODE);
    }
    workspace.file("solutions/ideas.txt", "Sort first.");
    let expected = ["alice", "bob.txt", "carl.md", "dora.zip", "eve", "target"];
    assert_eq!(
        reported(&workspace, &[]),
        expected.map(|name| format!("solutions/{name}"))
    );
    let outcome = workspace.judge(&[]).assert().success();
    outcome.stdout(predicate::str::contains("solutions/alice was passed over"));
    assert_eq!(reported(&workspace, &["echo.sh"]), [""; 0]);
}

#[test]
fn the_report_names_what_looks_like_a_case() {
    let workspace = with_case();
    for name in [
        "2.dat",
        "more.zip",
        "x_input2.txt",
        "notes.md",
        "3.in.bak",
        "3.out.bak",
    ] {
        workspace.file(&format!("cases/{name}"), "");
    }
    let expected = ["cases/2.dat", "cases/more.zip", "cases/x_input2.txt"];
    assert_eq!(reported(&workspace, &[]), expected);

    let loose = Workspace::new();
    for name in [
        "a.sh",
        "input.py",
        "output.py",
        "t1.txt",
        "samples/1.in",
        "2.in.gz",
        "2.zip",
    ] {
        loose.file(name, ECHO);
    }
    refuses(
        &loose,
        &["a.sh"],
        &["no cases; passed over: 2.in.gz, samples, t1.txt"],
    );
}

#[test]
fn a_second_download_is_a_second_case() {
    let workspace = Workspace::new();
    (workspace.file("a.sh", ECHO))
        .file("test_input.txt", "1")
        .file("test_output.txt", "1")
        .file("test_input (1).txt", "2")
        .file("test_output (1).txt", "4");
    let solution = workspace.solution(&["a.sh"]);
    assert_eq!(names(&solution["cases"]), ["test", "test (1)"]);
    assert_eq!(solution["verdict"], "WA");
}

#[test]
fn cases_named_after_a_source_are_that_sources() {
    let workspace = Workspace::new();
    for name in [
        "a.py",
        "a_slow.py",
        "b.cpp",
        "b2.cpp",
        "c.py",
        "gen.py",
        "b_2.in",
    ] {
        workspace.file(name, "");
    }
    for name in ["a_1", "A2", "b_1", "b2_1", "gen_1"] {
        (workspace.file(&format!("{name}.in"), "")).file(&format!("{name}.ans"), "");
    }
    let cases = |targets: &[&str]| -> Vec<_> {
        let problems = list(&workspace, targets);
        let sorted = |problem: &Value| {
            let mut cases = names(&problem["cases"]);
            cases.sort_unstable();
            cases.join(" ")
        };
        problems.iter().map(sorted).collect()
    };
    assert_eq!(cases(&["a.py", "a_slow.py"]), ["A2 a_1 gen_1"]);
    assert_eq!(cases(&["b2.cpp", "c.py"]), ["b2_1 gen_1", "gen_1"]);
    refuses(&workspace, &["b.cpp"], &["b_2.in", "has no answer"]);
}

#[test]
fn other_solutions_share_the_cases_of_the_only_source_that_has_some() {
    let workspace = Workspace::new();
    for name in ["gift.py", "brute.py", "gift.in", "gift.out"] {
        workspace.file(name, "");
    }
    assert_eq!(
        names(&list(&workspace, &["brute.py"])[0]["cases"]),
        ["gift"]
    );
}

#[test]
#[needs("python3")]
fn a_folder_never_starts_in_its_installed_packages() {
    let workspace = Workspace::new();
    (workspace.case("1", "1", "1"))
        .file("solutions/bob/hw.py", CODE)
        .file("solutions/bob/env/pyvenv.cfg", "")
        .file("solutions/bob/env/lib/pip/__main__.py", "print('pip')")
        .file("solutions/bob/node_modules/a/main.js", "")
        .file("solutions/bob/node_modules/a/main.py", "");
    let solution = workspace.solution(&[]);
    assert_eq!(
        [&solution["verdict"], &solution["note"]],
        ["AC", "started from hw.py"]
    );
}
