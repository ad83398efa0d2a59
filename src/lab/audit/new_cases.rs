//! Chooses a small set of new cases that closes every hole and reaches every bound, and
//! fills up a problem that has few cases.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::coverage::{Coverage, Gap};
use super::holes::Confirmed;
use super::mutants::{Build, Mutants, State, TimedCase};
use super::panel::{Example, Panel};
use super::supply::Supply;
use super::variety::{Candidate, candidates, most_varied};
use super::{Audit, Content, Context, Finding, Kind, NewCase, duplicates};
use crate::check::CaseData;
use crate::model::{CaseText, Result, Verdict};

/// A case with more bytes than this is kept as a `[generate]` line.
pub const LARGEST_FILE: u64 = 8 * 1024;
/// A problem with holes or gaps is filled up to this many cases.
const ENOUGH_CASES: usize = 40;

pub struct Chooser<'a> {
    context: &'a Context<'a>,
    supply: &'a Supply<'a>,
    panel: &'a Panel<'a>,
    cases: &'a [CaseData<'a>],
    chosen: Vec<Example>,
}

impl<'a> Chooser<'a> {
    pub fn new(
        context: &'a Context,
        supply: &'a Supply,
        panel: &'a Panel,
        cases: &'a [CaseData],
    ) -> Self {
        Self {
            context,
            supply,
            panel,
            cases,
            chosen: Vec::new(),
        }
    }

    /// Adds the findings that new cases can fix, and those cases, to `audit`. `constant` is the
    /// finding `one-answer`, with an example that has another answer.
    pub fn choose(
        mut self,
        mutated: &mut [Mutants],
        constant: Option<(Finding, Option<Example>)>,
        coverage: &Coverage,
        audit: &mut Audit,
    ) -> Result<()> {
        let (one_answer, exception) = constant.unzip();
        let one_answer_at = audit.findings.len();
        audit.findings.extend(one_answer);
        let gaps_at = audit.findings.len();
        audit
            .findings
            .extend(coverage.gaps.iter().map(Gap::finding));
        audit.notes.extend(coverage.note());

        self.close_holes(mutated)?;
        if let Some(example) = exception.flatten() {
            audit.findings[one_answer_at].fixed_by =
                self.add(&example.input_bytes(self.context)?, &example)?;
        }
        self.fill_gaps(coverage, &mut audit.findings[gaps_at..])?;
        let is_repeatable = audit
            .findings
            .iter()
            .all(|it| it.kind != Kind::RandomGenerator);
        if !self.chosen.is_empty() {
            self.fill_up(is_repeatable)?;
        }
        for example in &self.chosen {
            let case = example.case(self.context);
            let content = match example.draw.filter(|_| is_repeatable) {
                Some(draw)
                    if example.size() > LARGEST_FILE
                        && let Some(line) = self.supply.line(draw) =>
                {
                    Content::Generated(line)
                }
                _ => Content::Files(CaseText {
                    input: case.bytes(case.input)?,
                    answer: case.bytes(case.answer)?,
                }),
            };
            audit.new_cases.push(NewCase {
                content,
                saved_as: None,
            });
        }
        Ok(())
    }

    /// Small cases come first, since they are the ones that a person can debug with. Among those
    /// the larger come first, since they tend to close more holes.
    fn close_holes(&mut self, mutated: &mut [Mutants]) -> Result<()> {
        let context = self.context;
        let states = mutated.iter_mut().flat_map(|mutants| &mut mutants.states);
        let mut open: Vec<&mut Confirmed> = states
            .filter_map(|state| match state {
                State::Hole(confirmed) => Some(&mut **confirmed),
                _ => None,
            })
            .collect();
        open.sort_by_key(|it| (it.example.size() > LARGEST_FILE, Reverse(it.example.size())));
        while let Some(example) = open.first().map(|first| first.example.clone()) {
            let is_closed = context.engine.map(&open, |worker, hole| {
                if hole.example.input == example.input {
                    return Ok(true);
                }
                let timed = TimedCase {
                    case: example.case(context),
                    time_limit: hole.time_limit,
                };
                let verdict = Build::Own(hole.program.clone())
                    .judge(context, worker, None, timed)?
                    .verdict;
                if matches!(
                    verdict,
                    Verdict::Accepted | Verdict::TimeLimit | Verdict::JudgeError
                ) {
                    return Ok(false);
                }
                Ok(context
                    .confirming
                    .judge(worker, &hole.program, timed.case)?
                    .verdict
                    == verdict)
            })?;
            let mut is_closed = is_closed.into_iter();
            for closed in open.extract_if(.., |_| is_closed.next() == Some(true)) {
                closed.hole.closed_by = Some(self.chosen.len());
            }
            self.chosen.push(example);
        }
        Ok(())
    }

