//! A resident JVM gives the verdicts that real starts give.

use rustix::process::Signal;
use serde_json::Value;

use crate::sandbox::spares::SPARES;
use crate::support::Workspace;
use crate::tracked::{Running, TrackedWorkspace, finish, wait_until};

const STRESS: [&str; 6] = [
    "stress",
    "Subject.java",
    "--against=brute",
    "--generator=gen",
    "--jobs=1",
    "--format=json",
];

fn workspace() -> TrackedWorkspace {
    let workspace = TrackedWorkspace::new(Workspace::new());
    workspace
        .file("Subject.java", include_str!("Subject.java"))
        .file("brute", "#!/bin/sh\nread behaviour n\necho $n\n");
    workspace
}

fn ask_for(workspace: &Workspace, behaviour: &str) {
    workspace.file("gen", format!("#!/bin/sh\necho {behaviour} $1\n"));
}

fn found(workspace: &TrackedWorkspace, behaviour: &str, flags: &[&str]) -> Value {
    ask_for(workspace, behaviour);
    let output = finish(workspace.command(&[&STRESS, flags, &["--shrink-for=1ms"]].concat()));
    workspace.assert_nothing_is_left();
    let report: Value = serde_json::from_slice(&output.stdout).expect(behaviour);
    report["found"].clone()
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "javac")]
fn one_jvm_serves_the_usual_idioms_and_no_run_sees_another() {
    let workspace = workspace();
    let behaviours = "statics settings descriptors big-stack recursion exit exit-in-thread files";
    for behaviour in behaviours.split(' ') {
        let found = found(&workspace, &format!("resident-{behaviour}"), &["--runs=40"]);
        assert_eq!(found, Value::Null, "{behaviour}");
    }
    let cold = found(
        &workspace,
        "resident-statics",
        &["--runs=1", "--start=cold"],
    );
    assert_eq!(cold["verdict"], "WA");
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "javac")]
fn a_run_that_misbehaves_gets_the_same_verdict_warm_and_cold() {
    let workspace = workspace();
    for (behaviour, limit, verdict) in [
        ("hook", None, None),
        ("daemon", None, None),
        ("halt", None, None),
        ("exit-3", None, Some("RE")),
        ("throw", None, Some("RE")),
        ("escape", None, Some("RE")),
        ("unflushed", None, Some("WA")),
        ("throw-in-thread", None, Some("WA")),
        ("spin", Some("--time-limit=1s"), Some("TLE")),
        ("lingering-thread", Some("--time-limit=1s"), Some("TLE")),
        ("memory", Some("--memory-limit=256MiB"), Some("MLE")),
        ("output", Some("--output-limit=1MiB"), Some("OLE")),
    ] {
        for start in ["--start=warm", "--start=cold"] {
            let flags = Vec::from_iter(["--seed=3", "--runs=3", start].into_iter().chain(limit));
            let found = found(&workspace, behaviour, &flags);
            assert_eq!(found["verdict"].as_str(), verdict, "{behaviour} {start}");
            assert_eq!(found["seed"].as_u64(), verdict.map(|_| 4), "{behaviour}");
        }
    }
}

#[test]
#[ignore = "slow"]
#[needs(SPARES, "javac")]
fn no_jvm_outlives_a_killed_judge() {
    let workspace = workspace();
    ask_for(&workspace, "statics");
    let judge = Running::start(workspace.command(&[&STRESS[..], &["--for=200s"]].concat()));
    wait_until("a resident JVM runs", || {
        workspace.survivors().iter().any(|pid| {
            let command = std::fs::read_to_string(format!("/proc/{pid}/cmdline"));
            command.is_ok_and(|command| command.contains("judge_resident"))
        })
    });
    judge.signal(Signal::KILL);
    wait_until("nothing is left", || workspace.survivors().is_empty());
}
