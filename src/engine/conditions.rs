//! A problem with its tools built: all that decides a verdict, besides the program and the case.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::{Engine, order};
use crate::check::{CaseData, Tool, tool_quota};
use crate::compile::{BuildFailure, Built, Program};
use crate::model::{
    self, CaseOptions, Comparison, Data, Error, Input, Limits, MIB, Mode, NamedFiles, Problem,
    Result, Signature, Source,
};
use crate::sandbox::{Features, Quota};

/// Sanitizers make a program several times slower and larger.
const DEBUG_ALLOWANCE: u32 = 4;

/// A trial sees nothing else of its problem, and the whole of this is in the key of its result.
#[derive(Debug, Clone, Serialize)]
pub struct Conditions {
    /// With `--time-scale` applied.
    pub limits: Limits,
    pub comparison: Comparison,
    pub signature: Option<Signature>,
    pub named_files: NamedFiles,
    pub checkers: Vec<Tool>,
    pub interactor: Option<Tool>,
    pub passes: Option<u32>,
    /// In the problem's order; `None` for one that has no toolchain here.
    pub validators: Vec<Option<Tool>>,
    pub tool_quota: Quota,
    /// Every run of a solution pays for a whole start, so that runs differ by their work alone.
    pub starts_anew: bool,
    features: Features,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Judging,
    /// A solution is only run on a given input, so none of the problem's tools is needed.
    Running,
}

impl Conditions {
    pub fn quota(&self, program: &Program, answer_size: u64) -> Quota {
        let allowance = if program.debug { DEBUG_ALLOWANCE } else { 1 };
        let (cpu, output) = (
            self.limits.time * allowance,
            self.limits.output_for(answer_size),
        );
        let wall = cpu * 2 + Duration::from_secs(1);
        Quota {
            cpu,
            wall,
            idle: wall,
            memory: self.limits.memory.saturating_mul(allowance.into()),
            // Every thread reserves as much, which a machine may refuse.
            stack: self.limits.memory.clamp(MIB, 2048 * MIB),
            output,
            folder: output.max(64 * MIB).saturating_mul(4),
        }
    }

    /// The same, with limits that a reference solution will not meet by being slow.
    pub fn generous(&self) -> Self {
        let limits = Limits {
            time: self.limits.time.max(self.tool_quota.cpu),
            memory: self.limits.memory.max(self.tool_quota.memory),
            output: Some(self.tool_quota.output),
        };
        Self {
            limits,
            ..self.clone()
        }
    }

    pub fn sample<'a>(
        &self,
        name: &'a str,
        input: &'a Data,
        answer: &'a Data,
        options: Option<&'a CaseOptions>,
    ) -> CaseData<'a> {
        static NO_OPTIONS: std::sync::LazyLock<CaseOptions> =
            std::sync::LazyLock::new(CaseOptions::default);
        let options = options.unwrap_or(&NO_OPTIONS);
        let verbatim = self.comparison_for(options).mode == Mode::Exact;
        CaseData {
            name,
            input,
            answer,
            options,
            verbatim,
        }
    }

    pub fn comparison_for(&self, options: &CaseOptions) -> Comparison {
        options.comparison.unwrap_or(self.comparison)
    }
}

impl Engine<'_> {
    /// Builds the tools of all `problems`, in parallel.
    pub fn conditions(&self, problems: &[Problem], purpose: Purpose) -> Result<Vec<Conditions>> {
        let mut wanted = Vec::new();
        for (index, problem) in problems
            .iter()
            .enumerate()
            .filter(|_| purpose == Purpose::Judging)
        {
            let tools = &problem.tools;
            let sources = tools
                .checkers
                .iter()
                .chain(&tools.interactor)
                .chain(&tools.validators);
            // Generators too, so that they are in the cache by the time that they are called.
            let generators = problem.cases.iter().filter_map(|case| match &case.input {
                Input::Generated(call) => Some(&call.generator),
                Input::Stored(_) => None,
            });
            let mut seen = std::collections::HashSet::new();
            let sources = sources.map(|tool| &tool.source).chain(generators);
            wanted.extend(
                sources
                    .filter(|source| seen.insert(*source))
                    .map(|source| (index, source)),
            );
        }
        let built = self.map(&wanted, |_, &(index, source)| {
            self.builder
                .build(order(&problems[index], source), self.observer)
        })?;
        let built: HashMap<_, _> = wanted.into_iter().zip(built).collect();
        let conditions = problems.iter().enumerate();
        conditions
            .map(|(index, problem)| {
                self.assemble(problem, |source| built.get(&(index, source)).cloned())
            })
            .collect()
    }

    /// Builds a program that the problem cannot do without, such as its generator.
    pub fn build_tool(&self, problem: &Problem, source: &Source) -> Result<Arc<Program>> {
        require(
            source,
            self.builder.build(order(problem, source), self.observer)?,
        )
    }

    /// As [`Self::build_tool`], for a solution that is to give answers.
    pub fn build_reference(&self, problem: &Problem, source: &Source) -> Result<Arc<Program>> {
        require(source, self.build_solution(problem, source, false)?)
    }

    fn assemble<'p>(
        &self,
        problem: &'p Problem,
        built: impl Fn(&'p Source) -> Option<Built>,
    ) -> Result<Conditions> {
        let tool = |tool: &'p model::Tool| {
            let program = require(&tool.source, built(&tool.source)?);
            Some(program.map(|program| Tool {
                program,
                protocol: tool.protocol,
                arguments: tool.arguments.clone(),
            }))
        };
        let validator = |validator: &'p model::Tool| match built(&validator.source) {
            Some(Err(BuildFailure::NoToolchain(reason))) if !self.settings.strict => {
                let name = validator.source.file_name();
                self.warn(&format!(
                    "{}: the validator {name} was not run: {reason}",
                    problem.name
                ));
                Ok(None)
            }
            _ => tool(validator).transpose(),
        };
        let (tools, scale) = (&problem.tools, self.settings.time_scale);
        Ok(Conditions {
            limits: Limits {
                time: problem.limits.time.mul_f64(scale),
                ..problem.limits
            },
            comparison: problem.comparison,
            signature: problem.signature.clone(),
            named_files: problem.named_files.clone(),
            checkers: tools
                .checkers
                .iter()
                .filter_map(tool)
                .collect::<Result<_>>()?,
            interactor: tools.interactor.as_ref().and_then(tool).transpose()?,
            passes: tools.passes,
            validators: tools
                .validators
                .iter()
                .map(validator)
                .collect::<Result<_>>()?,
            tool_quota: tool_quota(Duration::from_secs(60).mul_f64(scale)),
            starts_anew: false,
            features: self.setup.features,
        })
    }
}

fn require(source: &Source, built: Built) -> Result<Arc<Program>> {
    built.map_err(|unbuilt| match unbuilt {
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
