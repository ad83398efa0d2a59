//! What this kernel lets us enforce.

use serde::{Deserialize, Serialize};

use super::system;
use crate::model::{Error, Result};

/// How much confinement the user asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Confinement {
    /// Refuse to judge unless everything is enforced
    Require,
    /// Enforce what the kernel offers, and say what it does not
    #[default]
    Auto,
    /// Limits and measurement only
    Off,
}

/// The default is the portable back end: limits and measurement only.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features {
    /// The Linux back end: spawning as `vfork` does, and adopting orphans as a subreaper.
    pub linux: bool,
    pub landlock: bool,
    /// Landlock lets files move between folders (Linux 5.19). Before, the launcher moves them.
    pub refer: bool,
    /// Landlock can keep signals inside the sandbox (Linux 6.12). On older kernels, seccomp does.
    pub scopes: bool,
    pub seccomp: bool,
}

impl Features {
    /// The features to use. `JUDGE_SANDBOX_DISABLE` simulates an older kernel by turning off
    /// `landlock`, `refer`, `scopes`, `seccomp` or `all`.
    pub fn select(confinement: Confinement) -> Result<Self> {
        let disabled = std::env::var("JUDGE_SANDBOX_DISABLE").unwrap_or_default();
        let keeps = |name| {
            !disabled
                .split(',')
                .any(|word| word == name || word == "all")
        };
        let wants = |name| keeps(name) && confinement != Confinement::Off;
        let offered = system::features();
        let features = Self {
            linux: offered.linux && keeps("all"),
            landlock: offered.landlock && wants("landlock"),
            refer: offered.refer && wants("landlock") && wants("refer"),
            scopes: offered.scopes && ["landlock", "refer", "scopes"].into_iter().all(wants),
            seccomp: offered.seccomp && wants("seccomp"),
        };
        match features.shortfall() {
            Some(shortfall) if confinement == Confinement::Require => Err(Error::new(
                shortfall,
                "use Linux 5.13 or later with Landlock on, or accept less with `--sandbox auto`",
            )),
            _ => Ok(features),
        }
    }

    /// Spares are written for x86-64. They need the full sandbox, so that no run can tamper with
    /// the spare for the next. They also need Landlock's scopes, because the seccomp filter for
    /// signals is tied to one pid.
    pub fn allows_spares(&self) -> bool {
        cfg!(target_arch = "x86_64") && self.landlock && self.scopes && self.seccomp
    }

    /// Each protection, and whether it is enforced.
    pub fn protections(&self) -> [(&'static str, bool); 6] {
        [
            ("reading the answers and your files", self.landlock),
            ("writing outside its folder", self.landlock),
            ("changing the modes of files", self.seccomp),
            ("using the network", self.seccomp),
            ("signalling other processes", self.seccomp || self.scopes),
            ("leaving processes behind", self.seccomp || self.linux),
        ]
    }

    /// One sentence on what is not enforced, if anything.
    pub fn shortfall(&self) -> Option<String> {
        let protections = self.protections().into_iter();
        let gaps: Vec<_> = protections
            .filter(|(_, on)| !on)
            .map(|(name, _)| name)
            .collect();
        (!gaps.is_empty()).then(|| {
            format!(
                "this system cannot keep a solution from {}",
                gaps.join("; ")
            )
        })
    }
}
