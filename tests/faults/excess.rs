//! Compiles that get out of hand, and files past the stated limits of size and depth.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::rig::{Rig, assert_verdict, complaint, finish, first_solution};
use crate::support::ECHO;

/// It would take the compiler minutes.
pub const ENDLESS_COMPILE: &str = "#![allow(long_running_const_eval)]
    const N: u32 = { let mut n = 0; while n < 100_000_000 { n += 1; } n };
    fn main() { println!(\"{N}\"); }";

/// It would take the compiler a gibibyte.
const GREEDY_COMPILE: &str = "const N: u8 = { let all = [1u8; 1 << 30]; all[5] };
    fn main() { println!(\"{N}\"); }";

#[track_caller]
fn assert_ce(source: &str, setting: &str, reason: &str) {
    for disabled in crate::rig::BACK_ENDS {
        let rig = Rig::of("a.rs", source).without(disabled);
        rig.ask("")
            .file("judge.toml", format!("[languages.rust]\n{setting}\n"));
        let output = finish(rig.run(&[]));
        assert_verdict(&first_solution(&output), "CE", reason);
        assert_eq!(output.status.code(), Some(1));
        rig.assert_nothing_is_left();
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

fn sound_workspace() -> Rig {
    let rig = Rig::of("a.sh", ECHO);
    rig.ask("ok");
    rig
}

#[track_caller]
fn assert_refused(rig: &Rig, place: &str, limit: &str) {
    let output = finish(rig.command(&[]));
    let error = complaint(&output);
    assert_eq!(output.status.code(), Some(2), "{error}");
    assert!(error.contains(place) && error.contains(limit), "{error}");
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    for (name, limit) in [
        ("judge.toml", "limit of 1 MiB"),
        ("cases/problem.toml", "limit of 1 MiB"),
        ("solutions/huge.rs", "limit of 16 MiB"),
    ] {
        let rig = sound_workspace();
        // Sparse: it takes no room, but reading it would take minutes.
        let file = File::create(rig.path(name)).unwrap();
        file.set_len(1 << 40).unwrap();
        assert_refused(&rig, name, limit);
    }
}

#[test]
fn settings_nested_without_end_are_refused() {
    let rig = sound_workspace();
    let nest = format!("library = {}{}", "[".repeat(100_000), "]".repeat(100_000));
    rig.file("cases/problem.toml", nest);
    assert_refused(&rig, "problem.toml:1", "");
}

#[test]
fn folders_may_be_nested_64_deep_and_no_deeper() {
    let rig = sound_workspace();
    rig.case(&format!("{}1", "d/".repeat(63)), "ok", "ok");
    assert!(finish(rig.command(&["list"])).status.success());
    rig.case(&format!("{}1", "d/".repeat(64)), "ok", "ok");
    assert_refused(&rig, "cases", "more than 64 deep");
}

#[test]
#[ignore = "slow"]
fn a_tree_of_over_a_million_entries_is_refused() {
    let rig = sound_workspace();
    for number in 0..1001 {
        rig.file(&format!("many/{number}.txt"), "");
        symlink("../many", rig.path(&format!("cases/group{number}"))).unwrap();
    }
    assert_refused(&rig, "cases", "more than 1000000");
}

#[test]
#[ignore = "slow"]
fn a_program_of_over_ten_thousand_files_is_refused() {
    let rig = sound_workspace();
    rig.file("solutions/many/main.rs", "fn main() {}");
    for number in 0..10_000 {
        fs::write(rig.path(&format!("solutions/many/{number}.txt")), "").unwrap();
    }
    assert_refused(&rig, "solutions/many", "limit of 10000 files");
}

#[test]
fn a_billion_generated_cases_are_refused() {
    let rig = sound_workspace();
    let settings = "reference = 'a.sh'\n[generate]\n'{1..1000000000}' = 'generator {}'\n";
    rig.file("cases/tools/generator.sh", ECHO)
        .file("cases/problem.toml", settings);
    assert_refused(&rig, "problem.toml", "500000");
}
