//! Adds cases to an existing problem.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::SettingsFile;
use super::create_case;
use crate::discover::{PROBLEM_FILE, Request, TOOLS, discover_writable, examples_as_typed};
use crate::inputs::statement::{self, Known, Stated};
use crate::model::{CaseSelection, CaseText, Error, Problem, Result, SelectedProblem, Source};
use crate::model::{Data, Input};
use crate::notation;
use crate::store::Cache;
use crate::store::paths;

pub struct CaseWriter {
    pub problem: Problem,
    /// The folder of `problem.toml`.
    problem_folder: PathBuf,
    case_folder: PathBuf,
    case_names: HashSet<String>,
}

impl CaseWriter {
    /// Opens the one problem that `request` selects. It may have no cases and no solutions yet.
    pub fn open(request: &Request, cache: &Cache) -> Result<Self> {
        let writable = discover_writable(request, cache)?;
        let selected = writable.selected;
        let case_names = selected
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
            .filter(|solution| solution.is_trusted())
            .collect();
        if let ([named], false) = (&trusted[..], writable.all_selected) {
            problem.reference = Some(named.source.clone());
        }
        Ok(Self {
            problem,
            problem_folder: writable.folder,
            case_folder: writable.case_folder,
            case_names,
        })
    }

    /// The solution whose answers may be stored. Fails if there are several candidates, so that
    /// the answers never depend on the order of the solutions.
    pub fn reference(&self) -> Result<&Source> {
        match self.problem.references(None)[..] {
            [only] => Ok(only),
            _ => Err(Error::at(
                &self.problem_folder,
                "no solution is named to answer this input",
                r#"set reference = "NAME" in problem.toml, or give PROBLEM/SOLUTION"#,
            )),
        }
    }

    /// The examples in a pasted text, as typed. `None` if the text is a bare input.
    pub fn examples_in(&self, text: &str) -> Result<Option<Vec<CaseText>>> {
        let has_label = |label: &str| {
            let mut starts = text.lines().filter_map(|line| {
                let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
                line.get(..label.len())
            });
            starts.any(|start| start.eq_ignore_ascii_case(label))
        };
        let is_pasted = notation::parse_examples(text).is_ok_and(|found| !found.is_empty())
            || has_label("input") && has_label("output")
            || has_label("input:") && self.problem.signature.is_none();
        if !is_pasted {
            return Ok(None);
        }
        examples_as_typed(text, self.problem.signature.as_ref()).map(Some)
    }

    /// The problem's `problem.toml`, to be changed.
    pub fn settings(&self) -> Result<SettingsFile> {
        SettingsFile::open(self.problem_folder.join(PROBLEM_FILE))
    }

    /// Adds to `settings` what `statement` says about the input, as far as `examples` and the
    /// stored cases bear it out.
    pub fn describe(
        &self,
        statement: &str,
        examples: &[CaseText],
        settings: &mut SettingsFile,
    ) -> Stated {
        let problem = &self.problem;
        let cases = problem
            .cases
            .iter()
            .filter(|case| !problem.is_advisory(&case.name));
        let stored = cases.filter_map(|case| match &case.input {
            Input::Stored(data) => Some(data.clone()),
            _ => None,
        });
        let pasted = examples.iter().map(|example| Data::bytes(&example.input));
        let (input, mut constraints) = (
            settings.get("input"),
            settings.get("constraints").unwrap_or_default(),
        );
        let known = Known {
            signature: problem.signature.as_ref(),
            input: input.as_deref(),
            constraints: &constraints,
            inputs: &Vec::from_iter(pasted.chain(stored)),
        };
        let stated = statement::read(statement, known);
        if let Some(input) = &stated.input {
            settings.set("input", format!("{input}\n"));
        }
        if !stated.rules.is_empty() {
            constraints
                .extend((!constraints.is_empty() && !constraints.ends_with('\n')).then_some('\n'));
            constraints.extend(stated.rules.iter().map(|rule| rule.line() + "\n"));
            settings.set("constraints", constraints);
        }
        stated
    }

    /// Saves a case under the first free number of `group`, and returns its name and input file.
    pub fn save(&mut self, group: &str, case: &CaseText) -> Result<(String, PathBuf)> {
        let name = self.free_name(group)?;
        let path = create_case(&self.case_folder, &name, case)?;
        self.case_names.insert(name.clone());
        Ok((name, path))
    }

    /// Adds a `[generate]` line as the first free number of `group`, and returns the case's name.
    /// Unless the problem names a reference already, it then names the solution at `reference`.
    pub fn save_generated(&mut self, group: &str, line: &str, reference: &Path) -> Result<String> {
        let (name, mut settings) = (self.free_name(group)?, self.settings()?);
        if settings.get("reference").is_none() && self.problem.tools.interactor.is_none() {
            let own = self
                .problem
                .solutions
                .iter()
                .find(|it| it.source.path == reference);
            let by_path = || paths::as_target(&self.problem_folder, reference);
            settings.set("reference", own.map_or_else(by_path, |it| it.name.clone()));
        }
        let key = toml::Value::from(&*name).to_string();
        if !settings.add_to_table("generate", &key, &line.into()) {
            return Err(Error::at(
                &settings.path,
                "no line can be added to `generate`",
                "write it as a [generate] table",
            ));
        }
        settings.save()?;
        self.case_names.insert(name.clone());
        Ok(name)
    }

    /// The name that the next case of `group` will get.
    pub fn free_name(&self, group: &str) -> Result<String> {
        let is_forbidden = |part: &str| part.is_empty() || part.starts_with('.');
        if group.split('/').any(is_forbidden) || paths::is_within(group, TOOLS) {
            let cause = format!("`{group}` cannot be the name of a group");
            return Err(Error::new(cause, "choose a name like edge"));
        }
        let is_free = |name: &String| {
            let exists = |end| paths::is_taken(&self.case_folder.join(format!("{name}.{end}")));
            !self.case_names.contains(name) && !["in", "out", "ans"].into_iter().any(exists)
        };
        let mut names = (1u64..).map(|number| format!("{group}/{number}"));
        Ok(names.find(is_free).expect("numbers do not run out"))
    }
}
