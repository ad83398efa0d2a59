//! Reasons not to take the result of a search at its word.

use super::duel::{Duel, Failure, Outcome, Validation};
use super::search::{MOST_COUNTED, ROUNDS_PER_SIZE, Search, Searched};
use crate::engine::Engine;
use crate::lab::inputs::Inputs;
use crate::model::{Result, Verdict};

/// Before this, sizes are so small that inputs repeat by chance.
const ROUNDS_TO_EXPECT_VARIETY: u64 = 400;

/// A search that the validator left nothing of must not pass for a clean one.
pub fn mind_rejections(engine: &Engine, search: &Search, searched: &Searched) -> Result<()> {
    let Some(complaint) = &searched.first_complaint else {
        return Ok(());
    };
    let (skipped, rounds) = (searched.skipped, searched.rounds);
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
        // It has seen only the inputs on which something failed.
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
pub fn mind_repeats(engine: &Engine, inputs: &Inputs, searched: &Searched) {
    let (rounds, different) = (searched.rounds, searched.different);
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

/// Whoever debugs a finding should know if it only fails now and then. A TLE has its margin.
pub fn mind_chance(engine: &Engine, duel: &Duel, failure: &Failure) {
    let again = || duel.play(&mut engine.worker(), &failure.input, Validation::OnFailure);
    if failure.result.verdict != Verdict::TimeLimit && matches!(again(), Ok(Outcome::Passed)) {
        engine.warn("the input below passed when it was run again: it fails only now and then");
    }
}
