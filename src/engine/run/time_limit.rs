//! A time limit that a package leaves to be derived from its own accepted solutions.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::ProblemRun;
use super::cases::ReadyCase;
use crate::engine::{Engine, PreparedProblem};
use crate::model::{
    CaseResult, CaseSelection, DerivedTime, Error, Event, Language, Limits, Result, Solution,
    Verdict,
};

/// Results of the measuring runs that hold under the derived limit too, by source and case.
#[derive(Default)]
pub struct Measured(HashMap<PathBuf, HashMap<String, CaseResult>>);

impl Measured {
    pub fn get(&self, solution: &Solution, case: &str) -> Option<&CaseResult> {
        self.0.get(&solution.source.path)?.get(case)
    }
}

impl Engine<'_> {
    /// A selection of solutions or cases does not change the limit.
    pub(super) fn derive_time_limit_for(&self, run: &mut ProblemRun) -> Result<()> {
        let Some(rule) = run.prepared.problem.derived_time else {
            return Ok(());
        };
        if !run.is_partial {
            run.measured = self.derive(rule, &mut run.prepared, run.cases)?;
            return Ok(());
        }
        let own = self.prepare_cases(&run.prepared, &CaseSelection::All)?;
        run.measured = self.derive(rule, &mut run.prepared, &own)?;
        // A case from elsewhere may have the name of one of the problem's own.
        let own: HashMap<_, _> = own
            .iter()
            .map(|case| (case.name(), case.definition))
            .collect();
        for case in run
            .cases
            .iter()
            .filter(|case| own.get(case.name()) != Some(&case.definition))
        {
            run.measured
                .0
                .values_mut()
                .for_each(|results| _ = results.remove(case.name()));
        }
        Ok(())
    }

    /// For an experiment, which can go on with the default limit if the stored cases are broken.
    pub(in crate::engine) fn derive_time_limit_or_warn(
        &self,
        prepared: &mut PreparedProblem,
    ) -> Result<()> {
        let Some(rule) = prepared.problem.derived_time else {
            return Ok(());
        };
        let cases = self.prepare_cases(prepared, &CaseSelection::All);
        if let Err(error) = cases.and_then(|cases| self.derive(rule, prepared, &cases)) {
            self.cancel().check()?;
            let seconds = prepared.limits().time.as_secs_f64();
            self.warn(&format!(
                "the time limit cannot be derived, so it is {seconds} s: {error}"
            ));
        }
        Ok(())
    }

    /// Runs the solutions that set the limit on `cases`, then sets it in `prepared`.
    fn derive(
        &self,
        rule: DerivedTime,
        prepared: &mut PreparedProblem,
        cases: &[ReadyCase],
    ) -> Result<Measured> {
        let problem = prepared.problem;
        self.emit(Event::Preparing {
            problem: &problem.name,
        });
        let solutions = problem
            .solutions
            .iter()
            .filter(|solution| solution.sets_time_limit);
        let solutions: Vec<_> = solutions.cloned().collect();
        let lenient = Limits {
            time: prepared.config.tool_quota.cpu,
            ..prepared.limits()
        };
        let run = ProblemRun {
            prepared: prepared.clone().with_limits(lenient),
            solutions: &solutions,
            cases,
            is_partial: false,
            measured: Measured::default(),
        };
        let results = self.schedule(&[run], &|_| ())?.remove(0)?.solutions;

        let has_ended =
            |case: &CaseResult| !matches!(case.verdict, Verdict::TimeLimit | Verdict::Skipped);
        let mut measured = HashMap::<_, HashMap<_, _>>::new();
        let mut times = Vec::new();
        for (solution, result) in solutions.into_iter().zip(results) {
            let language = result
                .language
                .and_then(|name| problem.languages.named(&name));
            let factor = language.map_or(1.0, Language::time_factor);
            let ended = result
                .cases
                .into_iter()
                .filter(has_ended)
                .inspect(|case| times.push(case.cpu_ms / factor));
            measured.insert(
                solution.source.path,
                ended.map(|case| (case.name.clone(), case)).collect(),
            );
        }
        let slowest = times.into_iter().max_by(f64::total_cmp).ok_or_else(|| {
            let cause = format!(
                "{}: its time limit follows from its accepted solutions, and none could be run",
                problem.name
            );
            Error::new(
                cause,
                "give a limit with --time-limit, or install their toolchain",
            )
        })?;
        let wanted = Duration::from_secs_f64(slowest / 1000.0 * rule.factor.max(1.0));
        let steps = wanted.div_duration_f64(rule.resolution).ceil().max(1.0);
        prepared.config.limits.time = rule.resolution.mul_f64(steps);
        Ok(Measured(measured))
    }
}
