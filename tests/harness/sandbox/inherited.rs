//! Nothing that the judge inherits from its shell decides a verdict unnoticed.

use std::process::Output;

use rustix::process::Signal;

use crate::support::{ECHO, Workspace};
use crate::tracked::{
    Running, TrackedWorkspace, assert_verdict, finish, first_case, stderr_line, wait_until,
    wrapped_in,
};

/// Runs `judge ARGUMENTS` from a shell that has run `setup`.
fn after(setup: &str, workspace: &TrackedWorkspace, arguments: &[&str]) -> Output {
    let script = format!("{setup}; exec \"$@\"");
    let shell = ["bash", "-c", &script, "bash"];
    finish(wrapped_in(&shell, &workspace.command(arguments)))
}

const JSON: &[&str] = &["--format=json"];
const FRESH: &[&str] = &["--format=json", "--fresh"];

#[test]
#[ignore = "slow"]
fn soft_limits_are_raised() {
    let workspace = TrackedWorkspace::probe();
    for (setup, input) in [
        ("ulimit -Ss 8192", "recurse 100"),
        ("ulimit -Sv 1000000", "reserve 2000"),
        ("ulimit -Sd 1000000", "reserve 2000"),
        ("ulimit -St 1", "burn 1200"),
        ("ulimit -Sf 1024", "flood-file 2"),
        ("ulimit -Su 1", "burn-in-threads 4"),
        ("ulimit -Sn 8", "nothing"),
    ] {
        let output = after(setup, workspace.set_input(input), FRESH);
        assert_verdict(&first_case(&output), "AC", "");
        assert!(!stderr_line(&output).contains("ulimit"), "{setup}");
    }
}

#[test]
#[ignore = "slow"]
fn a_hard_limit_that_binds_is_named_and_its_results_are_kept_apart() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    for (setup, input, verdict) in [
        ("ulimit -s 8192", "recurse 100", "RE"),
        ("ulimit -v 1000000", "reserve 2000", "RE"),
        ("ulimit -t 2", "burn 2500", "RE"),
        ("ulimit -f 4096", "flood-file 5", "OLE"),
    ] {
        workspace.set_input(input);
        assert_verdict(&first_case(&after(":", &workspace, JSON)), "AC", "");
        let output = after(setup, &workspace, JSON);
        assert_verdict(&first_case(&output), verdict, setup);
        assert!(stderr_line(&output).contains(setup), "{setup}");
    }
}

#[test]
fn doctor_names_low_hard_limits() {
    let workspace = TrackedWorkspace::of("a.sh", ECHO);
    // With no toolchain to probe, `doctor` is quick.
    let output = after("ulimit -s 8192 -n 100; PATH=", &workspace, &["doctor"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("`ulimit -s 8192`"), "{text}");
    assert!(text.contains("`ulimit -n 100`"), "{text}");
}

#[test]
#[ignore = "slow"]
fn ignored_signals_a_umask_and_closed_streams_reach_no_compiler_or_program() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let setup = "trap '' CHLD PIPE ALRM USR1 RTMIN; umask 777; exec <&- 2>&-";
    let output = after(setup, workspace.set_input("defaults"), JSON);
    assert_verdict(&first_case(&output), "AC", "");
    workspace.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
fn under_nohup_a_hangup_stops_nothing() {
    let workspace = TrackedWorkspace::probe();
    let command = workspace.set_input("sleep 1500").run(&[]);
    let mut judge = Running::start(wrapped_in(&["nohup"], &command));
    wait_until("the solution starts", || {
        workspace.solution_is_running() || judge.status().is_some()
    });
    if judge.status().is_none() {
        judge.signal(Signal::HUP);
    }
    assert_verdict(&first_case(&judge.finish()), "AC", "");
}

#[test]
fn a_run_removes_abandoned_temporary_folders_and_no_others() {
    let workspace = TrackedWorkspace::new(Workspace::new());
    workspace.set_input("ok").file("solutions/a.sh", ECHO);
    let folder = |name: &str| {
        let path = workspace.temporary().join(name);
        std::fs::create_dir_all(path.join("src/deep")).unwrap();
        path
    };
    let abandoned = folder("judge-aaaaaa.locked-scratch");
    let (in_use, users_own) = (
        folder("judge-bbbbbb.locked-scratch"),
        folder("judge-master"),
    );
    let lock = std::fs::File::open(&in_use).unwrap();
    lock.lock().unwrap();
    assert!(finish(workspace.run(&[])).status.success());
    assert!(!abandoned.exists() && in_use.exists() && users_own.exists());
}

#[test]
fn a_toolchain_that_cannot_start_is_not_called_missing() {
    let workspace = TrackedWorkspace::of("a.tiny", "");
    let tool = workspace.file("tiny", "#!/bin/sh\nexit 1").path("tiny");
    let row = format!(
        "[languages.tiny]\nextensions = ['tiny']\ntools = [{tool:?}]\nversion = ['-v']\nrun = ['{{tool}}']"
    );
    workspace.set_input("").file("judge.toml", row);
    let error = stderr_line(&finish(workspace.run(&[])));
    assert!(error.contains("tiny did not start"), "{error}");
}