    /// `findings` are those of the coverage's gaps, in their order.
    fn fill_gaps(&mut self, coverage: &Coverage, findings: &mut [Finding]) -> Result<()> {
        let fix = |findings: &mut [Finding], gaps: &[usize], case: usize| {
            gaps.iter()
                .for_each(|&gap| _ = findings[gap].fixed_by.get_or_insert(case));
        };
        for (index, example) in self.chosen.iter().enumerate() {
            fix(
                findings,
                &coverage.filled_by(&example.input_bytes(self.context)?),
                index,
            );
        }
        let mut candidates: Vec<_> = coverage.candidates.iter().collect();
        loop {
            let gain = |gaps: &[usize]| {
                gaps.iter()
                    .filter(|&&gap| findings[gap].fixed_by.is_none())
                    .count()
            };
            let gains = candidates.iter().map(|(_, gaps)| gain(gaps)).enumerate();
            let Some((best, 1..)) = gains.min_by_key(|&(_, gain)| Reverse(gain)) else {
                return Ok(());
            };
            let (draw, _) = candidates.remove(best);
            let worker = &mut self.context.engine.worker();
            let input = self.supply.make(worker, *draw)?;
            if let Some(example) =
                self.panel
                    .vouch_for(self.context, worker, &input, Some(*draw))?
            {
                fix(findings, &coverage.filled_by(&input), self.chosen.len());
                self.chosen.push(example);
            }
        }
    }

    /// Adds varied inputs, until the problem has enough cases.
    fn fill_up(&mut self, is_repeatable: bool) -> Result<()> {
        let (context, supply) = (self.context, self.supply);
        let wanted = ENOUGH_CASES.saturating_sub(self.cases.len());
        if self.chosen.len() >= wanted {
            return Ok(());
        }
        let chosen = self.chosen.iter().map(|example| example.case(context));
        let mut known = HashSet::new();
        for case in self.cases.iter().copied().chain(chosen) {
            known.insert(duplicates::digest(&case)?);
        }
        let fits = |it: &Candidate| {
            it.bytes <= LARGEST_FILE || is_repeatable && supply.line(it.draw).is_some()
        };
        context.status("varying the cases of", &context.problem.name);
        let new = candidates(context, supply, self.panel)?
            .into_iter()
            .filter(fits)
            .filter(|it| known.insert(it.input));
        let draws: Vec<_> = most_varied(new.collect())
            .take(wanted - self.chosen.len())
            .collect();
        let examples = context.engine.map(&draws, |worker, &draw| {
            let input = supply.make(worker, draw)?;
            self.panel.vouch_for(context, worker, &input, Some(draw))
        })?;
        self.chosen.extend(examples.into_iter().flatten());
        Ok(())
    }

    /// The index of the case with this input. `None` if real starts leave its answer in doubt.
    fn add(&mut self, input: &[u8], example: &Example) -> Result<Option<usize>> {
        if let Some(known) = self.chosen.iter().position(|it| it.input == example.input) {
            return Ok(Some(known));
        }
        let vouched = self.panel.vouch_for(
            self.context,
            &mut self.context.engine.worker(),
            input,
            example.draw,
        )?;
        Ok(vouched.map(|example| {
            self.chosen.push(example);
            self.chosen.len() - 1
        }))
    }
}
