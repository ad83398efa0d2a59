//! Reasons not to take the result of a search at its word.

use super::search::{MOST_COUNTED, ROUNDS_PER_SIZE, Search, SearchResult};
use super::tester::{Failure, Outcome, Tester, Validation};
use crate::engine::Engine;
use crate::lab::inputs::Inputs;
use crate::model::{Result, Verdict};

/// Before this, sizes are so small that inputs repeat by chance.
const ROUNDS_TO_EXPECT_VARIETY: u64 = 400;

/// A search in which every input was invalid must not look like a clean one.
pub fn check_rejections(engine: &Engine, search: &Search, result: &SearchResult) -> Result<()> {
    let Some(complaint) = &result.first_complaint else {
        return Ok(());
    };
    let (skipped, rounds) = (result.skipped, result.rounds);
    let is_finished = !engine.cancel().is_cancelled();
    match search.inputs {
        Inputs::Typed(_) => {
            let cause =
                format!("the validator rejected {skipped} of {rounds} inputs, first: {complaint}");
            let fix = "narrow [bounds] in problem.toml, or write a generator";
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

/// A generator that seeds itself from the clock gives a new input only once a second. A sound one
/// may just have few to give.
pub fn check_variety(engine: &Engine, inputs: &Inputs, result: &SearchResult) {
    let (rounds, different) = (result.rounds, result.different);
    let finding = match inputs {
        Inputs::Typed(_) => return,
        _ if different == 1 && rounds > ROUNDS_PER_SIZE => "every round had the same input".into(),
        _ if rounds >= ROUNDS_TO_EXPECT_VARIETY && different * 4 < rounds.min(MOST_COUNTED) => {
            format!("{rounds} rounds had only {different} different inputs")
        }
        _ => return,
    };
    engine.warn(&format!(
        "{finding}: if there should be more, make the generator follow its argument SEED"
    ));
}

/// Whoever debugs a finding should know if it only fails now and then. A TLE was shrunk
/// with a margin instead.
pub fn check_repeatable(engine: &Engine, tester: &Tester, failure: &Failure) {
    let again = || tester.test(&mut engine.worker(), &failure.input, Validation::OnFailure);
    if failure.result.verdict != Verdict::TimeLimit && matches!(again(), Ok(Outcome::Passed)) {
        engine.warn("the input below passed when it was run again: it fails only now and then");
    }
}
