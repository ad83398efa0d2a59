//! A problem under construction: read from disk, but not yet narrowed by flags or checked.

use std::path::{Path, PathBuf};

use super::cases::{self, CaseLocation, typed};
use super::suggestions::listing;
use crate::model::{
    Case, CaseSelection, Diagnostics, Error, Input, Problem, Protocol, Result, SelectedProblem,
    Selection, Solution, Source,
};
use crate::packages;
use crate::store::paths;

#[derive(Clone)]
pub struct Draft {
    pub problem: Problem,
    pub selection: Selection,
    pub diagnostics: Diagnostics,
    /// The folder of `problem.toml`, or the package's path. Errors about the problem point here.
    pub folder: PathBuf,
    /// Where a new solution would go.
    pub solutions_folder: PathBuf,
    /// Library folders, which `finish` adds to every program.
    pub library: Vec<PathBuf>,
    /// The protocol of tools that are given by flags.
    pub protocol: Protocol,
    /// Errors in the cases. They stop only the commands that judge cases.
    pub faults: Vec<Error>,
    /// Whether a target selected the whole problem, rather than some of its solutions.
    pub all_selected: bool,
    /// Where a new case would go. `None` for a package, which is never written to.
    pub case_folder: Option<PathBuf>,
}

impl Draft {
    pub fn new(problem: Problem, diagnostics: Diagnostics, folder: &Path) -> Self {
        Self {
            problem,
            selection: Selection::default(),
            diagnostics,
            folder: folder.to_owned(),
            solutions_folder: folder.to_owned(),
            library: Vec::new(),
            protocol: Protocol::default(),
            faults: Vec::new(),
            all_selected: false,
            case_folder: None,
        }
    }

    /// The selected cases.
    pub fn cases(&self) -> &[Case] {
        self.selection.cases.of(&self.problem)
    }

    /// Returns the cases in `locations`, and records what else was found there.
    pub fn find_cases(&mut self, locations: &[CaseLocation]) -> Result<Vec<Case>> {
        let found = cases::find(locations, &self.problem)?;
        self.diagnostics.passed_over.extend(found.passed_over);
        self.problem.hidden_paths.extend(found.hidden_paths);
        self.faults.extend(found.faults);
        Ok(found.cases)
    }

    /// Applies `--cases`. Points and per-group verdicts refer to the old cases, and are dropped.
    pub fn replace_cases(&mut self, folder: &Path) -> Result<()> {
        self.problem.scoring = None;
        self.selection.solutions.iter_mut().for_each(forget_groups);
        self.faults.clear();
        self.folder = folder.to_owned();
        self.case_folder = self.case_folder.as_ref().map(|_| folder.to_owned());
        let mut cases = self.find_cases(&[CaseLocation::Folder(folder.to_owned())])?;
        cases::sort_and_check_names(&mut cases, folder)?;
        self.selection.cases = CaseSelection::Only(cases);
        Ok(())
    }

    /// Selects `solutions`, which were found elsewhere, for this problem.
    pub fn adopt(&mut self, solutions: Vec<Solution>) -> Result<()> {
        for mut solution in solutions {
            let mut own = self.problem.solutions.iter();
            if let Some(own) = own.find(|own| own.source.path == solution.source.path) {
                solution.expectation = own.expectation.clone();
                solution.sets_time_limit = own.sets_time_limit;
                solution.source = own.source.clone();
            } else {
                // Its failures were declared for other cases, so they are not required on these.
                forget_groups(&mut solution);
                for rule in &mut solution.expectation.rules {
                    (rule.required, rule.message) = (Vec::new(), None);
                }
                packages::add_package_files(&self.problem, &mut solution.source)?;
            }
            self.selection.solutions.push(solution);
        }
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        match self.selection.solutions.is_empty() {
            true => Err(Error::at(
                &self.solutions_folder,
                format!(
                    "there are no solutions{}",
                    self.files_seen(&self.solutions_folder)
                ),
                "put a source file in this folder",
            )),
            false => Ok(()),
        }
    }

