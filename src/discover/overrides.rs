//! Command-line flags that override the settings files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::draft::Draft;
use super::programs;
use crate::model::{
    CaseOptions, Comparison, Error, Mode, Problem, Protocol, Result, Tolerance, Tool,
};
use crate::store::paths;

/// Paths are relative to the request's folder.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub mode: Option<Mode>,
    pub ignore_case: bool,
    pub float_tolerance: Option<f64>,
    pub exact_integers: bool,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub library: Vec<PathBuf>,
}

impl Overrides {
    pub(super) fn apply(&self, draft: &mut Draft, folder: &Path) -> Result<()> {
        self.set_limits(&mut draft.problem);
        self.set_tools(draft, folder)?;
        self.set_comparison(draft);
        for library in self.library.iter().rev() {
            let library = paths::resolve(folder, library);
            if !library.is_dir() {
                let fix = "give --library a folder of headers or modules";
                return Err(Error::at(library, "there is no such folder", fix));
            }
            draft.library.insert(0, library);
        }
        Ok(())
    }

    fn set_limits(&self, problem: &mut Problem) {
        let limits = &mut problem.limits;
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        limits.output = self.output_limit.or(limits.output);
        problem.derived_time.take_if(|_| self.time_limit.is_some());
    }

    fn set_tools(&self, draft: &mut Draft, folder: &Path) -> Result<()> {
        let problem = &mut draft.problem;
        let tool = |path: &PathBuf| -> Result<Tool> {
            Ok(Tool {
                source: programs::named_by_user(&paths::resolve(folder, path), &problem.languages)?,
                protocol: self.protocol.unwrap_or(draft.protocol),
                arguments: Vec::new(),
            })
        };
        if self.mode.is_some() {
            problem.tools.checkers.clear();
        }
        if let Some(path) = &self.checker {
            problem.tools.checkers = vec![tool(path)?];
        }
        if let Some(path) = &self.validator {
            problem.tools.validators = vec![tool(path)?];
        }
        if let Some(path) = &self.interactor {
            problem.tools.interactor = Some(tool(path)?);
        }
        if let Some(path) = &self.generator {
            problem.tools.generator = Some(tool(path)?.source);
        }
        Ok(())
    }

    fn set_comparison(&self, draft: &mut Draft) {
        let problem = &mut draft.problem;
        problem.comparison = self.apply_to(problem.comparison);
        self.set_case_options(&mut problem.new_case_options);
        for options in problem.cases.iter_mut().flat_map(|case| &mut case.options) {
            self.set_case_options(Arc::make_mut(options));
        }
        let has_comparison_flags = self.mode.is_some()
            || self.ignore_case
            || self.float_tolerance.is_some()
            || self.exact_integers;
        if has_comparison_flags
            && (problem.tools.interactor.is_some() || !problem.tools.checkers.is_empty())
        {
            let warning = "the comparison flags have no effect: a checker or interactor decides";
            draft.diagnostics.warnings.push(warning.to_owned());
        }
    }

    fn set_case_options(&self, options: &mut CaseOptions) {
        options.comparison = options.comparison.map(|own| self.apply_to(own));
        // A package's arguments are meant for its own tools.
        if self.validator.is_some() {
            options.validator_arguments.clear();
        }
        if self.checker.is_some() || self.interactor.is_some() {
            options.checker_arguments.clear();
        }
    }

    fn apply_to(&self, mut base: Comparison) -> Comparison {
        // `--compare exact` asks for the same bytes, so only another flag can loosen it.
        if self.mode == Some(Mode::Exact) {
            (base.ignore_case, base.tolerance) = (false, None);
        }
        Comparison {
            mode: self.mode.unwrap_or(base.mode),
            ignore_case: self.ignore_case || base.ignore_case,
            tolerance: (self.float_tolerance.map(Tolerance::either)).or(base.tolerance),
            exact_integers: self.exact_integers.then_some(true).or(base.exact_integers),
            ..base
        }
    }
}
