//! Where an experiment's inputs come from: the problem's generator, its description, or the lines
//! of `[generate]`.

use std::collections::HashSet;
use std::sync::Arc;

use crate::compile::Program;
use crate::discover::TOOLS;
use crate::engine::{Engine, PreparedProblem, Worker};
use crate::inputs::Generator;
use crate::model::{Error, GeneratorCall, Input, Problem, Result, Source};

/// For a program, which does not say how large its inputs can be.
const USUAL_LARGEST_SIZE: u64 = 1000;
/// Large enough that two random inputs differ.
const PROBED_SIZE: u64 = 10;
const SEED: &str = "{}";
const SIZE: &str = "{size}";

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum InputSource {
    /// tools/generator.* or --generator, called with SEED SIZE
    Generator,
    /// The problem's `input` and `constraints`, or its signature
    Description,
    /// The lines of `[generate]`, with new seeds
    Lines,
}

impl InputSource {
    /// The first that `problem` has.
    pub fn usual(problem: &Problem) -> Option<Self> {
        let all = [Self::Generator, Self::Description, Self::Lines];
        all.into_iter().find(|source| match source {
            Self::Generator => problem.tools.generator.is_some(),
            Self::Description => Generator::exists_for(problem),
            Self::Lines => !lines(problem).is_empty(),
        })
    }
}

type BuiltCall = (GeneratorCall, Arc<Program>);

pub enum Inputs<'a> {
    /// The seed picks one of the calls, and fills in its arguments.
    Generated {
        calls: Vec<BuiltCall>,
        prepared: Box<PreparedProblem<'a>>,
    },
    Described(Box<Generator>),
}

impl<'a> Inputs<'a> {
    /// With no `source`, from the usual one. Described inputs keep the rules of `group` too.
    pub fn of(
        engine: &Engine,
        prepared: &PreparedProblem<'a>,
        source: Option<InputSource>,
        group: Option<&str>,
    ) -> Result<Self> {
        let problem = prepared.problem;
        let missing = |fix| Error::new(format!("nothing makes inputs for {}", problem.name), fix);
        let calls = match source.or_else(|| InputSource::usual(problem)) {
            Some(InputSource::Description) => {
                let fix = "set `input` or `signature`, and `constraints`, in problem.toml";
                let generator = Generator::of(problem, group)?.ok_or_else(|| missing(fix))?;
                return Ok(Self::Described(Box::new(generator)));
            }
            Some(InputSource::Generator) => {
                Vec::from_iter(problem.tools.generator.iter().map(sized_call))
            }
            Some(InputSource::Lines) => lines(problem),
            None => Vec::new(),
        };
        if calls.is_empty() {
            Generator::require_ordinary(problem)?;
            return Err(missing(match source {
                Some(InputSource::Lines) => "add a [generate] line that calls a program",
                _ => {
                    "give --generator FILE, add tools/generator.*, or describe the input in problem.toml"
                }
            }));
        }
        let build = |call: GeneratorCall| {
            let program = engine.build_generator(problem, &call.generator)?;
            Ok((call, program))
        };
        Ok(Self::Generated {
            calls: calls.into_iter().map(build).collect::<Result<_>>()?,
            prepared: Box::new(prepared.clone()),
        })
    }

    /// For many rounds, within the size that the user gave, if any.
    pub fn for_stress(mut self, worker: &mut Worker, max_size: Option<u64>) -> Self {
        let Self::Generated { calls, .. } = &self else {
            return self;
        };
        let size = max_size.map_or(PROBED_SIZE, |size| size.min(PROBED_SIZE));
        // A generator may take its seed from an address, which spares share.
        let may_start_warm = |((call, program), seed): (&BuiltCall, u64)| {
            let is_first = calls
                .iter()
                .find(|it| it.0.generator == call.generator)
                .is_some_and(|it| it.0 == *call);
            let mut make = || self.make(worker, seed, size).ok();
            !program.leaves_spares || !is_first || make().is_some_and(|first| make() == Some(first))
        };
        if calls.iter().zip(calls.len() as u64..).all(may_start_warm)
            && let Self::Generated { prepared, .. } = &mut self
        {
            **prepared = prepared.clone().for_search();
        }
        self
    }

    /// Described inputs then have the very size that is asked for, even past the bounds.
    pub fn for_growth(self) -> Result<Self> {
        Ok(match self {
            Self::Described(generator) => Self::Described(Box::new(generator.for_growth()?)),
            generated @ Self::Generated { .. } => generated,
        })
    }

