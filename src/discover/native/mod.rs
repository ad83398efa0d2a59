//! Our own kind of problem: cases, solutions and tools in folders, with an optional `problem.toml`.

mod astray;
mod bounds;
mod expect;
mod generate;
mod groups;
mod tools;

use std::path::PathBuf;

use tools::Toolbox;

use super::cases::{self, Place};
use super::config::{self, Config, Defaults, PROBLEM_FILE, ProblemKeys, Text};
use super::draft::Draft;
use super::{programs, solutions};
use crate::model::{Diagnostics, Error, NamedFiles, Problem, Result, Source};
use crate::notation;
use crate::store::paths;

type Settings = Config<ProblemKeys>;

/// Where the parts of a problem are.
#[derive(Debug, Clone, PartialEq)]
pub struct ProblemPaths {
    pub name: String,
    /// The folder of `problem.toml`.
    pub home: PathBuf,
    /// The folder of its tools. That of loose files has none unless it has settings.
    pub tools: Option<PathBuf>,
    pub cases: Vec<Place>,
    pub solutions: Option<PathBuf>,
    /// The `cases/` of its workspace.
    pub all_cases: Option<PathBuf>,
}

impl ProblemPaths {
    fn case_folder(&self) -> PathBuf {
        match self.cases.last() {
            Some(Place::Folder(folder)) => folder.clone(),
            _ => self.home.join("tests"),
        }
    }
}

/// Reads all but the cases, which depend on tools that flags may still change.
pub fn read(site: &ProblemPaths, defaults: &Defaults) -> Result<(Draft, Cases)> {
    let settings = Settings::read(site.home.join(PROBLEM_FILE))?;
    let mut problem = problem_of(site, &settings, defaults)?;
    let mut diagnostics = Diagnostics::default();
    let mut library = settings.library(&settings.keys.library)?;
    library.extend_from_slice(&defaults.library);
    if let Some(folder) = &site.solutions {
        solutions::read(folder, &library, &mut problem, &mut diagnostics)?;
    }
    let toolbox = Toolbox::open(site.tools.as_deref(), &problem.languages, &mut diagnostics)?;
    problem.tools = toolbox.tools(settings.keys.protocol)?;
    let reference = settings.keys.reference.as_ref();
    let reference = reference.map(|name| find_reference(name, &settings, &problem));
    problem.reference = reference.transpose()?;
    let draft = Draft {
        solutions_folder: site.solutions.clone().unwrap_or(site.home.clone()),
        case_folder: Some(site.case_folder()),
        library,
        protocol: settings.keys.protocol,
        ..Draft::new(problem, diagnostics, &site.home)
    };
    let site = site.clone();
    Ok((
        draft,
        Cases {
            site,
            settings,
            toolbox,
        },
    ))
}

/// The cases of a problem, not yet read.
pub struct Cases {
    site: ProblemPaths,
    settings: Settings,
    toolbox: Toolbox,
}

impl Cases {
    /// Adds them to `draft`, with the groups and declarations that name them.
    pub fn add_to(self, draft: &mut Draft) -> Result<()> {
        draft.problem.cases = draft.find_cases(&self.site.cases)?;
        let astray = astray::find(&self.site, &self.toolbox, draft);
        draft.faults.extend(astray);
        let problem = &mut draft.problem;
        let generated = generate::cases(
            &self.settings,
            &self.toolbox,
            problem,
            &mut draft.diagnostics,
        )?;
        problem.cases.extend(generated);
        let declared = cases::arrange(&mut problem.cases, &draft.home)
            .and_then(|()| groups::read(&self.settings, problem))
            .and_then(|()| expect::read(&self.settings, problem));
        draft.faults.extend(declared.err());
        Ok(())
    }
}

fn problem_of(site: &ProblemPaths, settings: &Settings, defaults: &Defaults) -> Result<Problem> {
    let keys = &settings.keys;
    let signature = keys.signature.as_ref().map(|text| {
        notation::parse_signature(text.get_ref()).map_err(|error| settings.locate(text, error))
    });
    let signature = signature.transpose()?;
    Ok(Problem {
        name: site.name.clone(),
        title: keys.title.clone(),
        hidden_paths: site.all_cases.iter().cloned().collect(),
        languages: defaults.languages.clone(),
        limits: config::limits_over(
            defaults.limits,
            keys.time_limit,
            keys.memory_limit,
            keys.output_limit,
        ),
        comparison: keys.compare.over(defaults.comparison),
        bounds: bounds::read(settings, signature.as_ref())?,
        signature,
        named_files: NamedFiles {
            input: keys.input_file.clone().map(|name| name.0),
            output: keys.output_file.clone().map(|name| name.0),
        },
        ..Problem::default()
    })
}

fn find_reference(name: &Text, settings: &Settings, problem: &Problem) -> Result<Source> {
    let named = (problem.solutions.iter()).find(|solution| solution.name == *name.get_ref());
    let path = paths::resolve(settings.folder(), name.get_ref());
    match named {
        Some(solution) => programs::named_by_user(&solution.source.path, &problem.languages),
        None if path.exists() && !name.get_ref().is_empty() => {
            programs::named_by_user(&path, &problem.languages)
        }
        None => Err(unknown_solution(name, settings, problem)),
    }
}

fn unknown_solution(name: &Text, settings: &Settings, problem: &Problem) -> Error {
    let names = problem.solutions.iter().map(|it| it.name.as_str());
    let cause = format!("there is no solution `{}`", name.get_ref());
    settings.fault(name, cause, config::suggest(name.get_ref(), names))
}
