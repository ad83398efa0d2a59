//! `--sandbox`, and what the judge says about what it cannot enforce.

use crate::support::ECHO;
use crate::tracked::{TrackedWorkspace, finish, stderr_line};

fn echoes(disabled: &'static str) -> TrackedWorkspace {
    let workspace = TrackedWorkspace::of("a.sh", ECHO).without(disabled);
    workspace
        .file("solutions/b.sh", ECHO)
        .case("1", "1", "1")
        .case("2", "2", "2");
    workspace
}

/// The protections that `judge doctor` lists as not enforced.
fn gaps(workspace: &TrackedWorkspace, flags: &[&str]) -> Vec<String> {
    let mut command = workspace.command(&[&["doctor"], flags].concat());
    // With no toolchain to probe, `doctor` is quick.
    command.env("PATH", "");
    let output = finish(command);
    assert!(output.status.success(), "{}", stderr_line(&output));
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("time, memory and output"), "{text}");
    let gaps = text
        .lines()
        .filter_map(|line| line.split_once("not enforced"));
    gaps.map(|(_, gap)| gap.trim().to_owned()).collect()
}

#[test]
fn auto_says_once_what_doctor_says_is_not_enforced() {
    let workspace = echoes("all");
    let output = finish(workspace.run(&[]));
    let warning = stderr_line(&output);
    assert!(output.status.success(), "{warning}");
    assert_eq!(warning.matches("warning:").count(), 1, "{warning}");
    let gaps = gaps(&workspace, &[]);
    assert_eq!(gaps.len(), 6);
    assert!(gaps.iter().all(|gap| warning.contains(gap)), "{warning}");
}

#[test]
fn require_refuses_to_judge_with_less() {
    for (disabled, gap) in [
        ("all", "leaving processes behind"),
        ("landlock", "reading the answers"),
        ("seccomp", "using the network"),
    ] {
        let output = finish(echoes(disabled).run(&["--sandbox=require"]));
        let error = stderr_line(&output);
        assert_eq!(output.status.code(), Some(2), "{error}");
        assert!(error.contains(gap) && error.contains("--sandbox auto"));
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn off_was_asked_for_and_gets_no_warning() {
    let output = finish(echoes("all").run(&["--sandbox=off"]));
    assert!(output.status.success());
    assert!(!stderr_line(&output).contains("warning"));
}

#[test]
#[ignore = "slow"]
fn a_recent_kernel_enforces_everything_in_silence() {
    for disabled in ["", "scopes"] {
        let workspace = echoes(disabled);
        for mode in ["--sandbox=auto", "--sandbox=require"] {
            let output = finish(workspace.run(&[mode]));
            assert!(output.status.success(), "{}", stderr_line(&output));
            assert!(!stderr_line(&output).contains("warning"));
        }
        assert_eq!(gaps(&workspace, &[]), [""; 0]);
    }
}

#[test]
#[ignore = "slow"]
fn doctor_names_what_each_missing_feature_costs() {
    assert_eq!(
        gaps(&echoes("landlock"), &[]),
        [
            "reading the answers and your files",
            "writing outside its folder"
        ]
    );
    assert_eq!(gaps(&echoes(""), &["--sandbox=off"]).len(), 5);
}

#[test]
#[ignore = "slow"]
fn a_verdict_won_without_the_sandbox_is_not_reused_within_it() {
    let workspace = TrackedWorkspace::probe();
    workspace.set_input(&format!("read {}", workspace.path("cases/1.out").display()));
    let exit_code = |flags| finish(workspace.command(flags)).status.code();
    assert_eq!(exit_code(&["--sandbox=off"]), Some(0));
    assert_eq!(exit_code(&["--sandbox=auto"]), Some(1));
}
