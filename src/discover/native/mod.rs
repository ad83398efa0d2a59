//! The judge's own layout: cases, solutions and tools in folders, with an optional `problem.toml`.

mod bounds;
mod description;
mod expect;
mod generate;
mod groups;
mod misplaced;
mod tools;

use std::path::PathBuf;

use tools::Toolbox;

use super::cases::{self, CaseLocation};
use super::config::{Defaults, PROBLEM_FILE, ProblemConfig, Text, override_limits};
use super::draft::Draft;
use super::suggestions::suggest;
use super::{programs, solutions};
use crate::model::{Diagnostics, Error, NamedFiles, Problem, Result, Source};
use crate::notation;
use crate::store::paths;

/// Where the parts of a problem are.
#[derive(Debug, Clone, PartialEq)]
pub struct ProblemPaths {
    pub name: String,
    /// The folder in which `problem.toml` is looked for.
    pub folder: PathBuf,
    /// The `tools/` folder. Loose files have one only beside settings or in a folder of cases.
    pub tools: Option<PathBuf>,
    pub cases: Vec<CaseLocation>,
    pub solutions: Option<PathBuf>,
    /// The workspace's `cases/` folder. `None` for loose files.
    pub workspace_cases: Option<PathBuf>,
}

impl ProblemPaths {
    fn case_folder(&self) -> PathBuf {
        match self.cases.last() {
            Some(CaseLocation::Folder(folder)) => folder.clone(),
            _ => self.folder.join("tests"),
        }
    }
}

/// Reads everything except the cases, because those depend on tools that flags may still replace.
pub fn read(problem_paths: &ProblemPaths, defaults: &Defaults) -> Result<(Draft, PendingCases)> {
    let config = ProblemConfig::read(problem_paths.folder.join(PROBLEM_FILE))?;
    let mut problem = problem_of(problem_paths, &config, defaults)?;
    let mut diagnostics = Diagnostics::default();
    let mut library = config.library(&config.keys.library)?;
    library.extend_from_slice(&defaults.library);
    if let Some(folder) = &problem_paths.solutions {
        solutions::read(folder, &library, &mut problem, &mut diagnostics)?;
    }
    let toolbox = Toolbox::open(
        problem_paths.tools.as_deref(),
        &problem.languages,
        &mut diagnostics,
    )?;
    problem.tools = toolbox.tools(config.keys.protocol)?;
    let reference = config.keys.reference.as_ref();
    let reference = reference.map(|name| find_reference(name, &config, &problem));
    problem.reference = reference.transpose()?;
    let solutions_folder = problem_paths.solutions.as_ref();
    let draft = Draft {
        solutions_folder: solutions_folder.unwrap_or(&problem_paths.folder).clone(),
        case_folder: Some(problem_paths.case_folder()),
        library,
        protocol: config.keys.protocol,
        ..Draft::new(problem, diagnostics, &problem_paths.folder)
    };
    let cases = PendingCases {
        problem_paths: problem_paths.clone(),
        config,
        toolbox,
    };
    Ok((draft, cases))
}

/// The cases of a problem, not yet read.
pub struct PendingCases {
    problem_paths: ProblemPaths,
    config: ProblemConfig,
    toolbox: Toolbox,
}

impl PendingCases {
    /// Reads the cases into `draft`, with the `[groups]` and `[expect]` tables that refer to them.
    pub fn add_to(self, draft: &mut Draft) -> Result<()> {
        draft.problem.cases = draft.find_cases(&self.problem_paths.cases)?;
        let misplaced = misplaced::find(&self.problem_paths, &self.toolbox, draft);
        draft.faults.extend(misplaced);
        let problem = &mut draft.problem;
        let generated =
            generate::cases(&self.config, &self.toolbox, problem, &mut draft.diagnostics)?;
        problem.cases.extend(generated);
        let declared = cases::sort_and_check_names(&mut problem.cases, &draft.folder)
            .and_then(|()| groups::read(&self.config, problem))
            .and_then(|()| expect::read(&self.config, problem, &mut draft.diagnostics))
            .and_then(|()| groups::check_advisory_answers(&self.config, problem));
        draft.faults.extend(declared.err());
        Ok(())
    }
}

fn problem_of(
    problem_paths: &ProblemPaths,
    config: &ProblemConfig,
    defaults: &Defaults,
) -> Result<Problem> {
    let keys = &config.keys;
    let signature = keys.signature.as_ref().map(|text| {
        notation::parse_signature(text.get_ref()).map_err(|error| config.locate(text, error))
    });
    let signature = signature
        .transpose()?
        .map(|it| cases::typed::fit_to_examples(it, config.folder()));
    Ok(Problem {
        name: problem_paths.name.clone(),
        title: keys.title.clone(),
        statement: Some(problem_paths.folder.join(cases::STATEMENT_FILE)).filter(|it| it.is_file()),
        hidden_paths: problem_paths.workspace_cases.iter().cloned().collect(),
        languages: defaults.languages.clone(),
        limits: override_limits(
            defaults.limits,
            keys.time_limit,
            keys.memory_limit,
            keys.output_limit,
        ),
        comparison: keys.compare.apply_to(defaults.comparison),
        bounds: bounds::read(config, signature.as_ref())?,
        description: description::read(config, signature.as_ref())?,
        signature,
        named_files: NamedFiles {
            input: keys.input_file.clone().map(|name| name.0),
            output: keys.output_file.clone().map(|name| name.0),
        },
        ..Problem::default()
    })
}

fn find_reference(name: &Text, config: &ProblemConfig, problem: &Problem) -> Result<Source> {
    let named = (problem.solutions.iter()).find(|solution| solution.name == *name.get_ref());
    let path = paths::resolve(config.folder(), name.get_ref());
    match named {
        Some(solution) => programs::named_by_user(&solution.source.path, &problem.languages),
        None if path.exists() && !name.get_ref().is_empty() => {
            programs::named_by_user(&path, &problem.languages)
        }
        None => Err(unknown_solution(name, config, problem)),
    }
}

fn unknown_solution(name: &Text, config: &ProblemConfig, problem: &Problem) -> Error {
    let names = problem
        .solutions
        .iter()
        .map(|solution| solution.name.as_str());
    let cause = format!("there is no solution `{}`", name.get_ref());
    config.fault(name, cause, suggest(name.get_ref(), names))
}
