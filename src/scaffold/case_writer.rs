//! A problem that is open for new cases.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Texts, create_case};
use crate::discover::cases::TOOLS;
use crate::discover::cases::typed;
use crate::discover::config::listing;
use crate::discover::draft::Draft;
use crate::discover::{Request, loading};
use crate::model::{CaseSelection, Error, Problem, Result, SelectedProblem, Source};
use crate::notation;
use crate::store::Cache;
use crate::store::paths;

pub struct CaseWriter {
    pub problem: Problem,
    /// The folder of its settings.
    home: PathBuf,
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
        let (is_whole, home) = (draft.is_whole, draft.home.clone());
        let selected = draft.finish();
        let taken = selected
            .cases()
            .iter()
            .map(|case| case.name.clone())
            .collect();
        let SelectedProblem {
            mut problem,
            selection,
            ..
        } = selected;
        if let CaseSelection::Only(cases) = selection.cases {
            problem.cases = cases;
        }
        // Naming one solution, as in `judge add PROBLEM/SOLUTION`, makes it the reference.
        let trusted: Vec<_> = selection
            .solutions
            .iter()
            .filter(|it| it.is_trusted())
            .collect();
        if let ([named], false) = (&trusted[..], is_whole) {
            problem.reference = Some(named.source.clone());
        }
        Ok(Self {
            problem,
            home,
            folder,
            taken,
        })
    }

    /// The solution whose answers may be stored. It must not depend on the order of the solutions.
    pub fn reference(&self) -> Result<&Source> {
        match self.problem.references(None)[..] {
            [only] => Ok(only),
            _ => Err(Error::at(
                &self.home,
                "no solution is named to answer this input",
                r#"set reference = "NAME" in problem.toml, or give PROBLEM/SOLUTION"#,
            )),
        }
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
