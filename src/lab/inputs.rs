//! Where an experiment's inputs come from: the problem's generator, or else its signature.

use std::sync::Arc;

use super::typed::{Aim, Domain};
use crate::compile::{Program, temporary_fault};
use crate::engine::{Conditions, Engine, Worker};
use crate::model::{Error, Mode, Problem, Result, Source};
use crate::notation;
use crate::store::text;

/// A longer text with no mark of the notation is taken to be in the plain form, unread.
const LONGEST_CHECKED: usize = 64 << 10;
/// Large enough that two random inputs differ.
const PROBED_SIZE: u64 = 10;

pub enum Inputs<'a> {
    Generated {
        source: &'a Source,
        program: Arc<Program>,
        conditions: &'a Conditions,
        /// It may take its seed from an address, which spares share.
        starts_anew: bool,
    },
    Typed(Domain<'a>),
}

pub fn domain(problem: &Problem) -> Option<Domain<'_>> {
    Some(Domain {
        signature: problem.signature.as_ref()?,
        bounds: &problem.bounds,
        cap: None,
    })
}

/// What a generator or a reference printed, as it would be read from a case's file.
pub fn as_stored(printed: Vec<u8>, conditions: &Conditions) -> Vec<u8> {
    match conditions.comparison.mode {
        Mode::Exact => printed,
        _ => text::clean(&printed).unwrap_or(printed),
    }
}

impl<'a> Inputs<'a> {
    pub fn of(engine: &Engine, problem: &'a Problem, conditions: &'a Conditions) -> Result<Self> {
        match (&problem.tools.generator, domain(problem)) {
            (Some(source), _) => Ok(Self::Generated {
                source,
                program: engine.build_tool(problem, source)?,
                conditions,
                starts_anew: true,
            }),
            (None, Some(domain)) => domain.check().map(|()| Self::Typed(domain)),
            (None, None) => Err(Error::new(
                format!("nothing makes inputs for {}", problem.name),
                "give --generator FILE, add tools/generator.*, or set `signature` in problem.toml",
            )),
        }
    }

    pub fn exist_for(problem: &Problem) -> bool {
        problem.tools.generator.is_some() || problem.signature.is_some()
    }

    /// For many rounds, within the size that the user gave, if any.
    pub fn for_stress(mut self, worker: &mut Worker, max_size: Option<u64>) -> Self {
        let is_repeatable = matches!(&self, Self::Generated { program, .. } if program.leaves_spares)
            && self.follows_arguments(
                worker,
                max_size.map_or(PROBED_SIZE, |it| it.min(PROBED_SIZE)),
            );
        match &mut self {
            Self::Typed(domain) => domain.cap = max_size,
            Self::Generated { starts_anew, .. } => *starts_anew = !is_repeatable,
        }
        self
    }

    fn follows_arguments(&self, worker: &mut Worker, size: u64) -> bool {
        let mut make = || self.make(worker, 1, size, Aim::Break).ok();
        make().is_some_and(|first| make() == Some(first))
    }

    /// One input, as a program reads it.
    pub fn make(&self, worker: &mut Worker, seed: u64, size: u64, aim: Aim) -> Result<Vec<u8>> {
        let (program, conditions, starts_anew) = match self {
            Self::Typed(domain) => {
                return Ok(notation::to_plain(&domain.arguments(seed, size, aim)));
            }
            Self::Generated {
                program,
                conditions,
                starts_anew,
                ..
            } => (program, conditions, *starts_anew),
        };
        let failed = |how: &str| {
            let cause = format!("the generator, called with `{seed} {size}`, {how}");
            self.fault(cause, "fix it, or keep it to smaller sizes with --max-size")
        };
        let arguments = [seed.to_string(), size.to_string()];
        if let Some(how) = worker.generate(conditions, program, &arguments, starts_anew)? {
            return Err(failed(&how));
        }
        let output = &worker.runner()?.tool.output;
        let made = as_stored(output.to_vec().map_err(temporary_fault)?, conditions);
        let is_plain = made.len() > LONGEST_CHECKED && memchr::memchr2(b'[', b'=', &made).is_none();
        match &conditions.signature {
            _ if made.is_empty() => Err(failed("printed nothing")),
            Some(signature) if !is_plain => text::decode_strict(made)
                .and_then(|made| notation::input_to_plain(signature, &made))
                .map_err(|error| failed(&format!("did not keep to the signature: {error}"))),
            _ => Ok(made),
        }
    }

    /// A fault of whatever makes the inputs.
    pub fn fault(&self, cause: String, fix: &str) -> Error {
        match self {
            Self::Generated { source, .. } => Error::at(&source.path, cause, fix),
            Self::Typed(_) => Error::new(cause, fix),
        }
    }
}
