//! What the engine tells its observer while it works. Events come from several threads.

use super::{CaseResult, SolutionResult};

#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// The number of `CaseJudged` events to come, were every solution to build.
    Planned {
        runs: usize,
    },
    /// A program is about to use the terminal.
    HandingOver,
    /// Planned work is done that has no event of its own.
    Advanced {
        runs: usize,
    },
    /// A compiler has been started.
    Compiling {
        name: &'a str,
    },
    /// Cases are being generated or validated.
    Preparing {
        problem: &'a str,
    },
    CaseJudged {
        problem: &'a str,
        solution: &'a str,
        result: &'a CaseResult,
    },
    /// `unrun` of its planned runs will not happen.
    SolutionJudged {
        problem: &'a str,
        result: &'a SolutionResult,
        unrun: usize,
    },
    /// The progress of work that has no planned end. The next one replaces it.
    Status {
        text: &'a str,
    },
    Warning {
        text: &'a str,
    },
}

pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);
