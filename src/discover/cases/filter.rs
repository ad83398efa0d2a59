//! `--case`: keeping some of the cases.

use glob::Pattern;

use crate::discover::config::suggest;
use crate::discover::draft::Draft;
use crate::model::{Case, CaseSelection, Error, Result};
use crate::store::paths::is_within;

pub struct Filter<'a> {
    choices: Vec<Choice<'a>>,
}

enum Choice<'a> {
    /// A case, or else a group. Such a name is never read as a glob.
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
        let choose = |text: &'a String| {
            let group = text.trim_end_matches('/');
            let readings = [
                Some(Choice::Case(text)),
                Some(Choice::Group(group)),
                Pattern::new(group).ok().map(Choice::Glob),
            ];
            let mut readings = readings.into_iter().flatten();
            let chosen = readings.find(|choice| names().any(|name| choice.matches(name)));
            chosen.ok_or_else(|| {
                let cause = format!("--case {text} matches no case");
                let fault = Error::new(cause, suggest(text, names().take(10_000)));
                match drafts {
                    [draft] => fault.in_file(&draft.home),
                    _ => fault,
                }
            })
        };
        let choices = globs.iter().map(choose).collect::<Result<_>>()?;
        Ok(Self { choices })
    }

    pub fn apply(&self, draft: &mut Draft) {
        if self.choices.is_empty() {
            return;
        }
        let is_chosen = |case: &&Case| self.choices.iter().any(|it| it.matches(&case.name));
        let chosen: Vec<_> = draft.cases().iter().filter(is_chosen).cloned().collect();
        if chosen.len() < draft.cases().len() {
            draft.selection.cases = CaseSelection::Only(chosen);
        }
    }
}

impl Choice<'_> {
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
