//! The cache's size bound, and `judge clean`.

use std::fs;

use predicates::str::contains;
use walkdir::WalkDir;

use super::{assert_cached_after_one_run, echo, expect};
use crate::support::{ECHO, Workspace};

const KIB: u64 = 1024;

fn cache_size(workspace: &Workspace) -> u64 {
    let entries = WalkDir::new(workspace.cache()).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.metadata().unwrap().len()).sum()
}

#[test]
#[ignore = "slow"]
fn the_least_recently_used_goes_first() {
    let workspace = echo();
    let judge = |name: &str| {
        let mut judge = workspace.judge(&[&format!("solutions/{name}.sh")]);
        judge.env("JUDGE_CACHE_SIZE", "1MiB").assert().success();
    };
    // The cache keeps a copy of each source. Two of these fit, and three do not.
    for name in ["old", "used", "new"] {
        let padding = " ".repeat(380 * KIB as usize);
        workspace.file(
            &format!("solutions/{name}.sh"),
            format!("{ECHO}# {name}{padding}\n"),
        );
    }
    for name in ["used", "old", "used", "new"] {
        judge(name);
    }
    assert!(cache_size(&workspace) <= 1024 * KIB);
    let copies = WalkDir::new(workspace.cache()).into_iter().flatten();
    let mut kept: Vec<_> = copies
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".sh")?.to_owned()))
        .collect();
    kept.sort();
    assert_eq!(kept, ["new", "used"]);
    expect(&workspace, &["solutions/used.sh"], "AC cached");
    workspace.judge(&["solutions/old.sh"]).assert().success();
}

#[test]
fn a_bound_too_small_for_anything_only_ends_reuse() {
    let workspace = echo();
    for _ in 0..2 {
        let mut judge = workspace.judge(&["--format=json"]);
        let report = judge
            .env("JUDGE_CACHE_SIZE", "1B")
            .assert()
            .success()
            .get_output()
            .clone();
        let report: serde_json::Value = serde_json::from_slice(&report.stdout).unwrap();
        assert_eq!(
            super::describe(&report["problems"][0]["solutions"][0]),
            "AC"
        );
    }
}

#[test]
fn a_bound_that_is_no_size_is_an_error() {
    let workspace = echo();
    let mut judge = workspace.judge(&[]);
    let refusal = judge.env("JUDGE_CACHE_SIZE", "plenty").assert().code(2);
    refusal.stderr(contains("JUDGE_CACHE_SIZE"));
}

#[test]
#[ignore = "slow"]
fn clean_empties_the_cache() {
    let workspace = echo();
    assert_cached_after_one_run(&workspace, &[]);
    let cleaned = workspace.judge(&["clean"]).assert().success();
    cleaned.stdout(contains("Freed"));
    assert_eq!(cache_size(&workspace), 0);
    assert_cached_after_one_run(&workspace, &[]);
}

#[test]
fn neither_clean_nor_the_bound_touches_other_files_in_the_folder() {
    let workspace = echo();
    let others = ["notes.txt", "ledger", "entries/mine", "scratch/mine"];
    let others = others.map(|name| workspace.cache().join(name));
    for path in &others {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "mine").unwrap();
    }
    workspace.judge(&["clean"]).assert().success();
    workspace
        .judge(&[])
        .env("JUDGE_CACHE_SIZE", "1B")
        .assert()
        .success();
    workspace.judge(&["clean"]).assert().success();
    for path in &others {
        assert_eq!(fs::read_to_string(path).unwrap(), "mine");
    }
}
