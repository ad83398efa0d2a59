//! Being interrupted, killed and suspended in the middle of a run.

use std::process::Output;
use std::time::Duration;

use rustix::process::{Signal, kill_process};

use super::excess::ENDLESS_COMPILE;
use crate::tracked::{
    BACK_ENDS, Running, TrackedWorkspace, assert_verdict, entries, finish, first_solution,
    stderr_line, wait_until, working_in,
};

/// A judge whose solution has started, and would not end for a long while.
fn in_mid_run(workspace: &TrackedWorkspace, input: &str) -> Running {
    let judge = Running::start(workspace.set_input(input).command(&["--time-limit=110s"]));
    wait_until("the solution runs", || workspace.solution_is_running());
    judge
}

fn assert_interrupted_cleanly(workspace: &TrackedWorkspace, output: &Output) {
    assert_eq!(output.status.code(), Some(130), "{}", stderr_line(output));
    workspace.assert_nothing_is_left();
    let unfinished = entries(workspace.cache().join("judge-cache-1/scratch"));
    assert!(unfinished.is_empty(), "{unfinished:?}");
}

fn assert_next_run_is_right(workspace: &TrackedWorkspace) {
    for (input, verdict) in [("nothing", "AC"), ("wrong", "WA")] {
        let output = finish(workspace.set_input(input).command(&["--format=json"]));
        assert_verdict(&first_solution(&output), verdict, "");
    }
}

#[test]
#[ignore = "slow"]
fn ctrl_c_sigterm_and_sighup_leave_nothing_behind() {
    for disabled in BACK_ENDS {
        let workspace = TrackedWorkspace::probe_with_own_cache().without(disabled);
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let judge = in_mid_run(&workspace, "burn 110000");
            judge.signal(signal);
            assert_interrupted_cleanly(&workspace, &judge.finish());
            assert_next_run_is_right(&workspace);
        }
    }
}

#[test]
#[ignore = "slow"]
fn no_solution_survives_sigkill() {
    for disabled in BACK_ENDS {
        let workspace = TrackedWorkspace::probe_with_own_cache().without(disabled);
        let judge = in_mid_run(&workspace, "sleep 115000");
        judge.signal(Signal::KILL);
        assert_eq!(judge.finish().status.code(), None);
        wait_until("all have ended", || workspace.survivors().is_empty());
        workspace.assert_nothing_is_left();
        assert_next_run_is_right(&workspace);
    }
}

#[test]
#[ignore = "slow"]
fn no_solution_survives_when_the_launchers_are_killed_too() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let judge = in_mid_run(&workspace, "sleep 115000");
    let solutions = working_in(workspace.temporary());
    // Launchers first, so that none has the time to tidy up.
    for pid in judge.process_tree().into_iter().rev() {
        if !solutions.contains(&pid) {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
    judge.finish();
    wait_until("all have ended", || workspace.survivors().is_empty());
    assert_next_run_is_right(&workspace);
}

#[test]
#[ignore = "slow"]
fn a_compiler_ends_with_the_judge() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    workspace.file("solutions/endless.rs", ENDLESS_COMPILE);
    for signal in [Signal::INT, Signal::KILL] {
        let judge = Running::start(
            workspace
                .set_input("nothing")
                .command(&["solutions/endless.rs"]),
        );
        wait_until("it compiles", || {
            !working_in(workspace.temporary()).is_empty()
        });
        judge.signal(signal);
        let output = judge.finish();
        if signal == Signal::INT {
            assert_interrupted_cleanly(&workspace, &output);
        }
        wait_until("all have ended", || workspace.survivors().is_empty());
        workspace.assert_nothing_is_left();
    }
}

/// Past the wall limit of three seconds.
const SUSPENSION: Duration = Duration::from_secs(4);

/// Judges cases that sleep or compute for well under a second, and calls `disturb` meanwhile.
fn assert_no_false_tle(disturb: impl Fn(&Running)) {
    for disabled in BACK_ENDS {
        let workspace = TrackedWorkspace::probe_with_own_cache().without(disabled);
        workspace
            .case("1", "sleep 1500", "ok")
            .case("2", "burn 500", "ok")
            .case("3", "sleep 1500", "ok");
        let judge = Running::start(workspace.run(&["--time-limit=1s", "--jobs=2"]));
        wait_until("the solution runs", || workspace.solution_is_running());
        disturb(&judge);
        assert_verdict(&first_solution(&judge.finish()), "AC", "");
    }
}

#[test]
#[ignore = "slow"]
fn ctrl_z_causes_no_false_tle() {
    assert_no_false_tle(|judge| {
        judge.signal(Signal::TSTP);
        // Some test runners leave the first one ignored.
        judge.signal(Signal::STOP);
        std::thread::sleep(SUSPENSION);
        judge.signal(Signal::CONT);
    });
}

#[test]
#[ignore = "slow"]
fn pausing_everything_as_a_laptop_does_causes_no_false_tle() {
    assert_no_false_tle(|judge| {
        let process_tree = judge.process_tree();
        for &pid in &process_tree {
            let _ = kill_process(pid, Signal::STOP);
        }
        std::thread::sleep(SUSPENSION);
        for &pid in process_tree.iter().rev() {
            let _ = kill_process(pid, Signal::CONT);
        }
    });
}
