//! What the rounds of a search have shown. Workers finish rounds in any order, so facts are kept
//! with their round's number.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::search::Round;
use crate::store::Digest;

pub const MOST_COUNTED: usize = 100_000;

#[derive(Default)]
pub struct Log {
    /// One more than the number of the latest round that was finished.
    pub rounds: u64,
    pub invalid: Skips,
    pub unanswered: Skips,
    /// Those of the unanswered whose result is too large for the signature.
    pub overflows: Skips,
    pub limits: ReferenceLimits,
    /// The different inputs that a generator gave, up to [`MOST_COUNTED`].
    pub inputs: HashSet<Digest>,
    pub answers: Answers,
    /// For each size that was judged, its first round.
    sizes: BTreeMap<u64, u64>,
}

/// The rounds that were skipped for one kind of reason.
#[derive(Default)]
pub struct Skips {
    rounds: BTreeSet<u64>,
    pub first_reason: Option<String>,
}

/// The most that the reference is given, since it ran out of time or memory on more.
#[derive(Default, Clone, Copy)]
pub struct ReferenceLimits {
    pub size: Option<u64>,
    pub number: Option<u64>,
}

#[derive(Default)]
pub enum Answers {
    #[default]
    None,
    Only(Vec<u8>),
    Several,
}

impl Log {
    pub fn note_round(&mut self, number: u64, input: Option<Digest>) {
        self.rounds = self.rounds.max(number + 1);
        self.inputs
            .extend(input.filter(|_| self.inputs.len() < MOST_COUNTED));
    }

    pub fn note_answer(&mut self, round: Round, answer: Vec<u8>) {
        let first = self.sizes.entry(round.size).or_insert(round.number);
        *first = round.number.min(*first);
        match &self.answers {
            Answers::None => self.answers = Answers::Only(answer),
            Answers::Only(only) if *only != answer => self.answers = Answers::Several,
            Answers::Only(_) | Answers::Several => {}
        }
    }

    /// The largest size that was judged within the first `rounds`.
    pub fn largest_size(&self, rounds: u64) -> u64 {
        let mut sizes = self.sizes.iter().rev();
        sizes
            .find(|(_, first)| **first < rounds)
            .map_or(0, |(size, _)| *size)
    }
}

impl Skips {
    pub fn note(&mut self, round: u64, reason: String) {
        if self.rounds.first().is_none_or(|first| round < *first) {
            self.first_reason = Some(reason);
        }
        self.rounds.insert(round);
    }

    /// How many there are within the first `rounds`.
    pub fn count(&self, rounds: u64) -> u64 {
        self.rounds.range(..rounds).count() as u64
    }
}
