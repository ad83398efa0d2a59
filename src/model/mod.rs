//! The vocabulary of judging: plain data, no I/O.

mod case;
mod change;
mod comparison;
pub mod description;
mod error;
mod event;
mod expectation;
mod language;
mod limits;
mod node;
mod omissions;
mod problem;
mod results;
mod scoring;
mod selection;
mod signature;
mod source;
mod verdict;

pub use case::*;
pub use change::*;
pub use comparison::*;
pub use error::*;
pub use event::*;
pub use expectation::*;
pub use language::*;
pub use limits::*;
pub use node::*;
pub use omissions::*;
pub use problem::*;
pub use results::*;
pub use scoring::*;
pub use selection::*;
pub use signature::*;
pub use source::*;
pub use verdict::*;

/// Settings for a property test that tries the same `cases` inputs on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(877),
        failure_persistence: None,
        ..Default::default()
    }
}
