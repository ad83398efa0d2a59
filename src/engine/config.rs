//! All that decides a verdict, besides the program and the case.

use std::time::Duration;

use serde::Serialize;

use crate::check::Tool;
use crate::compile::{Program, Starts};
use crate::model::{CaseOptions, Comparison, Limits, MIB, NamedFiles, Signature};
use crate::sandbox::{Features, HardLimit, MAX_STACK, Quota};

/// Sanitizers make a program several times slower and larger.
const DEBUG_ALLOWANCE: u32 = 4;

/// A trial sees nothing else of its problem, and the whole of this is in the key of its result.
#[derive(Debug, Clone, Serialize)]
pub struct JudgeConfig {
    /// With `--time-scale` applied.
    pub limits: Limits,
    pub comparison: Comparison,
    pub signature: Option<Signature>,
    pub named_files: NamedFiles,
    pub checkers: Vec<Tool>,
    pub interactor: Option<Tool>,
    pub passes: Option<u32>,
    /// In the problem's order; `None` for one that has no toolchain here.
    pub validators: Vec<Option<Tool>>,
    pub tool_quota: Quota,
    pub starts: Starts,
    /// It changes no verdict, but a kept result has its detail.
    pub whole_detail: bool,
    pub features: Features,
    pub hard_limits: Vec<HardLimit>,
}

impl JudgeConfig {
    /// Limits that a working program does not reach, however slow its algorithm.
    pub fn generous_limits(&self) -> Limits {
        Limits {
            time: self.limits.time.max(self.tool_quota.cpu),
            memory: self.limits.memory.max(self.tool_quota.memory),
            output: self.limits.output.max(Some(self.tool_quota.output)),
        }
    }

    pub fn comparison_for(&self, options: &CaseOptions) -> Comparison {
        options.comparison.unwrap_or(self.comparison)
    }
}

/// What the sandbox enforces on a solution under `limits`.
pub fn solution_quota(limits: Limits, program: &Program, answer_size: u64) -> Quota {
    let allowance = if program.debug { DEBUG_ALLOWANCE } else { 1 };
    let time = limits.time.mul_f64(program.language.time_factor());
    let (cpu, output) = (time * allowance, limits.output_for(answer_size));
    let wall = cpu * 2 + Duration::from_secs(1);
    Quota {
        cpu,
        wall,
        idle: wall,
        memory: limits.memory.saturating_mul(allowance.into()),
        stack: limits.memory.clamp(MIB, MAX_STACK),
        output,
        folder: output.max(64 * MIB).saturating_mul(4),
    }
}
