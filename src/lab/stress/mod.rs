//! `judge stress`: solutions against the reference on generated inputs, until they fail.

mod finding;
mod log;
mod oracle;
mod schedule;
mod search;
mod tester;
mod warnings;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::finding::Reducer;
pub use self::finding::{Finding, Origin};
use self::schedule::Schedule;
use self::search::Search;
pub use self::tester::Failure;
use self::tester::{Outcome, Tester, Validation};
use super::inputs::{InputSource, Inputs};
use crate::compile::{BuildFailure, Program};
use crate::engine::{Engine, PreparedProblem, Purpose};
use crate::model::description::Line;
use crate::model::{Case, Error, Problem, Result, Solution, Source};

/// Where the user has chosen the sizes, a brute force may take this many times the time limit.
const REFERENCE_ALLOWANCE: u32 = 10;
/// Otherwise the search finds the sizes that it can bear, and waits no longer than the time limit,
/// or this.
const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);

pub struct StressOptions<'a> {
    pub problem: &'a Problem,
    pub solutions: &'a [Solution],
    pub reference: Option<&'a Source>,
    /// In place of a search, this case is shrunk.
    pub from: Option<&'a Case>,
    pub source: Option<InputSource>,
    /// Inputs keep this group's rules too.
    pub group: Option<&'a str>,
    /// The seed of the first round; each later round has the next.
    pub seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub max_size: Option<u64>,
    pub shrink_time: Duration,
}

/// How sure it is that an input which was not rejected is valid.
#[derive(Debug, Clone, PartialEq)]
pub enum Validity {
    Checked,
    /// There is no validator, and these rules are stated but not checked.
    Partial(Vec<Arc<Line>>),
    /// There is no validator, and there are no rules.
    Unknown,
}

impl Validity {
    pub fn of(problem: &Problem) -> Self {
        Self::given(problem, !problem.tools.validators.is_empty())
    }

    fn given(problem: &Problem, has_validator: bool) -> Self {
        match &problem.description {
            _ if has_validator => Self::Checked,
            Some(it) if !it.unchecked.is_empty() => Self::Partial(it.unchecked.clone()),
            Some(it) if !it.rules.is_empty() => Self::Checked,
            Some(_) | None => Self::Unknown,
        }
    }
}

pub struct Stress {
    /// Of the search, without builds and shrinking.
    pub time: Duration,
    pub validity: Validity,
    /// For each solution that could be built.
    pub solutions: Vec<Stressed>,
    /// Why the others could not.
    pub errors: Vec<Error>,
}

#[derive(Default)]
pub struct Stressed {
    pub name: String,
    /// Up to and including the one that failed.
    pub runs: u64,
    /// The runs whose input was invalid.
    pub skipped: u64,
    /// The runs whose input the reference could not answer.
    pub unanswered: u64,
    /// Slow programs may get through few rounds, and so only small sizes.
    pub largest_size: u64,
    pub found: Option<Finding>,
}

