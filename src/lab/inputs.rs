//! Where an experiment's inputs come from: the problem's generator, or else its signature.

use std::sync::Arc;

use super::typed::{Domain, InputStyle};
use crate::compile::Program;
use crate::engine::{Engine, PreparedProblem, Worker};
use crate::model::{Error, Problem, Result, Source};
use crate::notation;

/// Large enough that two random inputs differ.
const PROBED_SIZE: u64 = 10;

pub enum Inputs<'a> {
    Generated {
        source: &'a Source,
        generator: Arc<Program>,
        prepared: Box<PreparedProblem<'a>>,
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

impl<'a> Inputs<'a> {
    pub fn of(engine: &Engine, prepared: &PreparedProblem<'a>) -> Result<Self> {
        let problem = prepared.problem;
        match (&problem.tools.generator, domain(problem)) {
            (Some(source), _) => Ok(Self::Generated {
                source,
                generator: engine.build_generator(problem, source)?,
                prepared: Box::new(prepared.clone()),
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
        let probed_size = max_size.map_or(PROBED_SIZE, |size| size.min(PROBED_SIZE));
        // A generator may take its seed from an address, which spares share.
        let needs_real_starts = matches!(&self, Self::Generated { generator, .. } if generator.leaves_spares)
            && !self.is_deterministic(worker, probed_size);
        match &mut self {
            Self::Typed(domain) => domain.cap = max_size,
            Self::Generated { .. } if needs_real_starts => {}
            Self::Generated { prepared, .. } => **prepared = prepared.clone().for_search(),
        }
        self
    }

    fn is_deterministic(&self, worker: &mut Worker, size: u64) -> bool {
        let mut make = || self.make(worker, 1, size, InputStyle::Stress).ok();
        make().is_some_and(|first| make() == Some(first))
    }

    /// One input, as a program reads it.
    pub fn make(
        &self,
        worker: &mut Worker,
        seed: u64,
        size: u64,
        style: InputStyle,
    ) -> Result<Vec<u8>> {
        let (generator, prepared) = match self {
            Self::Typed(domain) => {
                return Ok(notation::to_plain(&domain.arguments(seed, size, style)));
            }
            Self::Generated {
                generator,
                prepared,
                ..
            } => (generator, prepared),
        };
        let (arguments, options) = (
            [seed.to_string(), size.to_string()],
            &prepared.problem.new_case_options,
        );
        let how = match prepared.generate(worker, generator, &arguments, &[], options)? {
            Ok(input) if input.is_empty() => "printed nothing".to_owned(),
            Ok(input) => return Ok(input),
            Err(how) => how,
        };
        let cause = format!("the generator, called with `{seed} {size}`, {how}");
        Err(self.fault(cause, "fix it, or keep it to smaller sizes with --max-size"))
    }

    /// A fault of whatever makes the inputs.
    pub fn fault(&self, cause: String, fix: &str) -> Error {
        match self {
            Self::Generated { source, .. } => Error::at(&source.path, cause, fix),
            Self::Typed(_) => Error::new(cause, fix),
        }
    }
}
