use super::*;

pub fn two_problems() -> Workspace {
    let workspace = Workspace::new();
    (workspace.file("solutions/one/a.sh", ECHO))
        .file("solutions/one/b.sh", ECHO)
        .file("solutions/one/wrong_answer/c.sh", "#!/bin/sh\n")
        .file("solutions/two/d/main.c", "")
        .case("one/1", "1\n", "1\n")
        .case("two/2", "2\n", "2\n");
    workspace
}

fn with_package() -> Workspace {
    let workspace = Workspace::new();
    let settings = "name: Echo\nlimits:\n  time_limit: 60\nproblem_format_version: 2025-09\n";
    (workspace.file("contest/echo/problem.yaml", settings))
        .file("contest/echo/data/secret/1.in", "yes\n")
        .file("contest/echo/data/secret/1.ans", "YES\n")
        .file("contest/echo/submissions/accepted/a.sh", ECHO)
        .file("contest/echo/submissions/accepted/b.sh", ECHO);
    workspace
}

/// Each solution that was found, as `problem/solution`.
#[track_caller]
fn found(workspace: &Workspace, arguments: &[&str]) -> String {
    let mut found = Vec::new();
    for problem in list(workspace, arguments) {
        let name = |solution| format!("{}/{solution}", problem["name"].as_str().unwrap());
        found.extend(names(&problem["solutions"]).into_iter().map(name));
    }
    found.join(" ")
}