    pub fn require_valid_cases(&self) -> Result<()> {
        match (self.faults.first(), self.cases().is_empty()) {
            (Some(fault), _) => Err(fault.clone()),
            (None, true) => Err(Error::at(
                &self.folder,
                format!("there are no cases{}", self.files_seen(&self.folder)),
                "add 1.in and 1.out or an examples.txt here, or name a folder with --cases",
            )),
            (None, false) => Ok(()),
        }
    }

    /// A clause that names the files that were passed over, those in `folder` by their path in it.
    fn files_seen(&self, folder: &Path) -> String {
        let files = self.diagnostics.passed_over.iter();
        let files = files.filter(|file| file.looks_judgeable || file.path.starts_with(folder));
        let names: Vec<_> = files
            .map(|file| paths::as_target(folder, &file.path))
            .collect();
        match names.is_empty() {
            true => String::new(),
            false => format!("; passed over: {}", listing(&names)),
        }
    }

    /// With a signature, converts the selected cases to the plain form. A case that does not parse
    /// is dropped, and its error recorded.
    pub fn convert_to_plain_form(&mut self) {
        let Some(signature) = self.problem.signature.clone() else {
            return;
        };
        self.selection
            .cases
            .of_mut(&mut self.problem)
            .retain_mut(|case| {
                let fault = typed::to_plain(case, &signature).err();
                let is_valid = fault.is_none();
                self.faults.extend(fault);
                is_valid
            });
    }

    /// A folder that contains a solution must stay readable, so the case files in it are hidden
    /// instead.
    pub fn narrow_hidden_paths(&mut self) {
        let holds_program = |path: &mut PathBuf| {
            let mut solutions = self.selection.solutions.iter();
            solutions.any(|solution| solution.source.path.starts_with(&path))
        };
        if self.problem.package.is_none()
            && self
                .problem
                .hidden_paths
                .extract_if(.., holds_program)
                .count()
                > 0
        {
            let files: Vec<_> = cases::files_of(self.cases()).collect();
            let hidden = &mut self.problem.hidden_paths;
            hidden.extend(files);
            hidden.push(self.folder.join("examples.txt"));
            hidden.retain(|path| paths::is_taken(path));
        }
    }

    pub fn finish(mut self) -> SelectedProblem {
        // Whoever asks for one solution need not hear of the other files in its folder.
        if !self.all_selected && self.solutions_folder != self.folder {
            for file in &mut self.diagnostics.passed_over {
                file.looks_judgeable &= !file.path.starts_with(&self.solutions_folder);
            }
        }
        let (mut problem, mut selection) = (self.problem, self.selection);
        if !self.library.is_empty() {
            for source in sources_of(&mut problem, &mut selection) {
                source.library.extend_from_slice(&self.library);
            }
        }
        SelectedProblem {
            problem,
            selection,
            diagnostics: self.diagnostics,
        }
    }
}

fn forget_groups(solution: &mut Solution) {
    let rules = &mut solution.expectation.rules;
    rules.retain(|rule| rule.scope.is_none());
    for rule in rules {
        (rule.score, rule.short_of) = (None, None);
    }
}

fn sources_of<'a>(
    problem: &'a mut Problem,
    selection: &'a mut Selection,
) -> impl Iterator<Item = &'a mut Source> {
    let solutions = (problem.solutions.iter_mut()).chain(&mut selection.solutions);
    let tools = &mut problem.tools;
    let tool_programs = (tools.validators.iter_mut())
        .chain(&mut tools.checkers)
        .chain(&mut tools.interactor);
    let selected = match &mut selection.cases {
        CaseSelection::All => &mut [][..],
        CaseSelection::Only(cases) => cases,
    };
    let cases = problem.cases.iter_mut().chain(selected);
    let generators = cases.filter_map(|case| match &mut case.input {
        Input::Generated(call) => Some(&mut call.generator),
        Input::Stored(_) | Input::Described { .. } => None,
    });
    (solutions.map(|solution| &mut solution.source))
        .chain(tool_programs.map(|tool| &mut tool.source))
        .chain(&mut tools.generator)
        .chain(
            tools
                .numbered_calls
                .iter_mut()
                .map(|call| &mut call.generator),
        )
        .chain(&mut problem.reference)
        .chain(generators)
}
