//! `lax-checker`: the checker accepts damaged outputs, or crashes on one.
//!
//! A problem may have many right answers, and a damaged one may be among them by luck. So a kind of
//! damage counts only if the checker accepts it time after time.

use super::panel::Panel;
use super::{Audit, Context, Finding, Kind};
use crate::check::CaseData;
use crate::engine::Worker;
use crate::model::{Result, Verdict};

const CASES_TRIED: usize = 8;
const FIX: &str =
    "make the checker read all of the output, and test it against the input and the answer";

#[derive(Clone, Copy, PartialEq)]
enum Damage {
    Empty,
    Cut,
    Shuffled,
    OtherCase,
    Garbage,
}

impl Damage {
    const ALL: [Self; 5] = [
        Self::Empty,
        Self::Cut,
        Self::Shuffled,
        Self::OtherCase,
        Self::Garbage,
    ];

    fn describe(self) -> &'static str {
        match self {
            Self::Empty => "an empty output",
            Self::Cut => "an output without its last token",
            Self::Shuffled => "an output with its tokens shuffled",
            Self::OtherCase => "another case's output",
            Self::Garbage => "an output of random letters",
        }
    }

    /// `None` if it would leave the output's tokens as they are.
    fn apply(self, output: &[u8], other: &[u8]) -> Option<Vec<u8>> {
        let own = tokens(output);
        let damaged = match self {
            Self::Empty => Vec::new(),
            Self::Cut if own.len() > 1 => refill(output, &own[..own.len() - 1]),
            Self::Cut => return None,
            // Neither a reversal nor a rotation, which keep many right answers right.
            Self::Shuffled => {
                let (even, odd) = (own.iter().step_by(2), own.iter().skip(1).step_by(2));
                refill(output, &Vec::from_iter(odd.chain(even).copied()))
            }
            Self::OtherCase => other.to_vec(),
            Self::Garbage => refill(output, &vec![&b"qzx"[..]; own.len()]),
        };
        (tokens(&damaged) != own).then_some(damaged)
    }
}

pub fn check(
    context: &Context,
    panel: &Panel,
    cases: &[CaseData],
    audit: &mut Audit,
) -> Result<()> {
    let tools = &context.problem.tools;
    if tools.checkers.is_empty() || tools.interactor.is_some() || tools.passes.is_some() {
        return Ok(());
    }
    let cases: Vec<_> = cases
        .iter()
        .step_by(cases.len().div_ceil(CASES_TRIED).max(1))
        .collect();
    // An answer file may hold only what the checker needs, so a real output is preferred.
    let outputs = context.engine.map(&cases, |worker, case| {
        match panel.answer(context.prepared, worker, **case)? {
            Ok(output) => Ok(output),
            Err(_) => case.bytes(case.answer),
        }
    })?;
    let (mut accepted, mut crashes) = (Vec::new(), Vec::new());
    for damage in Damage::ALL {
        let others = outputs.iter().cycle().skip(1);
        let damaged = outputs
            .iter()
            .zip(others)
            .map(|(own, other)| damage.apply(own, other));
        let trials: Vec<_> = (cases.iter().zip(damaged))
            .filter_map(|(case, output)| Some((**case, output?)))
            .collect();
        let judge = |worker: &mut Worker, (case, output): &(CaseData, Vec<u8>)| {
            context.prepared.judge_output(worker, *case, output)
        };
        let results = context.engine.map(&trials, judge)?;
        crashes.extend(
            results
                .iter()
                .find(|it| it.verdict == Verdict::JudgeError)
                .map(|it| (damage, it.clone())),
        );

        let passes = results
            .iter()
            .filter(|it| it.verdict == Verdict::Accepted)
            .count();
        let is_habit = match damage {
            Damage::Empty | Damage::Cut | Damage::Garbage => 2 * passes > trials.len(),
            Damage::Shuffled | Damage::OtherCase => passes == trials.len() && passes > 0,
        };
        // A list may be right in any order, but not once tokens move between lines of unlike shape.
        let may_be_a_set =
            damage == Damage::Shuffled && trials.iter().all(|(_, it)| has_even_lines(it));
        if is_habit && may_be_a_set && accepted.is_empty() {
            let note =
                "the checker takes an output's tokens in any order; does the statement allow that?";
            audit.notes.push(note.to_owned());
        } else if is_habit {
            accepted.push(damage.describe());
        }
    }
    if !accepted.is_empty() {
        let message = format!("the checker accepts {}", accepted.join("; "));
        audit
            .findings
            .push(Finding::new(Kind::LaxChecker, message, FIX));
    }
    if let Some((damage, result)) = crashes.first() {
        let last_words = result
            .message
            .iter()
            .flat_map(|it| it.lines())
            .last()
            .unwrap_or_default();
        let message = format!(
            "the checker fails on {}, for {}: {last_words}",
            damage.describe(),
            result.name
        );
        let fix = "make it answer WA to whatever it cannot read";
        audit
            .findings
            .push(Finding::new(Kind::LaxChecker, message, fix));
    }
    Ok(())
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|it| !it.is_empty())
        .collect()
}

fn line_lengths(text: &[u8]) -> impl Iterator<Item = usize> {
    let lines = text.split(|&byte| byte == b'\n');
    lines
        .map(|line| tokens(line).len())
        .filter(|&length| length > 0)
}

fn has_even_lines(text: &[u8]) -> bool {
    line_lengths(text).min() == line_lengths(text).max()
}

/// `tokens`, in lines as long as those of `layout`.
fn refill(layout: &[u8], mut tokens: &[&[u8]]) -> Vec<u8> {
    let mut text = Vec::new();
    for length in line_lengths(layout) {
        let line;
        (line, tokens) = tokens.split_at(length.min(tokens.len()));
        if !line.is_empty() {
            text.extend(line.join(&b' '));
            text.push(b'\n');
        }
    }
    text
}
