//! Compiles that pass their limits, and files past the stated limits of size and depth.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::support::ECHO;
use crate::tracked::{TrackedWorkspace, assert_verdict, finish, first_solution, stderr_line};

/// A source that would take the compiler minutes.
pub const ENDLESS_COMPILE: &str = "#![allow(long_running_const_eval)]
    const N: u32 = { let mut n = 0; while n < 100_000_000 { n += 1; } n };
    fn main() { println!(\"{N}\"); }";

/// A source that would take the compiler a gibibyte.
const GREEDY_COMPILE: &str = "const N: u8 = { let all = [1u8; 1 << 30]; all[5] };
    fn main() { println!(\"{N}\"); }";

#[track_caller]
fn assert_ce(source: &str, setting: &str, reason: &str) {
    for disabled in crate::tracked::BACK_ENDS {
        let workspace = TrackedWorkspace::of("a.rs", source).without(disabled);
        workspace
            .set_input("")
            .file("judge.toml", format!("[languages.rust]\n{setting}\n"));
        let output = finish(workspace.run(&[]));
        assert_verdict(&first_solution(&output), "CE", reason);
        assert_eq!(output.status.code(), Some(1));
        workspace.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn a_compile_that_never_ends_is_ce() {
    let reason = "the compiler used more than 1 s of CPU time";
    assert_ce(ENDLESS_COMPILE, "compile_seconds = 1", reason);
}

#[test]
#[ignore = "slow"]
fn a_compile_that_eats_memory_is_ce() {
    let reason = "the compiler used more than 300 MiB of memory";
    assert_ce(GREEDY_COMPILE, "compile_mib = 300", reason);
}

fn passing_workspace() -> TrackedWorkspace {
    let workspace = TrackedWorkspace::of("a.sh", ECHO);
    workspace.set_input("ok");
    workspace
}

#[track_caller]
fn assert_refused(workspace: &TrackedWorkspace, place: &str, limit: &str) {
    let output = finish(workspace.command(&[]));
    let error = stderr_line(&output);
    assert_eq!(output.status.code(), Some(2), "{error}");
    assert!(error.contains(place) && error.contains(limit), "{error}");
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    for (name, limit) in [
        ("judge.toml", "limit of 1 MiB"),
        ("cases/problem.toml", "limit of 1 MiB"),
    ] {
        let workspace = passing_workspace();
        // Sparse: it takes no room, but reading it would take minutes.
        let file = File::create(workspace.path(name)).unwrap();
        file.set_len(1 << 40).unwrap();
        assert_refused(&workspace, name, limit);
    }
}

/// The solution beside it is still judged.
#[track_caller]
fn assert_fails_alone(workspace: &TrackedWorkspace, limit: &str) {
    let output = finish(workspace.command(&[]));
    let report = String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(1), "{report}");
    let is_explained = report.contains(limit) && report.contains("1 failed, 1 accepted");
    assert!(is_explained, "{report}");
}

#[test]
fn a_source_past_its_limit_is_refused_unread() {
    let workspace = passing_workspace();
    let file = File::create(workspace.path("solutions/huge.rs")).unwrap();
    file.set_len(1 << 40).unwrap();
    assert_fails_alone(&workspace, "limit of 16 MiB");
}

#[test]
fn settings_nested_without_end_are_refused() {
    let workspace = passing_workspace();
    let nest = format!("library = {}{}", "[".repeat(100_000), "]".repeat(100_000));
    workspace.file("cases/problem.toml", nest);
    assert_refused(&workspace, "problem.toml:1", "");
}

#[test]
fn folders_may_be_nested_64_deep_and_no_deeper() {
    let workspace = passing_workspace();
    workspace.case(&format!("{}1", "d/".repeat(63)), "ok", "ok");
    assert!(finish(workspace.command(&["list"])).status.success());
    workspace.case(&format!("{}1", "d/".repeat(64)), "ok", "ok");
    assert_refused(&workspace, "cases", "more than 64 deep");
}

#[test]
#[ignore = "slow"]
fn a_tree_of_over_a_million_entries_is_refused() {
    let workspace = passing_workspace();
    for number in 0..1001 {
        workspace.file(&format!("many/{number}.txt"), "");
        symlink("../many", workspace.path(&format!("cases/group{number}"))).unwrap();
    }
    assert_refused(&workspace, "cases", "more than 1000000");
}

#[test]
#[ignore = "slow"]
fn a_program_of_over_ten_thousand_files_is_refused() {
    let workspace = passing_workspace();
    workspace.file("solutions/many/main.rs", "fn main() {}");
    for number in 0..10_000 {
        fs::write(workspace.path(&format!("solutions/many/{number}.txt")), "").unwrap();
    }
    assert_fails_alone(&workspace, "limit of 10000 files");
}

#[test]
fn a_billion_generated_cases_are_refused() {
    let workspace = passing_workspace();
    let settings = "reference = 'a.sh'\n[generate]\n'{1..1000000000}' = 'generator {}'\n";
    workspace
        .file("cases/tools/generator.sh", ECHO)
        .file("cases/problem.toml", settings);
    assert_refused(&workspace, "problem.toml", "500000");
}