    /// Whether the size has any say in the inputs.
    pub fn takes_a_size(&self) -> bool {
        match self {
            Self::Generated { calls, .. } => calls
                .iter()
                .any(|(call, _)| call.arguments.iter().any(|it| it == SIZE)),
            Self::Described(_) => true,
        }
    }

    /// The size to go up to, unless the user gives one.
    pub fn largest_size(&self) -> u64 {
        match self {
            Self::Described(generator) => generator.largest_size(),
            Self::Generated { prepared, .. } => {
                let described = Generator::of(prepared.problem, None).ok().flatten();
                let stated = described.filter(|generator| !generator.rules().is_empty());
                stated.map_or(USUAL_LARGEST_SIZE, |generator| generator.largest_size())
            }
        }
    }

    /// One input, as a program reads it.
    pub fn make(&self, worker: &mut Worker, seed: u64, size: u64) -> Result<Vec<u8>> {
        let (calls, prepared) = match self {
            Self::Described(generator) => return generator.generate(seed, size),
            Self::Generated { calls, prepared } => (calls, prepared),
        };
        let ((call, program), arguments) = pick(calls, seed, size);
        let options = &prepared.problem.new_case_options;
        let how = match prepared.generate(worker, program, &arguments, &call.file_names, options)? {
            Ok(input) if input.is_empty() => "printed nothing".to_owned(),
            Ok(input) => return Ok(input),
            Err(how) => how,
        };
        let cause = format!(
            "the generator, called with `{}`, {how}",
            arguments.join(" ")
        );
        let fix = match self.takes_a_size() {
            true => "fix it, or keep it to smaller sizes with --max-size",
            false => "put {} in its line of [generate] where the seed goes",
        };
        Err(Error::at(&call.generator.path, cause, fix))
    }

    /// The `[generate]` line that makes the same input. It can only name a program in `tools/`.
    pub fn line(&self, seed: u64, size: u64) -> Option<String> {
        let Self::Generated { calls, .. } = self else {
            return Some(format!("input --seed {seed} --size {size}"));
        };
        let ((call, _), arguments) = pick(calls, seed, size);
        let name = call.generator.file_name();
        let words = [&name].into_iter().chain(&arguments).map(String::as_str);
        let is_tool = call.generator.path.parent()?.ends_with(TOOLS);
        shlex::try_join(words).ok().filter(|_| is_tool)
    }

    /// A fault of whatever makes the inputs.
    pub fn fault(&self, cause: String, fix: &str) -> Error {
        match self {
            Self::Generated { calls, .. } => Error::at(&calls[0].0.generator.path, cause, fix),
            Self::Described(_) => Error::new(cause, fix),
        }
    }
}

/// The call that a seed picks, and its arguments filled in.
fn pick(calls: &[BuiltCall], seed: u64, size: u64) -> (&BuiltCall, Vec<String>) {
    let picked = &calls[(seed % calls.len() as u64) as usize];
    let fill = |word: &String| {
        word.replace(SEED, &seed.to_string())
            .replace(SIZE, &size.to_string())
    };
    (picked, picked.0.arguments.iter().map(fill).collect())
}

fn sized_call(generator: &Source) -> GeneratorCall {
    GeneratorCall {
        generator: generator.clone(),
        arguments: vec![SEED.to_owned(), SIZE.to_owned()],
        file_names: Vec::new(),
    }
}

/// The lines that have a place for a number. If none has, every line with the seed after its own
/// arguments, since testlib seeds itself from all of them.
fn lines(problem: &Problem) -> Vec<GeneratorCall> {
    if !problem.tools.numbered_calls.is_empty() {
        return problem.tools.numbered_calls.clone();
    }
    let mut seen = HashSet::new();
    let calls = problem.cases.iter().filter_map(|case| match &case.input {
        Input::Generated(call) if seen.insert((&call.generator, &call.arguments)) => Some(call),
        _ => None,
    });
    let with_seed = |call: &GeneratorCall| GeneratorCall {
        arguments: [&call.arguments[..], &[SEED.to_owned()]].concat(),
        ..call.clone()
    };
    calls.map(|call| with_seed(call)).collect()
}

/// The runs of digits in an input that fit in 64 bits.
pub fn numbers_in(input: &[u8]) -> impl Iterator<Item = u64> {
    let words = input.split(|byte| !byte.is_ascii_digit());
    words.filter_map(|word| str::from_utf8(word).ok()?.parse().ok())
}
