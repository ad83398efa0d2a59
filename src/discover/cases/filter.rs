//! `--case`: keeping some of the cases.

use glob::Pattern;

use crate::discover::config::suggest;
use crate::model::{Case, Error, Problem, Result};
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
    pub fn new(globs: &'a [String], problems: &[&Problem]) -> Result<Self> {
        let names = || {
            let cases = problems.iter().flat_map(|problem| &problem.cases);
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
                match problems {
                    [Problem { hidden_paths, .. }] if !hidden_paths.is_empty() => {
                        fault.in_file(&hidden_paths[0])
                    }
                    _ => fault,
                }
            })
        };
        let choices = globs.iter().map(choose).collect::<Result<_>>()?;
        Ok(Self { choices })
    }

    pub fn apply(&self, problem: &mut Problem) {
        if self.choices.is_empty() {
            return;
        }
        let is_left_out = |case: &mut Case| !self.choices.iter().any(|it| it.matches(&case.name));
        let others: Vec<_> = problem.cases.extract_if(.., is_left_out).collect();
        problem.filtered |= !others.is_empty();
        if problem.derived_time.is_some() {
            problem.other_cases.extend(others);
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
