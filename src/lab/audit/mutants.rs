//! Builds the mutants of one accepted solution, and runs them on cases.

use std::sync::Arc;
use std::time::Duration;

use super::holes::Confirmed;
use super::panel::Member;
use super::{Context, MutatedSolution, Tally};
use crate::check::CaseData;
use crate::compile::{BuildFailure, Built, Program};
use crate::engine::Worker;
use crate::languages::mutation::{MUTANT_FILE, Mutation, Schema};
use crate::model::{CaseOptions, CaseResult, Data, Event, Limits, Result, Verdict};
use crate::store::text;

/// Of more than these, an even sample is taken.
const MOST_MUTANTS: usize = 400;
const MOST_OWN_BUILDS: usize = 48;
const MOST_SCHEMA_BUILDS: usize = 24;
const BUILDS_WORTH_PRECOMPILING: usize = 3;

/// A mutant may work this many times as long as the original. On top come the slack and twice a
/// real start, which any run may turn out to be.
const TIME_FACTOR: u32 = 5;
const TIME_SLACK: Duration = Duration::from_millis(50);
/// The quickest run is taken for start-up and not for work, but only this much of it.
const LONGEST_START_UP: Duration = Duration::from_millis(50);

pub struct Mutants<'a> {
    pub member: &'a Member<'a>,
    pub mutation: Mutation,
    /// By mutant.
    pub states: Vec<State>,
    schemata: Vec<Arc<Program>>,
    /// The CPU time of a real start of the original, on its smallest case.
    real_start: Duration,
}

pub enum State {
    /// It does not compile, is not in the sample, or was not reached before an interrupt.
    Uncounted,
    Caught,
    /// It passes every case, and the search goes on.
    Alive(Build),
    /// It passes every case, and its failures on other inputs could not be confirmed.
    GivenUp,
    Hole(Box<Confirmed>),
}

#[derive(Clone)]
pub enum Build {
    Switched(Arc<Program>),
    Own(Arc<Program>),
}

/// A case, and how long a mutant may run on it.
#[derive(Clone, Copy)]
pub struct TimedCase<'a> {
    pub case: CaseData<'a>,
    pub time_limit: Duration,
}

impl<'a> Mutants<'a> {
    /// The error says why the solution cannot be mutated.
    pub fn of(member: &'a Member<'a>) -> Result<Result<Self, String>> {
        let (path, language) = (&member.solution.source.path, &member.program.language);
        if !path.is_file() {
            return Ok(Err("it is a folder".to_owned()));
        }
        let unknown = || format!("the language {} has no mutants", language.name);
        let Some(dialect) = language.dialect else {
            return Ok(Err(unknown()));
        };
        let source = text::read_source(path)?;
        let mutation = Mutation::of(dialect, source, member.program.is_function);
        Ok(mutation.ok_or_else(unknown).map(|mutation| Self {
            member,
            states: mutation.mutants.iter().map(|_| State::Uncounted).collect(),
            mutation,
            schemata: Vec::new(),
            real_start: Duration::ZERO,
        }))
    }

