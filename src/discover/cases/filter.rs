//! `--case`: selects cases by name, group or glob.

use glob::Pattern;

use crate::discover::draft::Draft;
use crate::discover::suggestions::suggest;
use crate::model::{Case, CaseSelection, Error, Result};
use crate::store::paths::is_within;

pub struct Filter<'a> {
    matchers: Vec<Matcher<'a>>,
}

/// One `--case` argument. The variants are tried in order, so that the exact name of a case or a
/// group is never read as a glob.
enum Matcher<'a> {
    Case(&'a str),
    Group(&'a str),
    Glob(Pattern),
}

impl<'a> Filter<'a> {
    /// Fails unless each of `globs` matches some case.
    pub fn new(globs: &'a [String], drafts: &[Draft]) -> Result<Self> {
        let names = || {
            let cases = drafts.iter().flat_map(Draft::cases);
            cases.map(|case| case.name.as_str())
        };
        let parse = |text: &'a String| {
            let group = text.trim_end_matches('/');
            let candidates = [
                Some(Matcher::Case(text)),
                Some(Matcher::Group(group)),
                Pattern::new(group).ok().map(Matcher::Glob),
            ];
            let mut candidates = candidates.into_iter().flatten();
            let chosen = candidates.find(|matcher| names().any(|name| matcher.matches(name)));
            chosen.ok_or_else(|| {
                let cause = format!("--case {text} matches no case");
                let error = Error::new(cause, suggest(text, names().take(10_000)));
                match drafts {
                    [draft] => error.in_file(&draft.folder),
                    _ => error,
                }
            })
        };
        let matchers = globs.iter().map(parse).collect::<Result<_>>()?;
        Ok(Self { matchers })
    }

    pub fn apply(&self, draft: &mut Draft) {
        if self.matchers.is_empty() {
            return;
        }
        let is_selected = |case: &&Case| {
            self.matchers
                .iter()
                .any(|matcher| matcher.matches(&case.name))
        };
        let chosen: Vec<_> = draft.cases().iter().filter(is_selected).cloned().collect();
        if chosen.len() < draft.cases().len() {
            draft.selection.cases = CaseSelection::Only(chosen);
        }
    }
}

impl Matcher<'_> {
    fn matches(&self, name: &str) -> bool {
        match self {
            Self::Case(case) => name == *case,
            Self::Group(group) => is_within(name, group),
            Self::Glob(glob) => {
                let mut groups = name.match_indices('/').map(|(end, _)| &name[..end]);
                glob.matches(name) || groups.any(|group| glob.matches(group))
            }
        }
    }
}
