//! A problem on its way from a layout to the engine.

use std::path::{Path, PathBuf};

use super::cases::{self, Place, typed};
use crate::model::{
    Case, CaseSelection, Diagnostics, Error, Input, Problem, Protocol, Result, SelectedProblem,
    Selection, Solution, Source,
};
use crate::packages;
use crate::store::paths;

pub struct Draft {
    pub problem: Problem,
    pub selection: Selection,
    pub diagnostics: Diagnostics,
    /// The folder of its settings, or its package.
    pub home: PathBuf,
    /// Where a solution for it would go.
    pub solutions_folder: PathBuf,
    /// For all of its programs.
    pub library: Vec<PathBuf>,
    /// For tools that flags name.
    pub protocol: Protocol,
    /// What is wrong with its cases. It stops only a command that judges them.
    pub faults: Vec<Error>,
    /// Whether all of its solutions were asked for.
    pub is_whole: bool,
    /// Where a new case would go. A package has no such place: nothing is written into it.
    pub case_folder: Option<PathBuf>,
}

impl Draft {
    pub fn new(problem: Problem, diagnostics: Diagnostics, home: &Path) -> Self {
        Self {
            problem,
            selection: Selection::default(),
            diagnostics,
            home: home.to_owned(),
            solutions_folder: home.to_owned(),
            library: Vec::new(),
            protocol: Protocol::default(),
            faults: Vec::new(),
            is_whole: false,
            case_folder: None,
        }
    }

    /// The selected cases.
    pub fn cases(&self) -> &[Case] {
        self.selection.cases.of(&self.problem)
    }

    /// Gives the cases in `places`, and notes what else was found there.
    pub fn find_cases(&mut self, places: &[Place]) -> Result<Vec<Case>> {
        let found = cases::find(places, &self.problem)?;
        self.diagnostics.passed_over.extend(found.passed_over);
        self.problem.hidden_paths.extend(found.hidden_paths);
        self.faults.extend(found.faults);
        Ok(found.cases)
    }

    /// `--cases`. Points and declared failures belong to the cases that are replaced.
    pub fn replace_cases(&mut self, folder: &Path) -> Result<()> {
        self.problem.scoring = None;
        self.selection.solutions.iter_mut().for_each(forget_groups);
        self.faults.clear();
        self.home = folder.to_owned();
        self.case_folder = self.case_folder.as_ref().map(|_| folder.to_owned());
        let mut cases = self.find_cases(&[Place::Folder(folder.to_owned())])?;
        cases::arrange(&mut cases, folder)?;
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
                // Its failures were declared for other cases, so they need not show on these.
                forget_groups(&mut solution);
                for rule in &mut solution.expectation.rules {
                    (rule.required, rule.message) = (Vec::new(), None);
                }
                packages::equip(&self.problem, &mut solution.source)?;
            }
            self.selection.solutions.push(solution);
        }
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        match self.selection.solutions.is_empty() {
            true => Err(Error::at(
                &self.solutions_folder,
                "there are no solutions",
                "put a source file in this folder",
            )),
            false => Ok(()),
        }
    }

    pub fn require_sound_cases(&self) -> Result<()> {
        match (self.faults.first(), self.cases().is_empty()) {
            (Some(fault), _) => Err(fault.clone()),
            (None, true) => Err(Error::at(
                &self.home,
                "there are no cases",
                "add 1.in and 1.out or an examples.txt here, or name a folder with --cases",
            )),
            (None, false) => Ok(()),
        }
    }

    /// With a signature, puts the selected cases into the plain form. One that does not fit is
    /// dropped, as a fault.
    pub fn make_plain(&mut self) {
        let Some(signature) = self.problem.signature.clone() else {
            return;
        };
        self.selection
            .cases
            .of_mut(&mut self.problem)
            .retain_mut(|case| {
                let fault = typed::to_plain(case, &signature).err();
                let is_sound = fault.is_none();
                self.faults.extend(fault);
                is_sound
            });
    }

    /// A folder that holds a solution cannot be hidden from it: only the cases in it are.
    pub fn narrow_hidden_paths(&mut self) {
        let programs = self.selection.solutions.iter().map(|it| &it.source.path);
        let holds_program = |path: &mut PathBuf| programs.clone().any(|it| it.starts_with(&path));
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
            hidden.push(self.home.join("examples.txt"));
            hidden.retain(|path| paths::is_taken(path));
        }
    }

    pub fn finish(self) -> SelectedProblem {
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
    let judges = (tools.validators.iter_mut())
        .chain(&mut tools.checkers)
        .chain(&mut tools.interactor);
    let selected = match &mut selection.cases {
        CaseSelection::All => &mut [][..],
        CaseSelection::Only(cases) => cases,
    };
    let cases = problem.cases.iter_mut().chain(selected);
    let generators = cases.filter_map(|case| match &mut case.input {
        Input::Generated(call) => Some(&mut call.generator),
        Input::Stored(_) => None,
    });
    (solutions.map(|solution| &mut solution.source))
        .chain(judges.map(|tool| &mut tool.source))
        .chain(&mut tools.generator)
        .chain(&mut problem.reference)
        .chain(generators)
}
