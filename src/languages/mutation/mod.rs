//! Mutants: copies of a source with one slip of the kind that people make.

mod rules;
mod schema;
mod slips;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::rules::{MutationRules, Switch};
use self::schema::Site;
pub use self::schema::{MUTANT_FILE, Schema};
pub use self::slips::Slip;
use super::edit::Edits;
use super::outline::{Outline, Role};
use super::reach::Reach;
use crate::model::Dialect;

/// A source, and the mutants that can be made of it.
pub struct Mutation {
    pub source: Vec<u8>,
    /// In the order of the source.
    pub mutants: Vec<Mutant>,
    rules: &'static MutationRules,
}

pub struct Mutant {
    pub slip: Slip,
    /// Of its first change, from 1.
    pub line: usize,
    /// In order. Only a slip that runs through the whole file has several.
    pub changes: Vec<Change>,
    /// `None` if it cannot be switched on at run time, and needs a build of its own.
    site: Option<Site>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub span: Range<usize>,
    pub text: String,
}

impl Mutation {
    /// Of a function solution, any demo is left alone. `None` if the language has no rules.
    pub fn of(dialect: Dialect, source: Vec<u8>, is_function: bool) -> Option<Self> {
        let frontend = super::frontend(dialect);
        let rules = frontend.mutation_rules()?;
        let syntax = frontend.parse(&source);
        let outline = frontend.outline(&syntax);
        let live = live_code(&outline, is_function);
        let is_live = |change: &Change| live.iter().any(|span| span.contains(&change.span.start));

        let mut found = slips::find(&outline, rules);
        found.retain(|(_, changes)| changes.iter().any(is_live));
        found.sort_by_key(|(_, changes)| changes[0].span.start);
        let mut mutants: Vec<Mutant> = Vec::new();
        for (slip, changes) in found {
            let start = changes[0].span.start;
            let mut at_same_place =
                (mutants.iter().rev()).take_while(|it| it.changes[0].span.start == start);
            if !at_same_place.any(|it| it.changes == changes) {
                mutants.push(Mutant {
                    slip,
                    line: syntax.line_of(start),
                    site: Site::find(&syntax, rules, slip, &changes),
                    changes,
                });
            }
        }
        Some(Self {
            source,
            mutants,
            rules,
        })
    }

    /// The mutant's own source.
    pub fn apply(&self, mutant: &Mutant) -> Vec<u8> {
        let mut edits = Edits::to(&self.source);
        for change in &mutant.changes {
            edits.replace(change.span.clone(), &change.text);
        }
        edits.apply()
    }
}

impl Mutant {
    pub fn is_switchable(&self) -> bool {
        self.site.is_some()
    }
}

/// The code that may run. A mutant of a template's unused helper would survive for no fault of the cases.
fn live_code(outline: &Outline, is_function: bool) -> Vec<Range<usize>> {
    let roots = if is_function {
        let functions = outline.functions.iter();
        let own = functions.filter(|it| !matches!(it.role, Role::Main | Role::Test));
        own.map(|it| it.code.clone()).collect()
    } else {
        [&outline.entry_code[..], &outline.load_code].concat()
    };
    Reach::new(&[outline]).reached_from(roots)
}
