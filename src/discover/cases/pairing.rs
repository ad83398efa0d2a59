//! Matching inputs with their answers.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::naming::{CaseFile, PairingKey, Role};
use super::{FoundCases, words};
use crate::model::{Case, Data, Error, Result};
use crate::store::walk::Entry;

#[derive(Default)]
pub struct Pairing {
    index_by_key: HashMap<PairingKey, usize>,
    pairs: Vec<Pair>,
    /// Files whose names follow no convention.
    others: Vec<Entry>,
}

/// The files that share a key. A valid case has one input and one answer.
#[derive(Default)]
struct Pair {
    name: String,
    is_unambiguous: bool,
    inputs: Vec<Entry>,
    answers: Vec<Entry>,
}

impl Pairing {
    pub fn add(&mut self, case_file: CaseFile, entry: Entry, among_sources: bool) {
        let index = *self
            .index_by_key
            .entry(case_file.pairing_key())
            .or_insert(self.pairs.len());
        if index == self.pairs.len() {
            self.pairs.push(Pair {
                name: String::new(),
                is_unambiguous: false,
                inputs: Vec::with_capacity(1),
                answers: Vec::with_capacity(1),
            });
        }
        let pair = &mut self.pairs[index];
        pair.is_unambiguous |= case_file.is_unambiguous(among_sources);
        match case_file.role {
            Role::Input => {
                pair.name = case_file.case_name;
                pair.inputs.push(entry);
            }
            Role::Answer => pair.answers.push(entry),
        }
    }

    pub fn add_other(&mut self, entry: Entry) {
        self.others.push(entry);
    }

    /// Adds the cases to `found`, and returns the files that are part of none.
    pub fn finish(mut self, answers_are_optional: bool, found: &mut FoundCases) -> Vec<Entry> {
        self.pair_by_words();
        for mut pair in self.pairs {
            if !pair.is_unambiguous && !pair.is_complete() {
                self.others
                    .extend(pair.inputs.into_iter().chain(pair.answers));
                continue;
            }
            if let Some(example) = pair.take_example_output() {
                let reason = "the .ans file beside it is the answer";
                found.passed_over.push(example.passed_over(reason));
            }
            match pair.into_case(answers_are_optional) {
                Ok(case) => found.cases.push(case),
                Err(fault) => found.faults.push(fault),
            }
        }
        self.others
    }

    /// Applies the general rule to the files that have no partner yet.
    fn pair_by_words(&mut self) {
        let halves = self.pairs.iter().filter(|pair| !pair.is_complete());
        let halves = halves.flat_map(|pair| pair.inputs.iter().chain(&pair.answers));
        let mut by_template = BTreeMap::<_, Pair>::new();
        for entry in halves.chain(&self.others) {
            for (role, template) in words::readings(&entry.name) {
                let pair = by_template.entry(template).or_default();
                match role {
                    Role::Input => pair.inputs.push(entry.clone()),
                    Role::Answer => pair.answers.push(entry.clone()),
                }
            }
        }
        let (mut taken, mut paired) = (HashSet::new(), Vec::new());
        for (template, mut pair) in by_template {
            pair.remove(&taken);
            if pair.is_complete() {
                taken.extend(
                    (pair.inputs.iter().chain(&pair.answers)).map(|file| file.name.clone()),
                );
                pair.name = template.case_name();
                paired.push(pair);
            }
        }
        self.others.retain(|file| !taken.contains(&file.name));
        self.pairs.retain_mut(|pair| {
            pair.remove(&taken);
            !(pair.inputs.is_empty() && pair.answers.is_empty())
        });
        self.pairs.append(&mut paired);
    }
}

impl Pair {
    fn is_complete(&self) -> bool {
        !self.inputs.is_empty() && !self.answers.is_empty()
    }

    fn remove(&mut self, names: &HashSet<String>) {
        self.inputs.retain(|file| !names.contains(&file.name));
        self.answers.retain(|file| !names.contains(&file.name));
    }

    /// In Kattis's naming, `x.out` beside `x.ans` only shows what an output may look like.
    fn take_example_output(&mut self) -> Option<Entry> {
        let ending = |end| {
            self.answers
                .iter()
                .position(|file| file.name.ends_with(end))
        };
        let example = ending(".ans").and(ending(".out"))?;
        Some(self.answers.remove(example))
    }

    fn into_case(self, answer_is_optional: bool) -> Result<Case> {
        let input = at_most_one(self.inputs, "input")?;
        let (input, answer) = match (input, at_most_one(self.answers, "answer")?) {
            (Some(input), Some(answer)) => (input, Data::File(answer.path)),
            (Some(input), None) if answer_is_optional => (input, Data::bytes("")),
            (Some(input), None) => {
                let fix = fix_for_missing(&input, "answer", "out")
                    + "; `judge exec SOLUTION --case FILE` runs a bare input";
                return Err(Error::at(input.path, "this input has no answer", fix));
            }
            (None, answer) => {
                let answer = answer.expect("a pair has a file");
                let fix = fix_for_missing(&answer, "input", "in");
                return Err(Error::at(answer.path, "this answer has no input", fix));
            }
        };
        Ok(Case::stored(self.name, Data::File(input.path), answer))
    }
}

fn at_most_one(mut files: Vec<Entry>, what: &str) -> Result<Option<Entry>> {
    files.sort_by(|a, b| a.name.cmp(&b.name));
    if let [first, second, ..] = &files[..] {
        let cause = format!("this and {} could each be the {what}", second.name);
        return Err(Error::at(
            &first.path,
            cause,
            "remove or rename one of them",
        ));
    }
    files.iter().try_for_each(Entry::require_readable)?;
    Ok(files.pop())
}

fn fix_for_missing(unpaired: &Entry, what: &str, extension: &str) -> String {
    match unpaired.file_name().rsplit_once('.') {
        Some((stem, "in" | "out" | "ans" | "ok" | "sol")) => {
            format!("add {stem}.{extension}, or remove this file")
        }
        _ => format!("add its {what} under the matching name, or remove this file"),
    }
}
