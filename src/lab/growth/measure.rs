//! Choosing the sizes for one solution, and running it on them.
//!
//! Sizes rise until a run is long enough to measure well. Then the gaps where the cost shows
//! are filled, and every size is run again while the budget lasts: noise only ever adds, so the
//! least of several runs is the truest.

use std::sync::Arc;
use std::time::Instant;

use super::fit::TIME;
use super::{GrowthOptions, Point};
use crate::compile::Program;
use crate::engine::{PreparedProblem, Worker};
use crate::inputs::Generator;
use crate::lab::inputs::{Inputs, numbers_in};
use crate::model::{Data, Error, Event, Result, Verdict};

/// A run that takes this share of the budget is long enough.
const LONG_RUN: f64 = 1.0 / 20.0;
const START_UPS_IN_A_LONG_RUN: f64 = 5.0;
/// From here on, a solution that is still quick gets larger steps. An exponential one is not
/// quick by then.
const LARGER_STEPS_FROM: u64 = 48;
/// After a run that was too costly, how often to try between it and the last that was not.
const STEPS_BACK: usize = 3;
const LONGEST_INPUT: f64 = (64 << 20) as f64;
const WANTED_POINTS: usize = 9;
/// These are measured even when the budget is spent.
const NEEDED_POINTS: usize = 4;
const CHEAP_MS: f64 = 5.0;
const MOST_REPEATS: usize = 6;

pub struct Sampler<'a> {
    pub name: &'a str,
    pub program: &'a Arc<Program>,
    pub prepared: &'a PreparedProblem<'a>,
    pub inputs: &'a Inputs<'a>,
    pub options: GrowthOptions,
}

#[derive(Default)]
pub struct Series {
    pub points: Vec<Point>,
    /// One for each point.
    inputs: Vec<Arc<[u8]>>,
    pub message: Option<String>,
    /// The rules, the bounds or the validator reject the largest input.
    pub is_invalid: bool,
}

/// Why a size gave no point.
enum NoPoint {
    TooCostly,
    /// The generator gave the same input for a smaller size.
    Repeated,
    Failed(String),
}

impl Series {
    pub fn none(reason: &str) -> Self {
        Self {
            message: Some(reason.to_owned()),
            ..Self::default()
        }
    }

    /// How far the largest size has come towards a run of `long_run`, and well past starting up.
    fn progress(&self, long_run: f64) -> f64 {
        let times = self.points.iter().map(|point| point.cpu_ms);
        let least = times.fold(f64::INFINITY, f64::min);
        let goal = long_run.max(START_UPS_IN_A_LONG_RUN * least);
        self.points
            .last()
            .map_or(0.0, |last| (last.cpu_ms - least) / goal)
    }

    /// Whether n shows in any of the largest inputs, in its length or as a number. A generator that
    /// ignores the size may well give a new input each time.
    fn follows_size(&self) -> bool {
        let shows = |(point, input): (&Point, &Arc<[u8]>)| {
            let near = point.n / 16..=point.n * 4;
            let has_near = |input| numbers_in(input).any(|number| near.contains(&number));
            input.len() as u64 >= *near.start()
                || numbers_in(input).any(|number| number == point.n)
                // If the smallest input has such a number too, it is just a value.
                || has_near(input) && !has_near(&self.inputs[0])
        };
        let mut largest = self.points.iter().zip(&self.inputs).rev().take(2);
        self.points.is_empty() || largest.any(shows)
    }

    /// How long an input of size `n` would be, going by the last two.
    fn estimated_length(&self, n: u64) -> f64 {
        let ([.., before, last], [.., shorter, longer]) = (&self.points[..], &self.inputs[..])
        else {
            return 0.0;
        };
        let growth = longer.len() as f64 / shorter.len() as f64;
        let power = growth.log(last.n as f64 / before.n as f64);
        longer.len() as f64 * (n as f64 / last.n as f64).powf(power)
    }

    /// The middle of the widest gap below a size whose cost shows, unless enough do.
    fn gap(&self, wanted: usize) -> Option<u64> {
        let shown = TIME.above_noise(&TIME.series(&self.points)).len();
        let upper = &self.points[self.points.len().saturating_sub(shown + 1)..];
        let gaps = upper.windows(2).map(|pair| (pair[0].n, pair[1].n));
        let ratio = |gap: &(u64, u64)| gap.1 as f64 / gap.0 as f64;
        let open = gaps.filter(|(low, high)| high - low > 1);
        let (low, high) = open.max_by(|a, b| ratio(a).total_cmp(&ratio(b)))?;
        (shown < wanted).then(|| between(low, high))
    }
}

fn between(low: u64, high: u64) -> u64 {
    ((low as f64 * high as f64).sqrt().round() as u64).max(low + 1)
}

