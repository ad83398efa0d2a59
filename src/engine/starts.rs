//! The rule that makes warm starts safe: a warm start may only hurry good news.
//!
//! A [`Runner`] starts every program cold, except within [`PreparedProblem::attempt`]. Whatever a
//! warm start took part in is done again with real starts, unless it is good news and far from
//! every limit.

use std::sync::atomic::Ordering;

use super::{PreparedProblem, Worker};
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

impl PreparedProblem<'_> {
    /// For measurements, and for confirming what a search found.
    pub fn with_real_starts(mut self) -> Self {
        self.config.starts = Starts::Cold;
        self
    }

    /// For thousands of runs. Inputs, answers and failures may then come from warm starts, so the
    /// caller must confirm [with real starts](Self::with_real_starts) what it reports or saves.
    pub fn for_search(mut self) -> Self {
        if self.config.starts == Starts::Warm {
            self.config.starts = Starts::Search;
        }
        self
    }

    /// For when real starts did not confirm a warm failure. A program that fails at random would
    /// otherwise have to fail twice in a row to be caught.
    pub fn distrust_warm_starts(&self, worker: &Worker) {
        if !self.distrusts_warm_starts.swap(true, Ordering::Relaxed) {
            worker.engine.warn(&format!(
                "{}: a program failed after a warm start, but passed when it was started from \
                 scratch: it may fail now and then. The problem's later runs all start cold",
                self.problem.name
            ));
        }
    }

    /// Does `work` under the rule.
    pub(super) fn attempt<T>(
        &self,
        worker: &mut Worker,
        work: impl FnMut(&mut Runner) -> Result<T>,
        news: impl Fn(&T) -> News,
    ) -> Result<T> {
        let starts = match self.distrusts_warm_starts.load(Ordering::Relaxed) {
            true => Starts::Cold,
            false => self.config.starts,
        };
        let decided = decide(starts, worker.runner()?, work, news)?;
        worker.has_warm_results |= decided.is_warm;
        if decided.was_overruled {
            self.distrust_warm_starts(worker);
        }
        Ok(decided.result)
    }
}

struct Decided<T> {
    result: T,
    /// A warm start took part in `result`.
    is_warm: bool,
    /// A warm start failed, and real starts did not.
    was_overruled: bool,
}

/// Does `work` with the warm starts that `starts` allows, and again without them if need be.
fn decide<T>(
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