    /// Builds the mutants, and judges each on `cases` up to its first failure.
    pub fn judge_on(&mut self, context: &Context, cases: &[CaseData]) -> Result<()> {
        let chosen = sample((0..self.states.len()).collect(), MOST_MUTANTS);
        let (switchable, mut alone): (Vec<_>, Vec<_>) = chosen
            .into_iter()
            .partition(|&index| self.mutation.mutants[index].is_switchable());
        context.status("building mutants of", &self.member.solution.name);
        let switched = self.build_schemata(context, switchable, &mut alone, cases)?;
        alone.sort_unstable();
        if alone.len() >= BUILDS_WORTH_PRECOMPILING {
            context.engine.builder.precompile_now();
        }
        let alone = sample(alone, MOST_OWN_BUILDS)
            .into_iter()
            .map(|index| (index, None));
        let planned: Vec<_> = switched
            .into_iter()
            .map(|(index, it)| (index, Some(it)))
            .chain(alone)
            .collect();

        if let Some(&smallest) = cases.iter().min_by_key(|case| case.input.size()) {
            let worker = &mut context.engine.worker();
            let result = context
                .confirming
                .judge(worker, &self.member.program, smallest)?;
            self.real_start = Duration::from_secs_f64(result.cpu_ms / 1e3);
        }
        let mut timed: Vec<_> = self.timed(context, cases)?.into_iter().flatten().collect();
        // Most mutants fail the first case that they meet, so that should be a small one.
        timed.sort_by_cached_key(|it| it.case.input.size());
        context.engine.emit(Event::Planned {
            runs: planned.len(),
        });
        context.status("judging mutants of", &self.member.solution.name);
        let states = context.engine.map(&planned, |worker, (index, schema)| {
            let build = match schema {
                Some(schema) => Some(Build::Switched(schema.clone())),
                None => self.build_own(context, *index)?.map(Build::Own),
            };
            let state = match build {
                None => State::Uncounted,
                Some(build) => {
                    match build.first_failure(context, worker, *index, &timed, || true)? {
                        Some(_) => State::Caught,
                        None => State::Alive(build),
                    }
                }
            };
            context.engine.emit(Event::Advanced { runs: 1 });
            Ok(state)
        })?;
        for ((index, _), state) in planned.into_iter().zip(states) {
            self.states[index] = state;
        }
        Ok(())
    }

    /// Each of `cases` with its time limit, unless the unchanged solution fails it.
    pub fn timed<'c>(
        &self,
        context: &Context,
        cases: &[CaseData<'c>],
    ) -> Result<Vec<Option<TimedCase<'c>>>> {
        let original = Build::Own(self.member.program.clone());
        let builds = [original]
            .into_iter()
            .chain(self.schemata.iter().cloned().map(Build::Switched));
        let mut slowest = vec![Some(Duration::ZERO); cases.len()];
        for build in builds {
            for (slowest, time) in slowest
                .iter_mut()
                .zip(build.unchanged_times(context, cases)?)
            {
                *slowest = slowest.zip(time).map(|(one, other)| one.max(other));
            }
        }
        let start_up = slowest
            .iter()
            .flatten()
            .fold(LONGEST_START_UP, |least, it| least.min(*it));
        let timed = |(&case, time): (_, Option<Duration>)| {
            Some(TimedCase {
                case,
                time_limit: (time? - start_up) * TIME_FACTOR + self.real_start * 2 + TIME_SLACK,
            })
        };
        Ok(cases.iter().zip(slowest).map(timed).collect())
    }

    /// Those that the search has still to tell from the original, by their indices.
    pub fn survivors(&self) -> Vec<(usize, Build)> {
        let alive = |(index, state): (usize, &State)| match state {
            State::Alive(build) => Some((index, build.clone())),
            _ => None,
        };
        self.states.iter().enumerate().filter_map(alive).collect()
    }

    /// Builds a mutant's own source. `None` if that does not compile.
    pub fn build_own(&self, context: &Context, index: usize) -> Result<Option<Arc<Program>>> {
        let source = self.mutation.apply(&self.mutation.mutants[index]);
        Ok(self.build(context, source)?.ok())
    }

    pub fn into_result(self) -> MutatedSolution {
        let (mut tally, mut holes) = (Tally::default(), Vec::new());
        for state in self.states {
            match state {
                State::Uncounted => continue,
                State::Caught => tally.caught += 1,
                State::Alive(_) | State::GivenUp => tally.undecided += 1,
                State::Hole(confirmed) => holes.push(confirmed.hole),
            }
            tally.total += 1;
        }
        tally.holes = holes.len();
        let name = self.member.solution.name.clone();
        MutatedSolution {
            name,
            source: self.mutation.source,
            tally,
            holes,
        }
    }

    /// Gives the schema that holds each mutant, and adds to `alone` those that none can hold.
    ///
    /// The compiler's errors usually name the mutants at fault. Where they do not, or where the
    /// schema fails a case with no mutant switched on, its mutants are split in two.
    fn build_schemata(
        &mut self,
        context: &Context,
        switchable: Vec<usize>,
        alone: &mut Vec<usize>,
        cases: &[CaseData],
    ) -> Result<Vec<(usize, Arc<Program>)>> {
        let file_name = self.member.solution.source.file_name();
        let (mut pending, mut switched, mut builds) = (vec![switchable], Vec::new(), 0);
        while let Some(mut mutants) = pending.pop() {
            builds += 1;
            if mutants.len() < 3 || builds > MOST_SCHEMA_BUILDS {
                alone.extend(mutants);
                continue;
            }
            let schema = Schema::of(&self.mutation, &mutants);
            let refused = match self.build(context, schema.source.clone())? {
                Ok(program) => {
                    let times = Build::Switched(program.clone()).unchanged_times(context, cases)?;
                    if times.iter().all(Option::is_some) {
                        switched.extend(mutants.into_iter().map(|index| (index, program.clone())));
                        self.schemata.push(program);
                        continue;
                    }
                    Vec::new()
                }
                Err(BuildFailure::CompileError(message)) => schema.refused_in(&message, &file_name),
                Err(BuildFailure::NoToolchain(_)) => Vec::new(),
            };
            if refused.is_empty() {
                pending.push(mutants.split_off(mutants.len() / 2));
            }
            mutants.retain(|&index| refused.iter().all(|it| it.mutant != index));
            alone.extend(
                refused
                    .iter()
                    .filter(|it| it.may_compile_alone)
                    .map(|it| it.mutant),
            );
            pending.push(mutants);
        }
        Ok(switched)
    }

    fn build(&self, context: &Context, content: Vec<u8>) -> Result<Built> {
        let mut source = self.member.solution.source.clone();
        source
            .overlay
            .push((source.file_name().into(), Data::bytes(content)));
        context.engine.build_quietly(context.problem, &source)
    }
}