/// After Ctrl-C, gives what it has so far.
pub fn run(engine: &Engine, options: &StressOptions) -> Result<Stress> {
    let problem = options.problem;
    let prepared = &engine.prepare(problem, Purpose::Judging)?;
    let has_inputs = options.source.is_some() || InputSource::usual(problem).is_some();
    let inputs = (has_inputs || options.from.is_none())
        .then(|| Inputs::of(engine, prepared, options.source, options.group));
    let inputs =
        (inputs.transpose()?).map(|it| it.for_stress(&mut engine.worker(), options.max_size));
    let tester = &build_tester(engine, options, prepared)?;
    let mut stress = Stress {
        time: Duration::ZERO,
        validity: Validity::given(problem, prepared.has_validator()),
        solutions: Vec::new(),
        errors: Vec::new(),
    };
    let programs = build_solutions(engine, options, &mut stress)?;
    let reducer = Reducer {
        engine,
        options,
        tester,
        inputs: inputs.as_ref(),
        validity: &stress.validity,
    };
    let start = Instant::now();
    if let Some(case) = options.from {
        let failures = failures_on(engine, tester, &programs, case)?;
        stress.time = start.elapsed();
        for ((stressed, program), failure) in
            stress.solutions.iter_mut().zip(&programs).zip(failures)
        {
            stressed.runs = 1;
            let origin = Origin::Case(case.name.clone());
            stressed.found = failure.map(|failure| reducer.finding(program, origin, failure));
        }
    } else if let Some(inputs) = &inputs {
        let search = Search {
            tester,
            inputs,
            options,
            validity: &stress.validity,
            schedule: Schedule::new(
                inputs,
                options.max_size.unwrap_or_else(|| inputs.largest_size()),
            ),
        };
        let result = search.run(engine, &programs)?;
        stress.time = start.elapsed();
        if result.found.iter().any(Option::is_none) {
            warnings::check_search(engine, &search, &result)?;
        }
        for ((stressed, program), found) in
            stress.solutions.iter_mut().zip(&programs).zip(result.found)
        {
            stressed.runs = found
                .as_ref()
                .map_or(result.rounds, |(round, _)| round.number + 1);
            stressed.skipped = result.log.invalid.count(stressed.runs);
            stressed.unanswered = result.log.unanswered.count(stressed.runs);
            stressed.largest_size = if inputs.takes_a_size() {
                result.log.largest_size(stressed.runs)
            } else {
                0
            };
            stressed.found =
                found.map(|(round, failure)| reducer.finding(program, round.into(), failure));
        }
    }
    Ok(stress)
}

fn build_tester<'a>(
    engine: &Engine,
    options: &StressOptions,
    prepared: &PreparedProblem<'a>,
) -> Result<Tester<'a>> {
    let reference =
        (options.reference).map(|source| engine.build_reference(options.problem, source));
    let time = match options.max_size.is_some() || options.from.is_some() {
        true => prepared.limits().time * REFERENCE_ALLOWANCE,
        false => prepared.limits().time.max(LEAST_REFERENCE_TIME),
    };
    Ok(Tester {
        prepared: prepared.clone().for_search().with_reference_time(time),
        reference: reference.transpose()?,
        case_name: options
            .group
            .map_or("input".to_owned(), |group| format!("{group}/input")),
    })
}

/// Lists each solution in `stress`, with its result to come or with its error. Fails if none can
/// be built.
fn build_solutions(
    engine: &Engine,
    options: &StressOptions,
    stress: &mut Stress,
) -> Result<Vec<Arc<Program>>> {
    let built = engine.map(options.solutions, |_, it| {
        engine.build_solution(options.problem, it)
    })?;
    let mut programs = Vec::new();
    for (solution, built) in options.solutions.iter().zip(built) {
        let path = &solution.source.path;
        match built {
            Ok(program) => {
                programs.push(program);
                stress.solutions.push(Stressed {
                    name: solution.name.clone(),
                    ..Stressed::default()
                });
            }
            Err(BuildFailure::CompileError(message)) => {
                let cause = format!("it does not compile:\n{message}");
                stress
                    .errors
                    .push(Error::at(path, cause, "fix it, then try again"));
            }
            Err(BuildFailure::NoToolchain(reason)) => {
                stress
                    .errors
                    .push(Error::at(path, "it cannot be built here", reason));
            }
        }
    }
    match programs.is_empty() {
        true => Err(stress.errors.remove(0)),
        false => Ok(programs),
    }
}

/// Shrinking needs the reference's answers, so the case is judged by that too, and not by its own.
fn failures_on(
    engine: &Engine,
    tester: &Tester,
    programs: &[Arc<Program>],
    case: &Case,
) -> Result<Vec<Option<Failure>>> {
    let input = engine.input_of(&tester.prepared.clone().with_real_starts(), case)?;
    let fault = |cause: String, fix| Error::new(format!("the case {} {cause}", case.name), fix);
    match tester.test(
        &mut engine.worker(),
        &Vec::from_iter(programs),
        &input,
        Validation::First,
    )? {
        Outcome::Judged { failures, .. } => Ok(failures),
        Outcome::Invalid(complaint) => Err(fault(
            format!("is invalid: {complaint}"),
            "fix the case, or what rejects it",
        )),
        Outcome::Unanswered(how) => {
            let fix = "name a reference that can answer it, with --against";
            Err(fault(format!("cannot be shrunk: the reference {how}"), fix))
        }
    }
}
