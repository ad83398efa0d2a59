//! Building a problem's programs.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::config::JudgeConfig;
use super::{Engine, PreparedProblem};
use crate::check::{Tool, tool_quota};
use crate::compile::{BuildFailure, BuildRequest, Built, Program};
use crate::languages::{self, bundle::Sources};
use crate::model::{
    self, Error, Language, Limits, Problem, Result, Signature, Solution, Source, Type,
};
use crate::sandbox::HardLimit;
use crate::store::text;

const TOOL_TIME: Duration = Duration::from_secs(60);

/// What a problem is prepared for, which decides the tools that are built.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// No tools: a solution is only run on a given input.
    Running,
    /// The validators: inputs are checked and answered.
    Validating,
    /// Every tool.
    Judging,
}

impl Purpose {
    fn tools(self, problem: &Problem) -> model::Tools {
        let all = problem.tools.clone();
        match self {
            Self::Running => model::Tools::default(),
            Self::Validating => model::Tools {
                validators: all.validators,
                ..model::Tools::default()
            },
            Self::Judging => all,
        }
    }
}

impl Engine<'_> {
    /// Builds the tools of `problem`. For judging, it also derives a time limit that the problem
    /// leaves open.
    pub fn prepare<'p>(
        &self,
        problem: &'p Problem,
        purpose: Purpose,
    ) -> Result<PreparedProblem<'p>> {
        let mut prepared = self.build_tools(&[problem], purpose)?.remove(0)?;
        if purpose == Purpose::Judging {
            self.derive_time_limit_or_warn(&mut prepared)?;
        }
        Ok(prepared)
    }

    /// Builds the tools of all `problems`, in parallel. A problem may fail alone.
    pub(super) fn build_tools<'p>(
        &self,
        problems: &[&'p Problem],
        purpose: Purpose,
    ) -> Result<Vec<Result<PreparedProblem<'p>>>> {
        let tools: Vec<_> = problems
            .iter()
            .map(|problem| purpose.tools(problem))
            .collect();
        let mut wanted = Vec::new();
        for (index, tools) in tools.iter().enumerate() {
            for tool in tools.judges().chain(&tools.validators) {
                if !wanted.contains(&(index, &tool.source)) {
                    wanted.push((index, &tool.source));
                }
            }
        }
        let built = self.map(&wanted, |_, &(index, source)| {
            let signature = checker_signature(problems[index], source);
            if signature
                .as_ref()
                .is_some_and(|it| it.innermost_types().contains(&&Type::Json))
            {
                let reason = "no function can take this problem's answers: write a whole program";
                return Ok(Err(BuildFailure::CompileError(reason.to_owned())));
            }
            let request = BuildRequest {
                signature: signature.as_ref(),
                ..request(problems[index], source)
            };
            self.builder.build(request, self.observer)
        })?;
        let built: HashMap<_, _> = wanted.into_iter().zip(built).collect();
        let prepare = |(index, (problem, tools)): (usize, (&&'p Problem, _))| {
            let config = self.config(problem, tools, |source| built[&(index, source)].clone())?;
            Ok(PreparedProblem::new(problem, config))
        };
        Ok(problems
            .iter()
            .zip(&tools)
            .enumerate()
            .map(prepare)
            .collect())
    }

    /// Builds a solution as the settings ask, unless discovery already knows that it cannot run.
    pub fn build_solution(&self, problem: &Problem, solution: &Solution) -> Result<Built> {
        match &solution.skip {
            Some(reason) => Ok(Err(BuildFailure::NoToolchain(reason.clone()))),
            None => self.build_with_driver(problem, &solution.source, self.settings.debug),
        }
    }

    /// Builds a solution that the user did not write, and so does not announce it.
    pub fn build_quietly(&self, problem: &Problem, source: &Source) -> Result<Built> {
        let request = BuildRequest {
            signature: problem.signature.as_ref(),
            ..request(problem, source)
        };
        self.builder.build(request, &|_| {})
    }

    /// The files that go into a solution's build, as the user wrote them.
    pub fn sources_of(
        &self,
        problem: &Problem,
        source: &Source,
        language: &Language,
    ) -> Result<Sources> {
        self.builder.sources(request(problem, source), language)
    }

    /// Builds a solution that is to give answers.
    pub fn build_reference(&self, problem: &Problem, source: &Source) -> Result<Arc<Program>> {
        require(source, self.build_with_driver(problem, source, false)?)
    }

    pub fn build_generator(&self, problem: &Problem, source: &Source) -> Result<Arc<Program>> {
        let built = self
            .builder
            .build(request(problem, source), self.observer)?;
        require(source, built)
    }

    pub(super) fn build_with_driver(
        &self,
        problem: &Problem,
        source: &Source,
        debug: bool,
    ) -> Result<Built> {
        let request = BuildRequest {
            signature: problem.signature.as_ref(),
            debug,
            ..request(problem, source)
        };
        self.builder.build(request, self.observer)
    }

    fn config<'t>(
        &self,
        problem: &Problem,
        tools: &'t model::Tools,
        built: impl Fn(&'t Source) -> Built,
    ) -> Result<JudgeConfig> {
        let tool = |tool: &'t model::Tool| {
            Ok(Tool {
                program: require(&tool.source, built(&tool.source))?,
                protocol: tool.protocol,
                arguments: tool.arguments.clone(),
            })
        };
        let validator = |validator: &'t model::Tool| match built(&validator.source) {
            Err(BuildFailure::NoToolchain(reason)) if !self.settings.strict => {
                let name = validator.source.file_name();
                self.warn(&format!(
                    "{}: the validator {name} was not run: {reason}",
                    problem.name
                ));
                Ok(None)
            }
            _ => tool(validator).map(Some),
        };
        let scale = self.settings.time_scale;
        Ok(JudgeConfig {
            limits: Limits {
                time: problem.limits.time.mul_f64(scale),
                ..problem.limits
            },
            comparison: problem.comparison,
            signature: problem.signature.clone(),
            named_files: problem.named_files.clone(),
            checkers: tools.checkers.iter().map(tool).collect::<Result<_>>()?,
            interactor: tools.interactor.as_ref().map(tool).transpose()?,
            passes: tools.passes,
            validators: tools
                .validators
                .iter()
                .map(validator)
                .collect::<Result<_>>()?,
            tool_quota: tool_quota(TOOL_TIME.mul_f64(scale)),
            starts: self.settings.starts,
            whole_detail: self.settings.whole_detail,
            features: self.setup.features,
            hard_limits: HardLimit::all_low(),
        })
    }
}

