//! Which warm start a program offers.

use std::path::Path;

use serde::Serialize;

use super::{Program, resident};
use crate::sandbox::{Features, Outcome, Quota, Setup, WarmStart};

/// The placeholder, in the code of Python's `run` command, at which the interpreter forks.
pub(super) const FORK: &str = "fork";

/// Which runs may skip their program's start-up. `engine/starts.rs` has the rule for their results.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
pub enum Starts {
    /// Skip a program's start-up where that cannot change a verdict
    #[default]
    Warm,
    /// Start every program from scratch
    Cold,
    /// For thousands of runs, of which the caller repeats any that it reports or saves.
    #[value(skip)]
    Search,
}

/// How some runs started, from the least doubtful to the most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Started {
    #[default]
    Cold,
    Warm,
    /// Warm, and using over half of some limit, which a real start might exceed.
    WarmNearLimit,
}

impl Started {
    pub(super) fn of(outcome: &Outcome, quota: &Quota) -> Self {
        let is_far_from_limits = outcome.breach.is_none()
            && outcome.cpu <= quota.cpu / 2
            && outcome.wall <= quota.wall / 2
            && outcome.memory <= quota.memory / 2;
        match (outcome.was_warm, is_far_from_limits) {
            (false, _) => Self::Cold,
            (true, true) => Self::Warm,
            (true, false) => Self::WarmNearLimit,
        }
    }
}

impl Program {
    /// The warm start that only a search may use. The first call may take a compile.
    pub(super) fn resident_start(
        &self,
        setup: &Setup,
        quota: Quota,
        folder: &Path,
    ) -> Option<WarmStart> {
        // Without seccomp, the launcher kills all its children after each run.
        let template =
            resident::command(&self.language).filter(|_| setup.features.seccomp && !self.debug)?;
        let mut values = self.run_values(quota, folder);
        values.set(
            "resident",
            self.resident.folder(&self.toolchain, &setup.cancel)?,
        );
        Some(WarmStart::Resident {
            command: self.command(&values, &template),
            fixed_words: values.command(&self.language.run).len(),
        })
    }

    pub(super) fn warm_start(
        &self,
        features: Features,
        quota: Quota,
        folder: &Path,
    ) -> Option<WarmStart> {
        let can_fork = |word: &String| word.contains(&format!("{{{FORK}}}"));
        if self.debug || !features.allows_spares() {
            None
        } else if self.leaves_spares {
            Some(WarmStart::Spare)
        } else if self.language.run.iter().any(can_fork) {
            let has_driver = u8::from(self.is_function);
            let statement = format!(
                "exec(__import__('os').read(3, 32768), dict(has_driver={has_driver}, \
                 compile_started=__import__('time').process_time())); "
            );
            let mut values = self.run_values(quota, folder);
            let command = self.command(values.set(FORK, statement), &self.language.run);
            Some(WarmStart::Fork { command })
        } else {
            None
        }
    }
}
