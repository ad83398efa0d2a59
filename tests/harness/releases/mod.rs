//! What worked with a release still works, and what users stored with it still opens.
//!
//! `tests/releases/record.py` makes the recordings. Additions pass; losses and changes do not.

mod flags;
mod json;

#[path = "../../releases/fe2fa38/judge.rs"]
mod fe2fa38;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use assert_cmd::Command;
use predicates::str::contains;
use walkdir::WalkDir;

use crate::support::{Workspace, judge_binary};
use crate::workflow::cargo_test_with;

pub struct Release {
    pub name: &'static str,
    /// The `main` of its `tests/judge.rs`.
    pub solution_tests: fn() -> ExitCode,
}

pub const ALL: [Release; 1] = [Release {
    name: "fe2fa38",
    solution_tests: fe2fa38::main,
}];

impl Release {
    fn path(&self, name: &str) -> PathBuf {
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
        releases.join(self.name).join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn copy_of_workspace(&self) -> Workspace {
        let workspace = Workspace::new();
        for entry in WalkDir::new(self.path("workspace")) {
            let entry = entry.unwrap();
            if entry.file_type().is_file() {
                let name = entry.relative_path().to_str().unwrap();
                workspace.file(name, fs::read(entry.path()).unwrap());
            }
        }
        workspace
    }

    /// Runs a line of `commands.txt`, and returns how its result differs from the recorded one.
    fn replay(&self, line: &str, workspace: &Workspace) -> Vec<String> {
        let (exit_code, rest) = line.split_once(' ').unwrap();
        let (name, command) = rest.split_once(' ').unwrap();
        let mut path = vec![judge_binary().parent().unwrap().to_owned()];
        path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let output = Command::new("sh")
            .args(["-c", command])
            .current_dir(workspace.root())
            .env("PATH", env::join_paths(path).unwrap())
            .env("JUDGE_CACHE_DIR", workspace.cache())
            .env("OUTPUTS", self.path("outputs"))
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        if output.status.code() != exit_code.parse().ok() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            return vec![format!("{}\n{stderr}", output.status)];
        }
        if name == "-" {
            return Vec::new();
        }
        let root = workspace.root().canonicalize().unwrap();
        let current = String::from_utf8_lossy(&output.stdout);
        let current = current.replace(root.to_str().unwrap(), "/workspace");
        let recorded = self.read(&format!("outputs/{name}"));
        if name.ends_with(".json") {
            let is_stored = command.starts_with("judge merge");
            json::losses(
                &recorded,
                &current,
                if is_stored { &[] } else { json::VARYING },
            )
        } else if current == recorded {
            Vec::new()
        } else {
            vec![format!("it printed\n{current}\nand not\n{recorded}")]
        }
    }
}

#[test]
fn every_recording_is_in_the_list() {
    let folders = fs::read_dir(ALL[0].path("..")).unwrap().map(Result::unwrap);
    for folder in folders.filter(|entry| entry.path().join("commands.txt").exists()) {
        let name = folder.file_name();
        assert!(ALL.iter().any(|release| name == release.name), "{name:?}");
    }
}

#[test]
#[ignore = "slow"]
fn every_command_keeps_its_flags() {
    let workspace = Workspace::new();
    for release in ALL {
        for file in fs::read_dir(release.path("help")).unwrap() {
            let path = file.unwrap().path();
            let command = path.file_stem().unwrap().to_str().unwrap();
            let arguments = if command == "judge" {
                &["-h"][..]
            } else {
                &[command, "-h"]
            };
            let help = workspace.judge(arguments).assert().success();
            let current = flags::facts(str::from_utf8(&help.get_output().stdout).unwrap());
            let recorded = flags::facts(&fs::read_to_string(&path).unwrap());
            let lost = Vec::from_iter(recorded.difference(&current));
            assert!(
                lost.is_empty(),
                "since {}, `{command}` lost {lost:?}",
                release.name
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn recorded_commands_keep_their_exit_codes_and_outputs() {
    for release in ALL {
        let workspace = release.copy_of_workspace();
        let mut changes = String::new();
        for line in release.read("commands.txt").lines() {
            if !line.is_empty() && !line.starts_with('#') {
                for change in release.replay(line, &workspace) {
                    changes += &format!("{line}\n    {change}\n");
                }
            }
        }
        assert!(changes.is_empty(), "since {}:\n{changes}", release.name);
    }
}

#[test]
#[ignore = "slow"]
fn a_copied_judge_rs_passes_with_its_snapshots() {
    for release in ALL {
        let workspace = release.copy_of_workspace();
        let files = WalkDir::new(workspace.path("tests/snapshots")).into_iter();
        let snapshots = files.flatten().filter(|entry| entry.file_type().is_file());
        // One more test is `discovery`.
        let summary = format!("ok. {} passed; 0 failed; 0 ignored", snapshots.count() + 1);
        let mut tests = cargo_test_with(release.name, &workspace);
        tests
            .env("INSTA_UPDATE", "no")
            .assert()
            .success()
            .stdout(contains(summary));
    }
}