pub(super) fn request<'a>(problem: &'a Problem, source: &'a Source) -> BuildRequest<'a> {
    BuildRequest {
        source,
        languages: &problem.languages,
        signature: None,
        hidden_paths: &problem.hidden_paths,
        debug: false,
    }
}

/// The signature to build `source` with, if it is a checker that is only a function.
pub(super) fn checker_signature(problem: &Problem, source: &Source) -> Option<Signature> {
    let signature = problem.signature.as_ref()?;
    problem
        .tools
        .checkers
        .iter()
        .find(|checker| checker.source == *source)?;
    let dialect = problem.languages.of_file(&source.path)?.dialect?;
    // The build reports a file that cannot be read.
    let content = text::read_source(&source.path).ok()?;
    languages::is_function_checker(dialect, &content).then(|| signature.of_checker())
}

/// For a program that the problem cannot do without.
fn require(source: &Source, built: Built) -> Result<Arc<Program>> {
    built.map_err(|failure| match failure {
        BuildFailure::CompileError(message) => Error::at(
            &source.path,
            format!("it does not compile:\n{message}"),
            "fix it: the problem needs it",
        ),
        BuildFailure::NoToolchain(reason) => Error::at(
            &source.path,
            "the problem needs this program, which cannot be built here",
            reason,
        ),
    })
}
