//! Reasons not to take the result of a search at its word.

use std::sync::Arc;

use super::log::{Answers, MOST_COUNTED};
use super::search::{Search, SearchResult};
use super::tester::{Failure, Tester, Validation};
use crate::compile::Program;
use crate::engine::Engine;
use crate::lab::inputs::Inputs;
use crate::model::{Result, Verdict};
use crate::store::text;

/// Before this, a few rounds may all be alike by chance.
const ROUNDS_TO_EXPECT_TWO: u64 = 20;
/// Before this, sizes are so small that inputs repeat by chance.
const ROUNDS_TO_EXPECT_VARIETY: u64 = 400;

/// For a search that some solution came through.
pub fn check_search(engine: &Engine, search: &Search, result: &SearchResult) -> Result<()> {
    check_rejections(engine, search, result)?;
    check_unanswered(engine, search, result)?;
    check_inputs(engine, search.inputs, result);
    check_answers(engine, search, result);
    Ok(())
}

/// A search in which every input was invalid must not look like a clean one.
fn check_rejections(engine: &Engine, search: &Search, result: &SearchResult) -> Result<()> {
    let Some(complaint) = &result.log.invalid.first_reason else {
        return Ok(());
    };
    let (skipped, rounds) = (result.log.invalid.count(result.rounds), result.rounds);
    let is_finished = !engine.cancel().is_cancelled();
    match search.inputs {
        Inputs::Described(_) => {
            let cause =
                format!("the validator rejected {skipped} of {rounds} inputs, first: {complaint}");
            let fix = "state its rules in `constraints`, or write a generator";
            if is_finished && skipped == rounds {
                return Err(search.inputs.fault(cause, fix));
            }
            if skipped * 10 > rounds * 9 {
                engine.warn(&format!("{cause}\n{fix}"));
            }
        }
        // The validator has seen only the inputs on which something failed.
        Inputs::Generated { .. } => {
            if is_finished && !search.has_valid_input(&mut engine.worker(), rounds)? {
                let cause = format!("the validator accepts none of its inputs, first: {complaint}");
                let fix = "fix the validator or the generator, or give --max-size";
                return Err(search.inputs.fault(cause, fix));
            }
            engine.warn(&format!(
                "{skipped} of {rounds} rounds failed, but the validator rejected their inputs, \
                 first: {complaint}"
            ));
        }
    }
    Ok(())
}

/// Nor must one in which the reference answered nothing, or only small inputs.
fn check_unanswered(engine: &Engine, search: &Search, result: &SearchResult) -> Result<()> {
    let (log, rounds) = (&result.log, result.rounds);
    let Some(how) = &log.unanswered.first_reason else {
        return Ok(());
    };
    let count = log.unanswered.count(rounds);
    if matches!(log.answers, Answers::None) && !engine.cancel().is_cancelled() {
        return Err(search.fault_of_reference(&format!(
            "answered none of {count} inputs; on the first, it {how}"
        )));
    }
    let overflows = log.overflows.count(rounds);
    if let Some(how) = &log.overflows.first_reason {
        engine.warn(&format!(
            "{overflows} of {rounds} inputs were not judged, since the reference's result is too \
             large. That is right if the statement promises that it fits. On the first, it {how}"
        ));
    }
    if count * 2 > rounds && count > overflows {
        engine.warn(&format!(
            "the reference answered only {} of {rounds} inputs; on the first of the others, it {how}",
            rounds - count
        ));
    }
    let size = log.limits.size.map(|size| format!("sizes up to {size}"));
    let number = log
        .limits
        .number
        .map(|number| format!("numbers up to {number}"));
    let limits: Vec<_> = size.into_iter().chain(number).collect();
    if !limits.is_empty() {
        engine.warn(&format!(
            "the reference ran out of time or memory, so later rounds kept to {}: a faster one would test more",
            limits.join(" and ")
        ));
    }
    Ok(())
}

/// A generator that seeds itself from the clock gives a new input only once a second. A sound one
/// may just have few to give.
fn check_inputs(engine: &Engine, inputs: &Inputs, result: &SearchResult) {
    let (rounds, different) = (result.rounds, result.log.inputs.len() as u64);
    let finding = match inputs {
        Inputs::Described(_) => return,
        _ if different == 1 && rounds > ROUNDS_TO_EXPECT_TWO => {
            "every round had the same input".into()
        }
        _ if rounds >= ROUNDS_TO_EXPECT_VARIETY
            && different * 4 < rounds.min(MOST_COUNTED as u64) =>
        {
            format!("{rounds} rounds had only {different} different inputs")
        }
        _ => return,
    };
    engine.warn(&format!(
        "{finding}: if there should be more, make the generator follow its argument SEED"
    ));
}

/// Random inputs often all have the answer `NO`, and then test next to nothing.
fn check_answers(engine: &Engine, search: &Search, result: &SearchResult) {
    let Answers::Only(answer) = &result.log.answers else {
        return;
    };
    let has_answers =
        search.tester.reference.is_some() && search.options.problem.tools.interactor.is_none();
    if has_answers && result.rounds >= ROUNDS_TO_EXPECT_TWO && result.log.inputs.len() != 1 {
        engine.warn(&format!(
            "the reference only ever gave one answer, `{}`, so a solution that always gives it would \
             pass: if others are possible, write a generator that reaches them",
            text::start_of(answer.trim_ascii(), 40).replace('\n', " ")
        ));
    }
}

/// Whoever debugs a finding should know if it only fails now and then. A TLE was shrunk
/// with a margin instead.
pub fn check_repeatable(
    engine: &Engine,
    tester: &Tester,
    solution: &Arc<Program>,
    failure: &Failure,
) {
    let again = || {
        tester.test(
            &mut engine.worker(),
            &[solution],
            &failure.input,
            Validation::OnFailure,
        )
    };
    if failure.result.verdict != Verdict::TimeLimit && again().is_ok_and(|it| it.all_passed()) {
        engine.warn("the input below passed when it was run again: it fails only now and then");
    }
}
