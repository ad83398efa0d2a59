//! Fair timing. The probe spins by its own CPU clock, so a busy machine changes nothing here.

use crate::tracked::{TrackedWorkspace, assert_verdict, finish, first_case, problem, stderr_line};

#[test]
#[ignore = "slow"]
fn an_accepted_solution_within_a_fifth_of_the_limit_gets_a_warning() {
    let workspace = TrackedWorkspace::probe();
    for (input, is_close) in [("burn 1650", true), ("burn 1000", false)] {
        let output = finish(workspace.set_input(input).run(&["--time-limit=2s"]));
        assert!(output.status.success());
        let warned = stderr_line(&output).contains("% of the time limit on 1");
        assert_eq!(warned, is_close, "{}", stderr_line(&output));
    }
}

#[test]
#[ignore = "slow"]
fn time_scale_multiplies_the_limit() {
    let workspace = TrackedWorkspace::probe();
    workspace.set_input("burn 400");
    for (limit, scale, limit_ms, verdict) in [
        ("200ms", "1", 200.0, "TLE"),
        ("200ms", "10", 2000.0, "AC"),
        ("2s", "0.1", 200.0, "TLE"),
    ] {
        let output = finish(workspace.run(&["--time-limit", limit, "--time-scale", scale]));
        assert_verdict(&first_case(&output), verdict, "");
        assert_eq!(problem(&output)["time_limit_ms"], limit_ms);
    }
}

#[test]
#[ignore = "slow"]
fn a_near_miss_beside_other_jobs_is_repeated_alone() {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let log = workspace.file("log", "").path("log");
    workspace.case("2", format!("neighbour {}", log.display()), "ok");
    // The two programs share a lock file, which confined ones could not do.
    let flags = ["--time-limit=1s", "--jobs=2", "--sandbox=off"];
    let case = workspace.try_input(&format!("sensitive {}", log.display()), &flags);
    assert_verdict(&case, "AC", "");
    assert_eq!(workspace.read("log"), "neighbour crowded alone ");
}

#[test]
#[ignore = "slow"]
fn a_near_miss_that_misses_alone_too_is_tle() {
    let workspace = TrackedWorkspace::probe();
    workspace.case("2", "sleep 1000", "ok");
    let case = workspace.try_input("burn 1100", &["--time-limit=1s", "--jobs=2"]);
    assert_verdict(&case, "TLE", "CPU time");
}
