//! Looks for inputs that tell mutants from their originals, and accepted solutions from each other.
//!
//! The inputs come in a fixed series of batches, and a batch is judged one program at a time. So a
//! program stays warm, and the outcome does not depend on how the work was shared out.

use std::collections::HashSet;
use std::time::Instant;

use super::holes::Confirmer;
use super::mutants::{Mutants, TimedCase};
use super::one_answer::Constant;
use super::panel::{Example, Member, Panel, casts_doubt};
use super::supply::{Draw, Supply};
use super::{Audit, Context, Finding, Kind};
use crate::check::CaseData;
use crate::engine::{Unanswered, Worker};
use crate::inputs::Random;
use crate::model::{Event, Result, Verdict};
use crate::store::Digest;

/// For each batch, how many inputs it has, and their largest size. Most slips show on a tiny input,
/// and a large one costs as much as hundreds of those.
const BATCHES: [(u64, u64); 12] = [
    (48, 4),
    (64, 8),
    (16, 200),
    (4, u64::MAX),
    (128, 12),
    (64, 40),
    (16, 2000),
    (4, u64::MAX),
    (256, 8),
    (128, 24),
    (32, 200),
    (8, u64::MAX),
];

pub struct Search<'a> {
    pub context: &'a Context<'a>,
    pub supply: &'a Supply<'a>,
    pub panel: &'a Panel<'a>,
    pub cases: &'a [CaseData<'a>],
}

/// What the batches so far have shown.
#[derive(Default)]
struct Log {
    inputs: HashSet<Digest>,
    /// The accepted solutions that have been reported, by name.
    disputed: HashSet<String>,
    unanswered: usize,
}

