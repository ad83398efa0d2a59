//! `random-generator`: the same arguments give another input.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{Context, Finding, Kind};
use crate::model::{GeneratorCall, Input, Result};
use crate::store::Digest;

const CALLS_OF_EACH: usize = 3;
/// A generator may seed itself with the clock's second.
const PAUSE: Duration = Duration::from_millis(1010);

/// What some calls of each generator printed when the audit began.
pub struct FirstOutputs {
    calls: Vec<GeneratorCall>,
    digests: Vec<Option<Digest>>,
    taken: Instant,
}

impl FirstOutputs {
    pub fn take(context: &Context) -> Result<Self> {
        let problem = context.problem;
        let for_cases = problem.cases.iter().filter_map(|case| match &case.input {
            Input::Generated(call) => Some(GeneratorCall::clone(call)),
            Input::Stored(_) | Input::Described { .. } => None,
        });
        let for_searches = problem
            .tools
            .generator
            .iter()
            .map(|generator| GeneratorCall {
                generator: generator.clone(),
                arguments: vec!["1".to_owned(), "20".to_owned()],
                file_names: Vec::new(),
            });
        let mut counts = HashMap::new();
        let is_among_first = |call: &GeneratorCall| {
            let count = counts.entry(call.generator.path.clone()).or_insert(0);
            *count += 1;
            *count <= CALLS_OF_EACH
        };
        let calls: Vec<_> = for_searches
            .chain(for_cases)
            .filter(is_among_first)
            .collect();
        Ok(Self {
            digests: digests(context, &calls)?,
            calls,
            taken: Instant::now(),
        })
    }

    /// Makes the same calls again, and gives a finding for each generator that prints otherwise.
    pub fn compare(self, context: &Context) -> Result<Vec<Finding>> {
        if !self.calls.is_empty() {
            std::thread::sleep(PAUSE.saturating_sub(self.taken.elapsed()));
        }
        let pairs = self.digests.iter().zip(digests(context, &self.calls)?);
        let changed = self
            .calls
            .iter()
            .zip(pairs)
            .filter(|(_, (first, second))| *first != second);
        let mut changed: Vec<_> = changed.map(|(call, _)| call).collect();
        changed.sort_by_key(|call| &call.generator.path);
        changed.dedup_by_key(|call| &call.generator.path);
        let finding = |call: &GeneratorCall| {
            let command = [&[call.generator.file_name()], &call.arguments[..]]
                .concat()
                .join(" ");
            let message = format!(
                "`{command}` prints another input each time, so the cases differ from machine to machine"
            );
            Finding::new(
                Kind::RandomGenerator,
                message,
                "seed its random numbers from its arguments alone",
            )
        };
        Ok(changed.into_iter().map(finding).collect())
    }
}

fn digests(context: &Context, calls: &[GeneratorCall]) -> Result<Vec<Option<Digest>>> {
    let (engine, problem) = (context.engine, context.problem);
    engine.map(calls, |worker, call| {
        let generator = engine.build_generator(problem, &call.generator)?;
        let options = &problem.new_case_options;
        let made = (context.confirming).generate(
            worker,
            &generator,
            &call.arguments,
            &call.file_names,
            options,
        )?;
        Ok(made.ok().map(|input| Digest::of_bytes(&input)))
    })
}
