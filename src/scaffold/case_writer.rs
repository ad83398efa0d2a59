//! A problem that is open for new cases.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Texts, create_case};
use crate::discover::cases::TOOLS;
use crate::discover::cases::typed;
use crate::discover::config::listing;
use crate::discover::draft::{self, Draft};
use crate::discover::{Request, loading};
use crate::model::{Error, Problem, Result, Solution, Source};
use crate::notation;
use crate::store::Cache;
use crate::store::paths;

pub struct CaseWriter {
    pub problem: Problem,
    /// The solution that may be trusted to answer an input, or why none may.
    pub answerer: Result<Source>,
    folder: PathBuf,
    taken: HashSet<String>,
}

impl CaseWriter {
    /// The one problem that `request` means. It may have no cases and no solutions yet.
    pub fn open(request: &Request, cache: &Cache) -> Result<Self> {
        let [draft] = <[Draft; 1]>::try_from(loading::drafts(request, cache)?).map_err(|all| {
            let names: Vec<_> = all.iter().map(|draft| &draft.problem.name).collect();
            let fix = format!("name one of {}", listing(&names));
            Error::new("a case belongs to one problem", fix)
        })?;
        let Some(folder) = draft.case_folder.clone() else {
            let cause = "this is a package, and nothing is written into one";
            return Err(Error::at(
                draft.home,
                cause,
                "add the case with the package's own tools",
            ));
        };
        let is_named = draft.problem.reference.is_some();
        let (is_whole, home) = (draft.is_whole, draft.home.clone());
        let problem = draft.finish();
        let accepted: Vec<_> = draft::accepted(&problem.solutions).collect();
        let answerer = match (&accepted[..], &problem.reference) {
            ([Solution { source, .. }], _) if !(is_whole && is_named) => Ok(source.clone()),
            (_, Some(reference)) if is_named => Ok(reference.clone()),
            _ => Err(Error::at(
                home,
                "no solution is named to answer this input",
                r#"set reference = "NAME" in problem.toml, or give PROBLEM/SOLUTION"#,
            )),
        };
        Ok(Self {
            taken: problem.cases.iter().map(|it| it.name.clone()).collect(),
            problem,
            answerer,
            folder,
        })
    }

    /// The examples in a pasted text, as typed. `None` if the text is a bare input.
    pub fn examples_in(&self, text: &str) -> Result<Option<Vec<Texts>>> {
        let has_label = |label: &str| {
            let starts = text.lines().filter_map(|line| {
                let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
                line.get(..label.len())
            });
            starts.into_iter().any(|it| it.eq_ignore_ascii_case(label))
        };
        let is_pasted = notation::parse_examples(text).is_ok_and(|found| !found.is_empty())
            || has_label("input") && has_label("output")
            || has_label("input:") && self.problem.signature.is_none();
        if !is_pasted {
            return Ok(None);
        }
        typed::examples(text, self.problem.signature.as_ref())?;
        typed::examples(text, None).map(Some)
    }

    /// An input as a program must get it.
    pub fn plain_input(&self, typed: &[u8]) -> Result<Vec<u8>> {
        match &self.problem.signature {
            Some(signature) => notation::input_to_plain(signature, &String::from_utf8_lossy(typed)),
            None => Ok(typed.to_owned()),
        }
    }

    /// Saves a case under the first free number of `group`, and gives its name and input file.
    pub fn save(&mut self, group: &str, texts: &Texts) -> Result<(String, PathBuf)> {
        let is_odd = |part: &str| part.is_empty() || part.starts_with('.');
        if group.split('/').any(is_odd) || paths::is_within(group, TOOLS) {
            let cause = format!("`{group}` cannot be the name of a group");
            return Err(Error::new(cause, "choose a name like edge"));
        }
        let is_free = |name: &String| {
            let exists = |end| paths::is_taken(&self.folder.join(format!("{name}.{end}")));
            !self.taken.contains(name) && !["in", "out", "ans"].into_iter().any(exists)
        };
        let mut names = (1u64..).map(|number| format!("{group}/{number}"));
        let name = names.find(is_free).expect("numbers do not run out");
        let path = create_case(&self.folder, &name, texts)?;
        self.taken.insert(name.clone());
        Ok((name, path))
    }
}