impl Sampler<'_> {
    pub fn run(&self, worker: &mut Worker) -> Result<Series> {
        let deadline = Instant::now() + self.options.budget;
        let mut series = Series::default();
        self.raise_size(worker, &mut series)?;
        if matches!(self.inputs, Inputs::Generated { .. }) && !series.follows_size() {
            return Err(self.size_is_ignored("gives inputs that do not grow with the size"));
        }
        self.repeat(worker, &mut series, |point| point.cpu_ms < CHEAP_MS)?;
        for _ in 0..2 * WANTED_POINTS {
            let wanted = if Instant::now() < deadline {
                WANTED_POINTS
            } else {
                NEEDED_POINTS
            };
            let Some(n) = series.gap(wanted) else { break };
            if self.add(worker, &mut series, n)?.is_some() {
                break;
            }
        }
        for _ in 0..MOST_REPEATS {
            let is_affordable =
                |point: &Point| point.cpu_ms < CHEAP_MS || Instant::now() < deadline;
            self.repeat(worker, &mut series, is_affordable)?;
        }
        if let Some(largest) = series.inputs.last() {
            let input = Data::Bytes(largest.clone());
            let stated = Generator::of(self.prepared.problem, None)?;
            series.is_invalid = stated.is_some_and(|it| !it.admits(largest))
                || self
                    .prepared
                    .validate(worker, self.prepared.new_case(&input))?
                    .is_some();
        }
        Ok(series)
    }

    fn raise_size(&self, worker: &mut Worker, series: &mut Series) -> Result<()> {
        let long_run = self.options.budget.as_secs_f64() * 1e3 * LONG_RUN;
        let (mut n, mut ceiling, mut steps_back) = (1, None, 0);
        loop {
            let no_point = self.add(worker, series, n)?;
            let (last, progress) = (
                series.points.last().map(|it| it.n),
                series.progress(long_run),
            );
            match (no_point, last) {
                (None, _) => {}
                // A generator may round the smallest sizes up, and a solution may need several items.
                (Some(NoPoint::Repeated), _) | (Some(NoPoint::Failed(_)), None)
                    if n < LARGER_STEPS_FROM => {}
                (Some(NoPoint::Repeated), _) if matches!(self.inputs, Inputs::Described(_)) => {}
                (Some(NoPoint::Repeated), _) if series.points.len() == 1 => {
                    return Err(self.size_is_ignored("gives the same input for every size"));
                }
                (Some(NoPoint::Repeated), _) => {
                    series.message = Some(format!(
                        "the generator's inputs stop growing before n = {n}"
                    ));
                    return Ok(());
                }
                (Some(NoPoint::Failed(how)), _) => {
                    series.message.get_or_insert(format!("at n = {n} it {how}"));
                    ceiling = Some(n);
                }
                (Some(NoPoint::TooCostly), None) => {
                    series.message = Some(format!("even n = {n} takes too much time or memory"));
                    return Ok(());
                }
                (Some(NoPoint::TooCostly), _) => ceiling = Some(n),
            }
            steps_back += usize::from(ceiling.is_some());
            let next = match (ceiling, last) {
                (Some(ceiling), Some(last)) => {
                    Some(between(last, ceiling)).filter(|it| *it < ceiling)
                }
                (Some(_), None) => None,
                (None, _) => self.next_size(series, n, progress < 0.02),
            };
            match next {
                Some(next) if progress < 1.0 && steps_back <= STEPS_BACK => n = next,
                _ => return Ok(()),
            }
        }
    }

    fn size_is_ignored(&self, how: &str) -> Error {
        let fix = "make it follow its second argument, SIZE";
        self.inputs.fault(format!("the generator {how}"), fix)
    }

    /// Sizes go 1, 3, 6, 12: at a power of two, the rows of a table fight over the same cache lines.
    fn next_size(&self, series: &Series, n: u64, is_quick: bool) -> Option<u64> {
        let factors: &[u64] = match n {
            1 => &[3],
            LARGER_STEPS_FROM.. if is_quick => &[4, 2],
            _ => &[2],
        };
        let largest = match self.inputs {
            Inputs::Described(generator) => generator.largest_size().min(self.options.max_size),
            Inputs::Generated { .. } => self.options.max_size,
        };
        let sizes = factors.iter().map(|factor| (n * factor).min(largest));
        let mut sizes = sizes.filter(|next| *next > n);
        sizes.find(|next| series.estimated_length(*next) <= LONGEST_INPUT)
    }

    fn add(&self, worker: &mut Worker, series: &mut Series, n: u64) -> Result<Option<NoPoint>> {
        let text = &format!("{}: n = {n}", self.name);
        worker.engine.emit(Event::Status { text });
        let input: Arc<[u8]> = match self.inputs.make(worker, self.options.seed, n) {
            // Many generators refuse to go past the problem's bounds.
            Err(Error::Fault(fault)) if series.points.len() > 1 => {
                let how = fault.cause.lines().next().unwrap_or_default();
                return Ok(Some(NoPoint::Failed(format!("had no input: {how}"))));
            }
            made => made?.into(),
        };
        if series.inputs.contains(&input) {
            return Ok(Some(NoPoint::Repeated));
        }
        Ok(match self.measure(worker, n, &input)? {
            Ok(point) => {
                let place = series.points.partition_point(|it| it.n < n);
                series.points.insert(place, point);
                series.inputs.insert(place, input);
                None
            }
            Err(no_point) => Some(no_point),
        })
    }

    fn repeat(
        &self,
        worker: &mut Worker,
        series: &mut Series,
        is_wanted: impl Fn(&Point) -> bool,
    ) -> Result<()> {
        for (point, input) in series.points.iter_mut().zip(&series.inputs) {
            if is_wanted(point)
                && let Ok(again) = self.measure(worker, point.n, input)?
            {
                point.cpu_ms = point.cpu_ms.min(again.cpu_ms);
                point.memory_kib = point.memory_kib.min(again.memory_kib);
            }
        }
        Ok(())
    }

    fn measure(
        &self,
        worker: &mut Worker,
        n: u64,
        input: &Arc<[u8]>,
    ) -> Result<Result<Point, NoPoint>> {
        let input = Data::Bytes(input.clone());
        let run = self
            .prepared
            .execute(worker, self.program, self.prepared.new_case(&input))?;
        Ok(match run.failure {
            None => Ok(Point {
                n,
                cpu_ms: run.cpu.as_micros() as f64 / 1e3,
                memory_kib: run.memory / 1024,
            }),
            Some((Verdict::TimeLimit | Verdict::MemoryLimit, _)) => Err(NoPoint::TooCostly),
            Some((verdict, reason)) => Err(NoPoint::Failed(format!("got {verdict}: {reason}"))),
        })
    }
}
