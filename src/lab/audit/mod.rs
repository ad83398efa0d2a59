//! `judge audit`: are a problem's cases strong enough, and which new cases would make them so?
//!
//! Plain checks look at the cases and the tools. Then the accepted solutions are mutated, and for
//! each mutant that passes every case, a search looks for a valid input that it fails.

mod checker;
mod coverage;
mod duplicates;
mod generators;
mod holes;
mod margin;
mod mutants;
mod new_cases;
mod one_answer;
mod panel;
mod results;
mod search;
mod supply;
mod variety;

use std::time::Duration;

use self::coverage::Coverage;
use self::generators::FirstOutputs;
use self::mutants::Mutants;
use self::one_answer::Constant;
use self::panel::Panel;
pub use self::results::*;
use self::search::Search;
use self::supply::Supply;
use crate::check::CaseData;
use crate::engine::{Engine, PreparedProblem, Purpose};
use crate::model::{Error, Event, Problem, Result, SelectedProblem};

/// A brute force may take this many times the time limit to give an answer.
const REFERENCE_ALLOWANCE: u32 = 10;

#[derive(Clone, Copy)]
pub struct AuditOptions {
    pub seed: u64,
    /// How long the search may take on each problem.
    pub time: Duration,
    /// The user named a generator, which then makes the inputs even where they are described.
    pub prefers_generator: bool,
}

/// One problem under audit, prepared for each way in which programs are started.
struct Context<'a> {
    engine: &'a Engine<'a>,
    problem: &'a Problem,
    /// As `judge run` judges.
    prepared: &'a PreparedProblem<'a>,
    /// With warm starts, whose results are only leads.
    searching: PreparedProblem<'a>,
    /// With real starts.
    confirming: PreparedProblem<'a>,
    options: AuditOptions,
}

/// Mutates the selected solutions. After Ctrl-C, gives what it has found so far.
pub fn run(engine: &Engine, selected: &SelectedProblem, options: AuditOptions) -> Result<Audit> {
    let problem = &selected.problem;
    let prepared = &engine.prepare(problem, Purpose::Judging)?;
    let patient = prepared
        .clone()
        .with_reference_time(prepared.limits().time * REFERENCE_ALLOWANCE);
    let context = &Context {
        engine,
        problem,
        prepared,
        searching: patient.clone().for_search(),
        confirming: patient.with_real_starts(),
        options,
    };
    let mut audit = Audit {
        name: problem.name.clone(),
        signature: problem.signature.clone(),
        ..Audit::default()
    };
    let outcome = engine.with_cases(prepared, |cases| context.audit(selected, cases, &mut audit));
    match outcome {
        Ok(()) | Err(Error::Interrupted) => Ok(audit),
        Err(error) => Err(error),
    }
}

impl Context<'_> {
    fn audit(
        &self,
        selected: &SelectedProblem,
        all_cases: &[CaseData],
        audit: &mut Audit,
    ) -> Result<()> {
        let is_valid = |case: &&CaseData| !self.problem.is_advisory(case.name);
        let cases = &Vec::from_iter(all_cases.iter().filter(is_valid).copied());
        let first_outputs = FirstOutputs::take(self)?;
        let panel = &Panel::assemble(self, selected, all_cases, audit)?;
        audit.reference = panel.reference_path.clone();
        audit
            .findings
            .extend(duplicates::check(self.engine, self.problem, all_cases)?);
        checker::check(self, panel, cases, audit)?;
        let mut constant = Constant::find(self, &mut self.engine.worker(), cases)?;
        if constant.is_none() {
            audit.findings.extend(one_answer::check_groups(
                self,
                &mut self.engine.worker(),
                cases,
            )?);
        }
        audit.timing = margin::measure(self, panel, cases)?;
        audit
            .findings
            .extend(audit.timing.as_ref().and_then(margin::finding));
        let supply = Supply::of(self)?;
        audit.doubt = supply.as_ref().and_then(Supply::doubt);
        let coverage = supply
            .as_ref()
            .map(|supply| Coverage::measure(self, supply, cases))
            .transpose()?;

        let mut mutated = Vec::new();
        // Whatever interrupts these steps, what they have found is still reported.
        let mut mutate_and_search = || {
            self.mutate(selected, panel, all_cases, &mut mutated, audit)?;
            let Some(supply) = &supply else {
                audit.is_complete = true;
                audit.notes.push(supply::MISSING.to_owned());
                return Ok(());
            };
            let search = Search {
                context: self,
                supply,
                panel,
                cases: all_cases,
            };
            search.run(&mut mutated, constant.as_mut(), audit)
        };
        let searched = mutate_and_search().and_then(|()| first_outputs.compare(self));
        let searched = searched.map(|random| audit.findings.extend(random));
        let constant = constant.map(|it| (it.finding(self, audit.inputs), it.exception));
        let planned = match (&supply, coverage) {
            (Some(supply), Some(coverage)) => new_cases::Chooser::new(self, supply, panel, cases)
                .choose(&mut mutated, constant, &coverage, audit),
            _ => {
                audit.findings.extend(constant.map(|(finding, _)| finding));
                Ok(())
            }
        };
        audit.solutions = mutated.into_iter().map(Mutants::into_result).collect();
        searched.and(planned)
    }

    fn mutate<'p>(
        &self,
        selected: &SelectedProblem,
        panel: &'p Panel,
        cases: &[CaseData],
        mutated: &mut Vec<Mutants<'p>>,
        audit: &mut Audit,
    ) -> Result<()> {
        for member in &panel.members {
            let solution = member.solution;
            if selected
                .solutions()
                .iter()
                .all(|it| it.source != solution.source)
            {
                continue;
            }
            match Mutants::of(member)? {
                Ok(mut mutants) => {
                    mutants.judge_on(self, &member.own_cases(self, cases))?;
                    mutated.push(mutants);
                }
                Err(why) => audit
                    .notes
                    .push(format!("{} was not mutated: {why}", solution.name)),
            }
        }
        Ok(())
    }

    fn status(&self, activity: &str, name: &str) {
        let text = &format!("{activity} {name}");
        self.engine.emit(Event::Status { text });
    }
}
