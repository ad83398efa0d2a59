//! Changes wishes to keep the rules about whole strings and rows.

use std::collections::{HashMap, HashSet};

use crate::inputs::generate::solver::{Column, Keys, Solver};
use crate::inputs::random::{Random, Range};
use crate::model::description::{Check, Id};

/// How often a repeated word is drawn anew before its successors are tried in turn.
const REDRAWS: usize = 20;
/// Only words of a single letter would need more different lengths.
const MOST_LENGTHS: usize = 200;

pub fn apply_rules(random: &mut Random, solver: &Solver, column: &Column, wishes: &mut [i64]) {
    let (system, id) = (solver.system, column.id);
    for rule in &system.rules {
        let depth = system.item_depth(rule.each);
        match (&rule.check, system.keys(&rule.check)) {
            (Check::OneOfWords { letter, words }, _) if *letter == id => {
                for indices in super::lists(solver, id) {
                    let fitting = words
                        .iter()
                        .filter(|word| word.chars().count() == indices.len());
                    let fitting: Vec<_> = fitting.collect();
                    let word = fitting.get(random.below(fitting.len().max(1)));
                    for (wish, letter) in wishes[indices]
                        .iter_mut()
                        .zip(word.iter().flat_map(|it| it.chars()))
                    {
                        *wish = letter as i64;
                    }
                }
            }
            (_, Some(Keys::Words { length, letter })) if length == id => {
                spread_lengths(solver, column, letter, depth, wishes);
            }
            (_, Some(Keys::Words { length, letter })) if letter == id => {
                make_distinct(random, solver, column, length, depth, wishes);
            }
            _ => {}
        }
    }
}

/// Gives no length to more words than there are of that length.
fn spread_lengths(solver: &Solver, column: &Column, letter: Id, depth: usize, wishes: &mut [i64]) {
    let choices = &solver.system.choices;
    let letters = choices[letter].count_within(solver.hulls[letter]);
    for group in solver.groups(column.id, depth) {
        let mut used: HashMap<i64, i128> = HashMap::new();
        for index in group {
            let lengths = choices[column.id].values(column.ranks_at(index));
            let has_room = |length: &i64| {
                used.get(length).copied().unwrap_or(0)
                    < letters.saturating_pow((*length).min(64) as u32)
            };
            let candidates = (wishes[index]..=lengths.high as i64)
                .chain((lengths.low as i64..wishes[index]).rev());
            wishes[index] = candidates
                .take(MOST_LENGTHS)
                .find(has_room)
                .unwrap_or(wishes[index]);
            *used.entry(wishes[index]).or_default() += 1;
        }
    }
}

fn make_distinct(
    random: &mut Random,
    solver: &Solver,
    column: &Column,
    length: Id,
    depth: usize,
    wishes: &mut [i64],
) {
    let (view, choices) = (solver.view(), &solver.system.choices[column.id]);
    for group in solver.groups(length, depth) {
        let mut seen = HashSet::new();
        for indices in group.map(|row| view.items(length, row..row + 1)) {
            let ranges: Vec<Range> = indices
                .clone()
                .map(|index| column.ranks_at(index))
                .collect();
            let ranks = wishes[indices.clone()].iter().zip(&ranges);
            let mut word: Vec<_> = ranks
                .map(|(wish, range)| choices.rank_near(*wish, *range))
                .collect();
            for attempt in 0..=seen.len() + REDRAWS {
                if !seen.contains(&word) {
                    break;
                }
                match attempt < REDRAWS {
                    true => word
                        .iter_mut()
                        .zip(&ranges)
                        .for_each(|(rank, range)| *rank = random.within(*range)),
                    false => advance(&mut word, &ranges),
                }
            }
            for (wish, rank) in wishes[indices].iter_mut().zip(&word) {
                *wish = choices.value(*rank);
            }
            if !seen.insert(word) {
                return;
            }
        }
    }
}

/// The next word in lexicographic order, or the first after the last.
fn advance(word: &mut [i64], ranges: &[Range]) {
    for (rank, &(low, high)) in word.iter_mut().zip(ranges).rev() {
        *rank = if *rank < high { *rank + 1 } else { low };
        if *rank != low {
            return;
        }
    }
}
