//! A solution that stops by the clock, on a core that it has to share.

use std::process::Command;

use crate::tracked::{
    Running, TrackedWorkspace, assert_verdict, finish, first_case, first_solution, stderr_line,
    wrapped_in,
};

/// Keeps a command on one of the cores that the tests may use.
fn on_one_core(command: &Command) -> Command {
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let core = (0..).find(|&core| allowed.is_set(core)).unwrap();
    wrapped_in(&["taskset", "-c", &core.to_string()], command)
}

#[test]
#[ignore = "slow"]
#[needs("taskset")]
fn a_solution_that_spins_by_the_clock_gains_nothing_from_a_shared_core() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    for name in ["1", "2", "3", "4"] {
        workspace.case(name, "spin 1200", "ok");
    }
    let judge = workspace.command(&["--format=json", "--time-limit=500ms", "--jobs=4"]);
    let output = finish(on_one_core(&judge));
    // On a busy machine, the repeat is crowded too.
    let is_doubted = stderr_line(&output).contains("other programs");
    assert!(first_solution(&output)["verdict"] == "TLE" || is_doubted);
}

#[test]
#[ignore = "slow"]
#[needs("taskset")]
fn a_run_that_other_programs_crowd_gets_a_warning_and_is_not_cached() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    assert_verdict(&workspace.try_input("nothing", &[]), "AC", "");
    let mut spin = Command::new("bash");
    spin.args(["-c", "while ((SECONDS < 60)); do :; done"]);
    spin.current_dir(workspace.root());
    let _rivals = [(); 3].map(|()| Running::start(on_one_core(&spin)));
    let judge = (workspace.set_input("spin 1300")).command(&["--format=json", "--time-limit=1s"]);
    for _ in 0..2 {
        let output = finish(on_one_core(&judge));
        assert_verdict(&first_case(&output), "AC", "");
        assert_eq!(first_case(&output)["cached"], false);
        assert!(stderr_line(&output).contains("other programs"));
    }
}