#[test]
#[ignore = "slow"]
fn every_kind_of_target_selects_what_it_names() {
    let workspace = two_problems();
    let one = "one/a.sh one/b.sh one/wrong_answer/c.sh";
    let all = &format!("{one} two/d");
    let selections: [(&[&str], &str); 13] = [
        (&[], all),
        (&["."], all),
        (&["-C", "cases/one"], all),
        (&["one/"], one),
        (&["cases/one"], one),
        (&["one", "one/b.sh"], one),
        (&["one/b.sh", "two"], "one/b.sh two/d"),
        (&["one/wrong_answer"], "one/wrong_answer/c.sh"),
        (&["solutions/one/../one/a.sh"], "one/a.sh"),
        (&["solutions/two/d/main.c"], "two/d"),
        (&["-C", "solutions/one", "b.sh", "two/d"], "one/b.sh two/d"),
        (&["-C", "cases", "one/a.sh"], "one/a.sh"),
        (&["-C", "/", workspace.root().to_str().unwrap()], all),
    ];
    for (arguments, expected) in selections {
        assert_eq!(found(&workspace, arguments), expected, "{arguments:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_target_that_names_nothing_is_an_error() {
    let workspace = two_problems();
    workspace.file("solutions/one/util.h", "");
    refuses(&workspace, &["tow"], &["`tow`", "two"]);
    refuses(&workspace, &["one/wrong_answer/x.sh"], &["c.sh"]);
    refuses(&workspace, &["one/util.h"], &["util.h", "a header"]);
    refuses(&workspace, &["solutions/one/x.sh"], &["no such file"]);
    refuses(&workspace, &[""], &[]);
    refuses(&workspace, &["--cases", "nowhere"], &["no such folder"]);
    refuses(&Workspace::new(), &["a.cpp"], &["a.cpp", "no such file"]);
    refuses(&Workspace::new(), &[], &["judge new"]);
}

#[test]
#[ignore = "slow"]
fn each_solutions_target_selects_it_from_where_it_was_listed() {
    let (many, single, package) = (two_problems(), with_case(), with_package());
    (single.file("solutions/-x.sh", ECHO)).file("echo.sh", "#!/bin/sh\n# a namesake\n");
    let places = [
        (&many, ".", "."),
        (&many, "solutions/one", "one"),
        (&many, "..", many.root().to_str().unwrap()),
        (&single, ".", "."),
        (&single, "solutions", "."),
        (&package, ".", "contest"),
    ];
    for (workspace, folder, target) in places {
        let problem = &list(workspace, &["-C", folder, target])[0];
        for solution in problem["solutions"].as_array().unwrap() {
            let again = list(
                workspace,
                &["-C", folder, solution["target"].as_str().unwrap()],
            );
            assert_eq!(again[0]["solutions"], Value::from([solution.clone()]));
        }
    }
}

#[test]
#[ignore = "slow"]
fn packages_take_the_same_targets_and_flags() {
    let workspace = with_package();
    let both = "echo/accepted/a.sh echo/accepted/b.sh";
    assert_eq!(found(&workspace, &["-C", "contest/echo/data"]), both);
    assert_eq!(found(&workspace, &["-C", "contest"]), both);
    for target in ["submissions/accepted/b.sh", "accepted/b.sh"] {
        let selected = found(&workspace, &["-C", "contest/echo", target]);
        assert_eq!(selected, "echo/accepted/b.sh");
    }
    workspace.file("mine.sh", ECHO);
    let mine = ["mine.sh", "--cases", "contest/echo"];
    assert_eq!(found(&workspace, &mine), "echo/mine.sh");
    workspace.judge(&mine).assert().success();
    workspace.file("no.sh", "#!/bin/sh\nexit 1\n");
    let mut checked = workspace.judge(&mine);
    checked.args(["--checker", "no.sh"]).assert().code(1);
}

#[test]
fn loose_files_share_the_cases_around_them() {
    for folder in ["", "test/", "tests/", "cases/"] {
        let workspace = Workspace::new();
        (workspace.file("a.sh", ECHO).file("b.sh", ECHO))
            .file("a.out", b"\x7FELF")
            .file("input.txt", "scratch")
            .file("unrelated/2.in", "")
            .file(&format!("{folder}sample-1.in"), "1")
            .file(&format!("{folder}sample-1.out"), "1");
        let problems = list(&workspace, &["a.sh", "./b.sh"]);
        assert_eq!(problems.len(), 1);
        assert_eq!(names(&problems[0]["solutions"]), ["a.sh", "b.sh"]);
        assert_eq!(names(&problems[0]["cases"]), ["sample-1"]);
    }
}

#[test]
#[ignore = "slow"]
fn loose_files_obey_the_settings_beside_them() {
    let workspace = Workspace::new();
    (workspace.file("a.sh", ECHO))
        .file("examples.txt", "Input: yes\nOutput: YES")
        .file("tests/1.in", "1")
        .file("tests/1.out", "1");
    workspace.judge(&["a.sh"]).assert().code(1);
    workspace.file("problem.toml", "compare.ignore_case = true");
    let solution = workspace.solution(&["."]);
    assert_eq!(solution["verdict"], "AC");
    assert_eq!(names(&solution["cases"]), ["examples/1", "tests/1"]);
}

#[test]
fn a_lone_input_stops_judging_but_not_exec() {
    let workspace = Workspace::new();
    workspace.file("a.sh", ECHO).file("1.in", "7\n");
    refuses(&workspace, &["a.sh"], &["1.in", "has no answer"]);
    let mut exec = workspace.judge(&["exec", "a.sh"]);
    exec.write_stdin("7\n").assert().success().stdout("7\n");
}

#[test]
#[ignore = "slow"]
fn other_cases_are_judged_under_the_settings_of_the_problem() {
    let workspace = two_problems();
    (workspace.file("cases/one/problem.toml", "compare.ignore_case = true"))
        .case("one/more/x", "a", "A")
        .file("extra/y.in", "b")
        .file("extra/y.out", "B")
        .file("mine.sh", ECHO);
    let runs: [(&[&str], &[&str]); 3] = [
        (&["one/a.sh", "--cases", "extra"], &["y"]),
        (&["mine.sh", "--cases", "cases/one"], &["1", "more/x"]),
        (&["mine.sh", "--cases", "cases/one/more"], &["x"]),
    ];
    for (arguments, cases) in runs {
        let solution = workspace.solution(arguments);
        assert_eq!(names(&solution["cases"]), cases);
        assert_eq!(solution["verdict"], "AC");
    }
    refuses(&workspace, &["mine.sh"], &["no cases", "--cases"]);
    let mixed = ["mine.sh", "--cases", "cases"];
    refuses(&workspace, &mixed, &["several problems"]);
}

#[test]
fn problems_of_one_name_are_told_apart() {
    let workspace = Workspace::new();
    for file in [
        "x/p/a.sh",
        "x/p/1.in",
        "x/p/1.out",
        "y/p/a.sh",
        "y/p/1.in",
        "y/p/1.out",
    ] {
        workspace.file(file, ECHO);
    }
    assert_eq!(
        found(&workspace, &["x/p", "y/p/a.sh"]),
        "p/a.sh p (y/p)/a.sh"
    );
}
