//! One bad solution or problem never stops the others, and the exit code still tells of it.

use std::os::unix::fs::symlink;

use super::*;

/// The problem `good`, and `bad` with a solution but no cases, as `listen` leaves one without tests.
fn with_bad_problem() -> Workspace {
    let workspace = Workspace::new();
    (workspace.file("solutions/bad/a.sh", ECHO))
        .file("cases/bad/problem.toml", "")
        .file("solutions/good/a.sh", ECHO)
        .case("good/1", "1", "1");
    workspace
}

#[test]
#[ignore = "slow"]
fn a_problem_fails_alone_at_any_stage() {
    for (file, content, cause) in [
        ("problem.toml", "colour = 1", "unknown key"),
        ("2.in", "", "has no answer"),
        ("tools/validator.sh", "#!/bin/sh\nexit 1", "is invalid"),
        ("tools/checker", "#!/no/such/shell", "cannot be built"),
    ] {
        let workspace = with_bad_problem();
        (workspace.case("bad/1", "", "")).file(&format!("cases/bad/{file}"), content);
        let report = workspace.report(&[]);
        assert_eq!(names(&report["problems"]), ["good"]);
        assert_eq!(report["problems"][0]["solutions"][0]["verdict"], "AC");
        assert_eq!(names(&report["errors"]), ["bad"]);
        judges_the_rest(&workspace, cause);
    }
}

#[test]
#[ignore = "slow"]
fn every_report_names_a_problem_that_was_not_judged() {
    let workspace = with_bad_problem();
    for (format, words) in [
        ("human", "bad: there are no cases"),
        ("json", r#""errors":[{"name":"bad""#),
        ("snapshot", "bad: not judged"),
        ("junit", r#"<error type="not judged" message="bad: "#),
        ("markdown", "**FAIL**: bad: there are no cases"),
        ("html", "bad: there are no cases"),
    ] {
        let outcome = workspace.judge(&["--format", format]).assert().code(2);
        outcome.stdout(predicate::str::contains(words));
    }
    assert_eq!(names(&workspace.report(&["list"])["errors"]), ["bad"]);
    workspace.judge(&["list"]).assert().code(2);
    workspace.judge(&["good"]).assert().success();
}

#[test]
fn merged_shards_name_a_broken_problem_once() {
    let workspace = with_bad_problem();
    for (shard, file) in [("1/2", "1.json"), ("2/2", "2.json")] {
        workspace.file(file, workspace.report(&["--shard", shard]).to_string());
    }
    let merge = ["merge", "1.json", "2.json"];
    assert_eq!(names(&workspace.report(&merge)["errors"]), ["bad"]);
    workspace.judge(&merge).assert().code(2);
}

#[test]
fn a_solution_that_cannot_be_read_fails_alone() {
    let workspace = with_case();
    for (target, name) in [("gone", "a.py"), ("gone", "b"), ("c.sh", "c.sh")] {
        symlink(target, workspace.path(&format!("solutions/{name}"))).unwrap();
    }
    let huge = std::fs::File::create(workspace.path("solutions/d.rs")).unwrap();
    huge.set_len(17 << 20).unwrap();
    let report = workspace.report(&[]);
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let verdicts: Vec<_> = solutions.iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["CE", "CE", "CE", "CE", "AC"]);
    for (index, words) in [(0, "leads nowhere"), (3, "over the limit of 16 MiB")] {
        assert!(
            solutions[index]["message"]
                .as_str()
                .unwrap()
                .contains(words)
        );
    }
    workspace.judge(&[]).assert().code(1);
}
