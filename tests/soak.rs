//! `cargo test --release --test soak [-- RUNS]`: one judge does 20,000 runs of every kind, in C and
//! again in Python, with warm starts, while all cores are busy. Each verdict is checked, and no
//! process, descriptor or file may leak.

#[path = "harness/support/mod.rs"]
pub mod support;
#[cfg(target_os = "linux")]
#[path = "harness/tracked/mod.rs"]
pub mod tracked;

use std::process::ExitCode;

#[cfg(target_os = "linux")]
fn main() -> ExitCode {
    let given = std::env::args().nth(1);
    let Ok(runs @ 1..) = given.map_or(Ok(20_000), |runs| runs.parse()) else {
        eprintln!("usage: cargo test --release --test soak [-- RUNS]");
        return ExitCode::from(2);
    };
    linux::soak(runs)
}

#[cfg(not(target_os = "linux"))]
fn main() -> ExitCode {
    eprintln!("the soak looks for leaks in /proc, so it needs Linux");
    ExitCode::from(2)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::{ExitCode, Output};
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::{Duration, Instant};

    use crate::tracked::{Running, TrackedWorkspace, entries, problem, stderr_line};

    const FLAGS: &[&str] = &[
        "--jobs=4",
        "--time-limit=400ms",
        "--memory-limit=32MiB",
        "--output-limit=64KiB",
    ];

    /// How many of every 1,000 runs, the probe's input, and the right verdict.
    const MIX: &[(usize, &str, &str)] = &[
        (500, "nothing", "AC"),
        (50, "litter", "AC"),
        (50, "descriptors", "AC"),
        (30, "touch 4", "AC"),
        (20, "leave-daemons 3", "AC"),
        (10, "burn-in-threads 4", "AC"),
        (10, "flood-stderr 1", "AC"),
        (10, "sleep 20", "AC"),
        (2, "burn 200", "AC"),
        (135, "wrong", "WA"),
        (40, "exit 3", "RE"),
        (40, "abort", "RE"),
        (40, "dereference 0", "RE"),
        (20, "touch 32", "MLE"),
        (40, "flood-stdout 1", "OLE"),
        (2, "burn 5000", "TLE"),
        (1, "sleep 20000", "TLE"),
    ];

    /// Room for four workers and what they run. One leak in every few hundred runs exceeds it.
    const MOST_PROCESSES: usize = 40;
    const MOST_DESCRIPTORS: usize = 80;

    #[derive(Default)]
    struct Peaks {
        processes: usize,
        /// In any one process.
        descriptors: usize,
    }

    pub fn soak(runs: usize) -> ExitCode {
        let (workspace, plan) = (TrackedWorkspace::probe_with_own_cache(), plan(runs));
        workspace.file("solutions/broken.c", "not a program").file(
            "solutions/probe.py",
            include_str!("harness/tracked/probe.py"),
        );
        for (number, (input, _)) in plan.iter().enumerate() {
            workspace.case(&number.to_string(), input, "ok");
        }
        let started = Instant::now();
        let (output, peaks) = under_load(|| judge(&workspace));
        println!(
            "2 × {runs} runs in {:.0?}; at most {} processes, and {} descriptors in one",
            started.elapsed(),
            peaks.processes,
            peaks.descriptors,
        );

        let (survivors, files) = (workspace.survivors(), entries(workspace.temporary()));
        let unfinished = entries(workspace.cache().join("judge-cache-1/scratch"));
        let mut checks = check_verdicts(&output, &plan);
        checks.extend([
            check(
                !stderr_line(&output).contains("warm start"),
                "a warm start failed wrongly",
            ),
            check(peaks.processes <= MOST_PROCESSES, "processes piled up"),
            check(
                peaks.descriptors <= MOST_DESCRIPTORS,
                "descriptors piled up",
            ),
            check(survivors.is_empty(), format!("alive: {survivors:?}")),
            check(files.is_empty(), format!("left: {files:?}")),
            check(unfinished.is_empty(), format!("left: {unfinished:?}")),
        ]);
        let failures: Vec<_> = checks.iter().flatten().collect();
        for failure in failures.iter().take(20) {
            println!("FAIL {failure}");
        }
        let failed = failures.len();
        println!("{} passed, {failed} failed", checks.len() - failed);
        ExitCode::from(u8::from(failed > 0))
    }

    /// The mix in a scattered order, which a stride with no factor in common with 1,000 gives.
    fn plan(runs: usize) -> Vec<(&'static str, &'static str)> {
        let shares = MIX.iter();
        let all: Vec<_> = shares
            .flat_map(|&(share, input, verdict)| vec![(input, verdict); share])
            .collect();
        (0..runs).map(|run| all[run * 617 % all.len()]).collect()
    }

    fn under_load<T>(work: impl FnOnce() -> T) -> T {
        static DONE: AtomicBool = AtomicBool::new(false);
        // Not scoped, so that a panic in `work` ends them with the process.
        for _ in 0..std::thread::available_parallelism().map_or(2, usize::from) {
            std::thread::spawn(|| while !std::hint::black_box(DONE.load(Ordering::Relaxed)) {});
        }
        let result = work();
        DONE.store(true, Ordering::Relaxed);
        result
    }

    fn judge(workspace: &TrackedWorkspace) -> (Output, Peaks) {
        let mut peaks = Peaks::default();
        let output = Running::start(workspace.run(FLAGS)).watch(|judge| {
            let process_tree = judge.process_tree();
            peaks.processes = peaks.processes.max(process_tree.len());
            for pid in process_tree {
                let descriptors = entries(format!("/proc/{pid}/fd")).len();
                peaks.descriptors = peaks.descriptors.max(descriptors);
            }
            std::thread::sleep(Duration::from_millis(200));
        });
        (output, peaks)
    }

    fn check_verdicts(output: &Output, plan: &[(&str, &str)]) -> Vec<Option<String>> {
        let solutions = &problem(output)["solutions"];
        let (broken, probes) = (&solutions[0], [&solutions[1], &solutions[2]]);
        let cases = probes.into_iter().flat_map(|probe| {
            plan.iter().enumerate().map(|(number, (input, verdict))| {
                let (case, name) = (&probe["cases"][number], number.to_string());
                let is_right = case["name"] == name && case["verdict"] == *verdict;
                let probe = &probe["name"];
                check(
                    is_right,
                    format!("{probe}: `{input}` is not {verdict}: {case}"),
                )
            })
        });
        let compile = check(broken["verdict"] == "CE", format!("not CE: {broken}"));
        cases.chain([compile]).collect()
    }

    /// The failure, unless all is well.
    fn check(is_well: bool, failure: impl Into<String>) -> Option<String> {
        (!is_well).then(|| failure.into())
    }
}
