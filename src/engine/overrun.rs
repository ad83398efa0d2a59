//! How long a program that got TLE really needs.

use std::sync::Arc;
use std::time::Duration;

use super::{PreparedProblem, Worker};
use crate::check::CaseData;
use crate::compile::Program;
use crate::model::{CaseResult, Limits, Overrun, Result};

/// The second run has this many times the limit, but at most this much more.
const FACTOR: u32 = 3;
const MOST_EXTRA_TIME: Duration = Duration::from_secs(10);

impl PreparedProblem<'_> {
    /// `None` if `result` is of a program that was waiting, which more time would not help.
    pub(super) fn measure_overrun(
        &self,
        worker: &mut Worker,
        program: &Arc<Program>,
        case: CaseData,
        result: &CaseResult,
    ) -> Result<Option<Overrun>> {
        let limits = self.limits();
        if result.cpu_ms < limits.time.as_secs_f64() * 1e3 {
            return Ok(None);
        }
        let time = (limits.time * FACTOR).min(limits.time + MOST_EXTRA_TIME);
        let patient = self
            .clone()
            .with_limits(Limits { time, ..limits })
            .with_real_starts();
        let CaseResult {
            verdict, cpu_ms, ..
        } = patient.judge(worker, program, case)?;
        Ok(Some(Overrun { verdict, cpu_ms }))
    }
}