impl Build {
    /// The position of the first of `cases` that the mutant with this index fails, while `has_time`.
    pub fn first_failure(
        &self,
        context: &Context,
        worker: &mut Worker,
        index: usize,
        cases: &[TimedCase],
        has_time: impl Fn() -> bool,
    ) -> Result<Option<usize>> {
        for (position, timed) in cases.iter().enumerate().take_while(|_| has_time()) {
            if self.judge(context, worker, Some(index), *timed)?.verdict != Verdict::Accepted {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// With no `mutant`, a schema runs the original's code.
    pub fn judge(
        &self,
        context: &Context,
        worker: &mut Worker,
        mutant: Option<usize>,
        TimedCase { case, time_limit }: TimedCase,
    ) -> Result<CaseResult> {
        let limits = Limits {
            time: time_limit,
            ..context.prepared.limits()
        };
        let prepared = context.searching.clone().with_limits(limits);
        match self {
            Self::Own(program) => prepared.judge(worker, program, case),
            Self::Switched(schema) => {
                let mut options = CaseOptions::clone(case.options);
                let length = mutant.map_or(0, |index| index + 1);
                options
                    .files
                    .push((MUTANT_FILE.into(), Data::bytes(vec![0; length])));
                prepared.judge(
                    worker,
                    schema,
                    CaseData {
                        options: &options,
                        ..case
                    },
                )
            }
        }
    }

    /// The CPU time on each case that is passed with no mutant switched on.
    fn unchanged_times(
        &self,
        context: &Context,
        cases: &[CaseData],
    ) -> Result<Vec<Option<Duration>>> {
        // Switches keep a compiler from optimising.
        let time_limit = context.prepared.limits().time * TIME_FACTOR;
        context.engine.map(cases, |worker, &case| {
            let result = self.judge(context, worker, None, TimedCase { case, time_limit })?;
            let time = Duration::from_secs_f64(result.cpu_ms / 1e3);
            Ok((result.verdict == Verdict::Accepted).then_some(time))
        })
    }
}

/// At most `count` of `items`, evenly spread.
fn sample(items: Vec<usize>, count: usize) -> Vec<usize> {
    let count = count.min(items.len());
    (0..count)
        .map(|at| items[at * items.len() / count])
        .collect()
}
