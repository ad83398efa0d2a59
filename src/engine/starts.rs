//! The rule that makes warm starts safe: a warm start may only hurry good news.
//!
//! A [`Runner`] starts every program cold, except within [`attempt`]. Whatever a warm start took
//! part in is done again with real starts, unless it is good news and far from every limit.

use crate::compile::{Runner, Started, Starts};
use crate::model::Result;

/// When real starts do not confirm a warm failure, this many must pass. With only one, a program
/// that fails at random would get a second chance at each case.
const PASSES_TO_OVERRULE: usize = 8;

/// What an attempt's result means to its caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    Good,
    /// It will be shown, or will stop the work.
    Bad,
    /// A solution's failure. A search confirms those that it keeps, and discards the rest.
    Failure,
}

pub struct Decided<T> {
    pub result: T,
    /// A warm start took part in `result`.
    pub is_warm: bool,
    /// A warm start failed, and real starts did not.
    pub was_overruled: bool,
}

/// Does `work` with the warm starts that `starts` allows, and again without them if need be.
pub fn attempt<T>(
    starts: Starts,
    runner: &mut Runner,
    mut work: impl FnMut(&mut Runner) -> Result<T>,
    news: impl Fn(&T) -> News,
) -> Result<Decided<T>> {
    let (result, started) = runner.with_starts(starts, &mut work);
    let mut result = result?;
    let real_starts = match (started, news(&result)) {
        (Started::Cold, _) | (Started::Warm, News::Good) => 0,
        (_, News::Failure) if starts == Starts::Search => 0,
        (Started::WarmNearLimit, News::Good) => 1,
        (_, News::Failure | News::Bad) => PASSES_TO_OVERRULE,
    };
    for _ in 0..real_starts {
        result = work(runner)?;
        if news(&result) != News::Good {
            break;
        }
    }
    Ok(Decided {
        is_warm: started != Started::Cold && real_starts == 0,
        was_overruled: real_starts == PASSES_TO_OVERRULE && news(&result) == News::Good,
        result,
    })
}