impl Search<'_> {
    pub fn run(
        &self,
        mutated: &mut [Mutants],
        mut constant: Option<&mut Constant>,
        audit: &mut Audit,
    ) -> Result<()> {
        let context = self.context;
        let (mut deadline, mut log) = (Instant::now() + context.options.time, Log::default());
        context.engine.emit(Event::Planned {
            runs: BATCHES.len() * BATCHES.len(),
        });
        for draws in self.batches() {
            if Instant::now() >= deadline {
                return Ok(());
            }
            context.status("searching", &context.problem.name);
            let examples = self.examples(&draws, &mut log, audit)?;
            let examples = self.undisputed(examples, &mut log, audit)?;
            audit.inputs += examples.len();
            if let Some(constant) = &mut constant {
                constant.look_for_exception(context, &examples)?;
            }
            for mutants in &mut *mutated {
                let leads = self.leads(mutants, &examples, deadline)?;
                // Confirming what has been found is no part of the search's time.
                let start = Instant::now();
                Confirmer { search: self }.settle(mutants, &leads)?;
                deadline += start.elapsed();
            }
            context.engine.emit(Event::Advanced {
                runs: BATCHES.len(),
            });
        }
        audit.is_complete = Instant::now() < deadline;
        if log.unanswered > 0 {
            let (reference, count) = (&self.panel.reference_name, log.unanswered);
            audit.notes.push(format!(
                "{reference} gave no answer to {count} of the inputs"
            ));
        }
        if audit.inputs == 0 {
            audit
                .notes
                .push("no input was valid and had an answer that is beyond doubt".to_owned());
        }
        Ok(())
    }

    fn batches(&self) -> impl Iterator<Item = Vec<Draw>> {
        // The largest inputs have seeds of their own, since 16 in a row give every style.
        let seeds = || (0..).map(|number| self.context.options.seed.wrapping_add(number));
        let (mut for_largest, mut for_others) = (seeds(), seeds());
        BATCHES.into_iter().map(move |(count, largest)| {
            let seeds = if largest == u64::MAX {
                &mut for_largest
            } else {
                &mut for_others
            };
            let draw = |(number, seed)| {
                let (random, most) = (&mut Random::new(seed).split(), self.supply.largest_size());
                // Where the size limits numbers, it is often the number itself. So half of the
                // sizes are random, or no number between 2000 and the largest would be tried.
                let is_random = self.supply.sizes_numbers() && random.one_in(2);
                let size = match (largest, is_random) {
                    (u64::MAX, true) => random.within((1, most as i64)) as u64,
                    (u64::MAX, false) => most,
                    (_, true) => random.magnitude(most),
                    (_, false) => 1 + number * largest / count,
                };
                Draw {
                    seed,
                    size: size.min(most),
                }
            };
            (0..count).zip(seeds).map(draw).collect()
        })
    }

    /// The new and valid inputs of `draws`, each with its answer.
    fn examples(&self, draws: &[Draw], log: &mut Log, audit: &mut Audit) -> Result<Vec<Example>> {
        let context = self.context;
        let inputs = context.engine.map(draws, |worker, &draw| {
            Ok((draw, self.supply.make(worker, draw)?))
        })?;
        let inputs: Vec<_> = inputs
            .into_iter()
            .filter(|(_, it)| log.inputs.insert(Digest::of_bytes(it)))
            .collect();
        let answered = context.engine.map(&inputs, |worker, (draw, input)| {
            self.panel
                .example(&context.searching, worker, input, Some(*draw))
        })?;
        let mut examples = Vec::new();
        for ((_, input), answered) in inputs.iter().zip(answered) {
            match answered {
                Some(Ok(example)) => examples.push(example),
                Some(Err(_)) => {
                    log.unanswered += 1;
                    audit
                        .findings
                        .extend(self.failure_of_reference(input, log)?);
                }
                None => {}
            }
        }
        Ok(examples)
    }

    /// A finding, if the reference is an accepted solution and fails on an input that is surely valid.
    fn failure_of_reference(&self, input: &[u8], log: &mut Log) -> Result<Option<Finding>> {
        let (context, name) = (self.context, &self.panel.reference_name);
        let is_accepted = self
            .panel
            .members
            .iter()
            .any(|it| it.solution.name.ends_with(name));
        if !is_accepted || self.supply.doubt().is_some() || log.disputed.contains(name) {
            return Ok(None);
        }
        let answered = self.panel.example(
            &context.confirming,
            &mut context.engine.worker(),
            input,
            None,
        )?;
        let Some(Err(Unanswered { how, .. })) = answered else {
            return Ok(None);
        };
        log.disputed.insert(name.clone());
        let message = format!(
            "on a valid input, {name} {}",
            how.lines().next().unwrap_or_default()
        );
        Ok(Some(disagreement(message, input.to_vec())))
    }

    /// Those of `examples` on which no accepted solution casts doubt.
    fn undisputed(
        &self,
        mut examples: Vec<Example>,
        log: &mut Log,
        audit: &mut Audit,
    ) -> Result<Vec<Example>> {
        let context = self.context;
        for member in &self.panel.members {
            let verdicts = context.engine.map(&examples, |worker, example| {
                Ok(context
                    .searching
                    .judge(worker, &member.program, example.case(context))?
                    .verdict)
            })?;
            let failed = examples
                .iter()
                .zip(&verdicts)
                .find(|(_, it)| **it != Verdict::Accepted);
            if let Some((example, &verdict)) = failed
                && !log.disputed.contains(&member.solution.name)
                && let Some(finding) =
                    self.dispute(&mut context.engine.worker(), member, example, verdict)?
            {
                log.disputed.insert(member.solution.name.clone());
                audit.findings.push(finding);
            }
            let mut verdicts = verdicts.into_iter();
            examples.retain(|_| !verdicts.next().is_some_and(casts_doubt));
        }
        Ok(examples)
    }

    /// Shrinks an accepted solution's failure, and confirms it.
    fn dispute(
        &self,
        worker: &mut Worker,
        member: &Member,
        example: &Example,
        verdict: Verdict,
    ) -> Result<Option<Finding>> {
        let context = self.context;
        let verdict_on = |prepared, worker: &mut Worker, input: &[u8]| {
            let Some(Ok(example)) = self.panel.example(prepared, worker, input, None)? else {
                return Ok(None);
            };
            Ok(Some(
                prepared
                    .judge(worker, &member.program, example.case(context))?
                    .verdict,
            ))
        };
        let original = example.input_bytes(context)?;
        let shrunk = match casts_doubt(verdict) {
            true => self.supply.shrink(&original, |input| {
                Ok(verdict_on(&context.searching, worker, input)? == Some(verdict))
            })?,
            false => None,
        };
        for input in shrunk.into_iter().chain([original]) {
            let confirmed: Result<_> = verdict_on(&context.confirming, worker, &input);
            if let Some(verdict) = confirmed?.filter(|it| *it != Verdict::Accepted) {
                let (name, reference) = (&member.solution.name, &self.panel.reference_name);
                let message = match verdict {
                    Verdict::WrongAnswer if !name.ends_with(reference) => {
                        format!("{name} and {reference} differ on a valid input")
                    }
                    _ => format!("{name} gets {verdict} on a valid input"),
                };
                return Ok(Some(disagreement(message, input)));
            }
        }
        Ok(None)
    }

    /// Each survivor that fails one of `examples`, with the first such.
    fn leads<'e>(
        &'e self,
        mutants: &Mutants,
        examples: &'e [Example],
        deadline: Instant,
    ) -> Result<Vec<Lead<'e>>> {
        let (context, survivors) = (self.context, mutants.survivors());
        let has_time = || Instant::now() < deadline;
        if survivors.is_empty() || !has_time() {
            return Ok(Vec::new());
        }
        let cases: Vec<_> = examples
            .iter()
            .map(|example| example.case(context))
            .collect();
        let timed = examples.iter().zip(mutants.timed(context, &cases)?);
        let (examples, timed): (Vec<_>, Vec<_>) = timed
            .filter_map(|(example, timed)| Some((example, timed?)))
            .unzip();
        let failures = context.engine.map(&survivors, |worker, (mutant, build)| {
            let position = build.first_failure(context, worker, *mutant, &timed, has_time)?;
            Ok(position.map(|at| Lead {
                mutant: *mutant,
                example: examples[at],
                timed: timed[at],
            }))
        })?;
        Ok(failures.into_iter().flatten().collect())
    }
}

/// A mutant's failure in the search, not yet confirmed.
pub struct Lead<'a> {
    pub mutant: usize,
    pub example: &'a Example,
    pub timed: TimedCase<'a>,
}

fn disagreement(message: String, input: Vec<u8>) -> Finding {
    let fix = "fix the solution that is wrong, or rule the input out in `constraints`; no answer that is in doubt is saved";
    Finding {
        input: Some(input),
        ..Finding::new(Kind::AcceptedDisagree, message, fix)
    }
}
