//! A problem on its way from a layout to the engine.

use std::path::{Path, PathBuf};

use super::cases::{self, Place, typed};
use crate::model::{Error, Expectation, Input, Problem, Protocol, Result, Solution, Source};
use crate::packages;
use crate::store::paths;

pub struct Draft {
    pub problem: Problem,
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
    pub fn new(problem: Problem, home: &Path) -> Self {
        Self {
            problem,
            home: home.to_owned(),
            solutions_folder: home.to_owned(),
            library: Vec::new(),
            protocol: Protocol::default(),
            faults: Vec::new(),
            is_whole: false,
            case_folder: None,
        }
    }

    pub fn add_cases(&mut self, places: &[Place]) -> Result<()> {
        let found = cases::find(places, &self.problem)?;
        self.problem.cases.extend(found.cases);
        self.problem.passed_over.extend(found.passed_over);
        self.problem.hidden_paths.extend(found.hidden_paths);
        self.faults.extend(found.faults);
        Ok(())
    }

    /// `--cases`. Points and declared failures belong to the cases that are replaced.
    pub fn replace_cases(&mut self, folder: &Path) -> Result<()> {
        let problem = &mut self.problem;
        let own = std::mem::take(&mut problem.cases);
        if problem.derived_time.is_some() {
            problem.other_cases = own;
        }
        (problem.scoring, problem.filtered) = (None, true);
        problem.solutions.iter_mut().for_each(forget_groups);
        self.faults.clear();
        self.home = folder.to_owned();
        self.case_folder = self.case_folder.as_ref().map(|_| folder.to_owned());
        self.add_cases(&[Place::Folder(folder.to_owned())])?;
        cases::arrange(&mut self.problem.cases, folder)
    }

    /// Judges `solutions` in place of its own.
    pub fn host(&mut self, solutions: Vec<Solution>) -> Result<()> {
        for mut guest in solutions {
            let others = &mut self.problem.other_solutions;
            let own = (others.iter()).position(|own| own.source.path == guest.source.path);
            if let Some(index) = own {
                guest.expectation = others[index].expectation.clone();
                guest.sets_time_limit = others[index].sets_time_limit;
                guest.source = others.remove(index).source;
            } else {
                self.problem.filtered |= guest.expectation != Expectation::accepted();
                forget_groups(&mut guest);
                packages::equip(&self.problem, &mut guest.source)?;
            }
            self.problem.solutions.push(guest);
        }
        Ok(())
    }

    pub fn require_solutions(&self) -> Result<()> {
        match self.problem.solutions.is_empty() {
            true => Err(Error::at(
                &self.solutions_folder,
                "there are no solutions",
                "put a source file in this folder",
            )),
            false => Ok(()),
        }
    }

    pub fn require_sound_cases(&self) -> Result<()> {
        match (self.faults.first(), self.problem.cases.is_empty()) {
            (Some(fault), _) => Err(fault.clone()),
            (None, true) => Err(Error::at(
                &self.home,
                "there are no cases",
                "add 1.in and 1.out or an examples.txt here, or name a folder with --cases",
            )),
            (None, false) => Ok(()),
        }
    }

    /// With a signature, puts every case into the plain form. One that fails is dropped, as a fault.
    pub fn make_plain(&mut self) {
        let Some(signature) = &self.problem.signature else {
            return;
        };
        self.problem.cases.retain_mut(|case| {
            let fault = typed::to_plain(case, signature).err();
            let is_sound = fault.is_none();
            self.faults.extend(fault);
            is_sound
        });
    }

    /// A folder that holds a solution cannot be hidden from it: only the cases in it are.
    pub fn narrow_hidden_paths(&mut self) {
        let problem = &mut self.problem;
        let programs = problem.solutions.iter().map(|it| &it.source.path);
        let holds_program = |home: &mut PathBuf| programs.clone().any(|it| it.starts_with(&home));
        if self.case_folder.is_some()
            && problem.hidden_paths.extract_if(.., holds_program).count() > 0
        {
            problem.hidden_paths.extend(cases::files_of(&problem.cases));
            problem.hidden_paths.push(self.home.join("examples.txt"));
            problem.hidden_paths.retain(|home| paths::is_taken(home));
        }
    }

    pub fn finish(mut self) -> Problem {
        let problem = &mut self.problem;
        if problem.reference.is_none() {
            // A solution is no oracle for itself.
            let candidates = match self.is_whole {
                true => &problem.solutions,
                false => &problem.other_solutions,
            };
            problem.reference = accepted(candidates).next().map(|it| it.source.clone());
        }
        if !self.library.is_empty() {
            sources_of(problem).for_each(|source| source.library.extend_from_slice(&self.library));
        }
        self.problem
    }
}

pub fn accepted(solutions: &[Solution]) -> impl Iterator<Item = &Solution> {
    let is_accepted = |it: &&Solution| it.skip.is_none() && it.expectation.label == "AC";
    solutions.iter().filter(is_accepted)
}

fn forget_groups(solution: &mut Solution) {
    let rules = &mut solution.expectation.rules;
    rules.retain(|rule| rule.scope.is_none());
    for rule in rules {
        (rule.score, rule.short_of) = (None, None);
    }
}

fn sources_of(problem: &mut Problem) -> impl Iterator<Item = &mut Source> {
    let solutions = (problem.solutions.iter_mut()).chain(&mut problem.other_solutions);
    let tools = &mut problem.tools;
    let judges = (tools.validators.iter_mut())
        .chain(&mut tools.checkers)
        .chain(&mut tools.interactor);
    let cases = problem.cases.iter_mut().chain(&mut problem.other_cases);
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
