//! `--shard` and `judge merge`.

use std::path::Path;

use crate::support::{ECHO, JUDGE, Workspace};
use predicates::prelude::*;
use predicates::str::contains;

const SILENT: &str = "#!/bin/sh\n";

/// Six solutions of two problems, of which the last fails.
fn archive() -> Workspace {
    let workspace = Workspace::new();
    for problem in ["first", "second"] {
        workspace
            .case(&format!("{problem}/1"), "1\n", "1\n")
            .case(&format!("{problem}/2"), "", "")
            .file(&format!("solutions/{problem}/a.sh"), ECHO)
            .file(&format!("solutions/{problem}/b.sh"), ECHO);
    }
    workspace
        .file("solutions/first/wrong_answer/mute.sh", SILENT)
        .file("solutions/second/mute.sh", SILENT);
    workspace
}

/// Standard output and the exit code.
fn run(workspace: &Workspace, arguments: &[&str]) -> (String, i32) {
    let output = workspace.judge(arguments).output().unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        output.status.code().unwrap(),
    )
}

fn shard(workspace: &Workspace, share: &str) -> (String, i32) {
    run(workspace, &["--shard", share, "--format", "json"])
}

#[test]
#[ignore = "slow"]
fn three_shards_merged_in_any_order_are_one_run() {
    let here = archive();
    for (name, share, code) in [("1", "1/3", 0), ("2", "2/3", 0), ("3", "3/3", 1)] {
        // Each in a folder of its own, as on another machine.
        let (report, exit) = shard(&archive(), share);
        assert_eq!((report.matches("\"target\"").count(), exit), (2, code));
        here.file(name, report);
    }
    let single = run(&here, &["--format", "snapshot"]);
    assert_eq!((single.0.lines().count(), single.1), (18, 1));
    for order in ["1 2 3", "1 3 2", "2 1 3", "2 3 1", "3 1 2", "3 2 1"] {
        let command = format!("merge {order} --format snapshot");
        assert_eq!(run(&here, &Vec::from_iter(command.split(' '))), single);
    }
}

#[test]
fn a_shard_with_nothing_to_do_passes_and_is_still_needed() {
    let workspace = Workspace::new();
    workspace
        .case("1", "1\n", "1\n")
        .file("solutions/a.sh", ECHO);
    for index in ["1", "2", "3"] {
        let (report, exit) = shard(&workspace, &format!("{index}/3"));
        assert_eq!(exit, 0);
        workspace.file(index, report);
    }
    workspace
        .judge(&["merge", "1", "2", "3"])
        .assert()
        .success()
        .stdout(contains("1 accepted"));
    workspace
        .judge(&["merge", "1", "2"])
        .assert()
        .code(2)
        .stderr(contains("shard 3/3 is missing"));
}

#[test]
fn skipped_solutions_fail_a_merge_only_if_there_are_no_others() {
    let workspace = Workspace::new();
    workspace
        .case("1", "1\n", "1\n")
        .file("solutions/a.idr", "main = interact id\n");
    for (other, code) in [(("b.idr", "main = interact id\n"), 2), (("c.sh", ECHO), 0)] {
        workspace.file(&format!("solutions/{}", other.0), other.1);
        for index in ["1", "2"] {
            let (report, exit) = shard(&workspace, &format!("{index}/2"));
            assert_eq!(exit, 0);
            workspace.file(index, report);
        }
        workspace.judge(&["merge", "1", "2"]).assert().code(code);
    }
}

#[test]
fn a_merge_names_the_file_that_it_cannot_use() {
    let workspace = archive();
    let (first, _) = shard(&workspace, "1/2");
    workspace
        .file("1", &first)
        .file("cut", &first[..first.len() / 2])
        .file("empty", "")
        .file("later", r#"{"schema": 2, "problems": {}}"#)
        .file("third", shard(&workspace, "2/3").0)
        .file("solutions/second/mute.sh", ECHO)
        .file("edited", shard(&workspace, "2/2").0);
    for (file, cause) in [
        ("1", "shard 1/2 is repeated"),
        ("third", "it is one of 3, but 1 is one of 2"),
        ("edited", "its solutions, cases or limits differ"),
        ("cut", "cut short"),
        ("empty", "cut short"),
        ("later", "schema 2"),
        ("cases/first/1.in", "not a report"),
        ("absent", "No such file"),
    ] {
        let refusal = contains(format!("{file}:")).and(contains(cause));
        workspace
            .judge(&["merge", "1", file])
            .assert()
            .code(2)
            .stdout("")
            .stderr(refusal);
    }
}

#[test]
fn a_merge_does_not_overwrite_what_it_reads() {
    let workspace = archive();
    let (report, _) = shard(&workspace, "1/1");
    workspace.file("1", &report);
    workspace
        .judge(&["merge", "1", "--output", "./1"])
        .assert()
        .code(2)
        .stderr(contains("overwrite"));
    assert_eq!(workspace.read("1"), report);
}

#[test]
fn a_report_saved_as_utf_16_or_with_a_bom_merges_alike() {
    let workspace = archive();
    let (report, _) = shard(&workspace, "1/1");
    let marked = format!("\u{feff}{}\r\n", report.trim_end());
    let wide: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    workspace
        .file("marked", marked)
        .file("wide", wide)
        .file("clean", report);
    let merged = |file| run(&workspace, &["merge", file, "--format", "json"]);
    assert_eq!(merged("clean").1, 1);
    assert_eq!(
        [merged("marked"), merged("wide")],
        [merged("clean"), merged("clean")]
    );
}

#[test]
#[ignore = "slow"]
#[needs("parallel")]
fn the_recipe_for_gnu_parallel_works_as_written() {
    let mut recipes = include_str!("../../docs/ci.md").split("```sh\n");
    let recipe = recipes.find(|block| block.starts_with("parallel")).unwrap();
    let (recipe, _) = recipe.split_once("```").unwrap();
    let workspace = archive();
    assert_cmd::Command::new("/bin/sh")
        .args(["-c", &format!("PATH=\"$0:$PATH\"\n{recipe}")])
        .arg(Path::new(JUDGE).parent().unwrap())
        .current_dir(workspace.root())
        .env("JUDGE_CACHE_DIR", workspace.cache())
        .assert()
        .code(1)
        .stdout(contains(
            "1 failed, 4 accepted, 1 rejected as declared (12 runs",
        ));
}

#[test]
fn a_lone_problem_is_one_problem_whatever_its_folder_is_called() {
    let here = Workspace::new();
    for (folder, share) in [("one", "1/2"), ("two", "2/2")] {
        here.file(&format!("{folder}/cases/1.in"), "1\n")
            .file(&format!("{folder}/cases/1.out"), "1\n")
            .file(&format!("{folder}/solutions/a.sh"), ECHO)
            .file(&format!("{folder}/solutions/b.sh"), ECHO);
        let (report, _) = run(&here, &["-C", folder, "--shard", share, "--format", "json"]);
        here.file(&format!("{folder}.json"), report);
    }
    let merged = here.report(&["merge", "one.json", "two.json"]);
    let problems = merged["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 1);
    assert_eq!(problems[0]["solutions"].as_array().unwrap().len(), 2);
}
