//! A workspace with a temporary folder of its own, so that all that a judge leaves can be found.

mod processes;
mod results;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::Pid;
use serde_json::Value;
use tempfile::TempDir;

pub use self::processes::*;
pub use self::results::*;
use crate::support::Workspace;

pub const PROBE: &str = include_str!("probe.c");

/// Values of `JUDGE_SANDBOX_DISABLE`: all that this kernel offers, then the portable back end.
pub const BACK_ENDS: [&str; 2] = ["", "all"];

pub struct TrackedWorkspace {
    workspace: Workspace,
    temporary: TempDir,
    disabled: &'static str,
}

impl Deref for TrackedWorkspace {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl TrackedWorkspace {
    /// Time is generous unless a test says otherwise.
    pub fn new(workspace: Workspace) -> Self {
        workspace.file("judge.toml", "time_limit = '30s'\n");
        Self {
            workspace,
            temporary: TempDir::new().unwrap(),
            disabled: "",
        }
    }

    /// With one solution.
    pub fn of(name: &str, source: &str) -> Self {
        let workspace = Self::new(Workspace::new());
        workspace.file(&format!("solutions/{name}"), source);
        workspace
    }

    pub fn probe() -> Self {
        Self::of("probe.c", PROBE)
    }

    /// For a test that no other test's programs may disturb, or that disturbs them.
    pub fn probe_with_own_cache() -> Self {
        let workspace = Self::new(Workspace::with_own_cache());
        workspace.file("solutions/probe.c", PROBE);
        workspace
    }

    /// Simulates a kernel that lacks these features.
    pub fn without(self, disabled: &'static str) -> Self {
        Self { disabled, ..self }
    }

    pub fn temporary(&self) -> &Path {
        self.temporary.path()
    }

    /// Writes case `1`, whose answer is `ok`.
    pub fn set_input(&self, input: &str) -> &Self {
        self.case("1", format!("{input}\n"), "ok\n");
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.process(arguments);
        command
            .env("TMPDIR", self.temporary())
            .env("JUDGE_SANDBOX_DISABLE", self.disabled);
        command
    }

    /// A fresh run with a JSON report.
    pub fn run(&self, flags: &[&str]) -> Command {
        self.command(&[&["--fresh", "--format=json"], flags].concat())
    }

    /// The result of the only case, with this input.
    pub fn try_input(&self, input: &str, flags: &[&str]) -> Value {
        first_case(&finish(self.set_input(input).run(flags)))
    }

    /// What the only solution prints.
    pub fn output_for(&self, input: &str, flags: &[&str]) -> String {
        printed(&self.try_input(input, flags))
    }

    /// The live processes that work in this workspace or its temporary folder.
    pub fn survivors(&self) -> Vec<Pid> {
        let mut found = working_in(self.root());
        found.extend(working_in(self.temporary()));
        found
    }

    pub fn solution_is_running(&self) -> bool {
        let mut work_dirs = entries(self.temporary()).into_iter();
        work_dirs.any(|work_dir| !working_in(&work_dir.join("solution")).is_empty())
    }

    #[track_caller]
    pub fn assert_nothing_is_left(&self) {
        assert_eq!(self.survivors(), []);
        assert_eq!(entries(self.temporary()), [] as [PathBuf; 0]);
    }
}
