//! Plans the runs, schedules them, reuses results and grades. It emits events and never prints.

mod cases;
mod conditions;
mod crash;
mod detail;
mod entry;
mod grade;
mod pool;
mod reuse;
mod schedule;
pub mod shard;
mod time_limit;
mod trial;

use std::num::NonZero;

pub use self::conditions::{Conditions, Purpose};
pub use self::pool::Worker;
pub use self::trial::Trial;
use crate::compile::{BuildRequest, Builder, Built};
use crate::model::{Event, Observer, Problem, ProblemResult, Result, Source};
use crate::sandbox::{Cancel, Confinement, Features, Setup};
use crate::store::Cache;

#[derive(Debug, Clone)]
pub struct Settings {
    pub jobs: usize,
    /// Reuse no result.
    pub fresh: bool,
    /// Skip a solution's cases after its first unexpected failure.
    pub fail_fast: bool,
    /// A missing toolchain fails the run.
    pub strict: bool,
    /// Build solutions with sanitizers and debug checks.
    pub debug: bool,
    pub time_scale: f64,
    pub confinement: Confinement,
    /// Keep the detail of cases that passed, too.
    pub every_detail: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            jobs: cores(),
            fresh: false,
            fail_fast: false,
            strict: false,
            debug: false,
            time_scale: 1.0,
            confinement: Confinement::Auto,
            every_detail: false,
        }
    }
}

pub fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}

pub struct Engine<'a> {
    pub settings: Settings,
    pub builder: Builder,
    cache: Cache,
    setup: Setup,
    observer: Observer<'a>,
    idle_runners: pool::IdleRunners,
}

impl<'a> Engine<'a> {
    pub fn new(
        settings: Settings,
        cache: &Cache,
        cancel: Cancel,
        observer: Observer<'a>,
    ) -> Result<Self> {
        let setup = Setup {
            features: Features::select(settings.confinement)?,
            slot_folder: cache.folder("locks")?,
            slots: settings.jobs.max(cores()),
            jobs: settings.jobs,
            cancel,
        };
        let shortfall = setup.features.shortfall();
        if let Some(text) = shortfall.filter(|_| settings.confinement == Confinement::Auto) {
            observer(Event::Warning { text: &text });
        }
        Ok(Self {
            settings,
            builder: Builder::new(cache, &setup),
            cache: cache.clone(),
            setup,
            observer,
            idle_runners: pool::IdleRunners::default(),
        })
    }

    pub fn judge(&self, mut problems: Vec<Problem>) -> Result<Vec<ProblemResult>> {
        let runs = problems
            .iter()
            .map(|problem| problem.solutions.len() * problem.cases.len());
        self.tell(Event::Planned { runs: runs.sum() });
        for problem in &problems {
            for feature in &problem.unsupported {
                self.warn(&format!("{}: {feature}", problem.name));
            }
        }
        let mut conditions = self.conditions(&problems, Purpose::Judging)?;
        let mut measured = Vec::new();
        for (problem, conditions) in problems.iter_mut().zip(&mut conditions) {
            self.prepare_cases(problem, conditions)?;
            measured.push(self.derive_time_limit(problem, conditions)?);
        }
        let contests = problems.iter().zip(&conditions).zip(&measured);
        let contests = contests.map(|((problem, conditions), measured)| {
            entry::Contest::new(problem, conditions, measured)
        });
        self.schedule(&contests.collect::<Vec<_>>(), self.observer)
    }

    /// Builds one of a problem's solutions, or its reference.
    pub fn build_solution(&self, problem: &Problem, source: &Source, debug: bool) -> Result<Built> {
        let order = BuildRequest {
            signature: problem.signature.as_ref(),
            debug,
            ..order(problem, source)
        };
        self.builder.build(order, self.observer)
    }

    pub fn cancel(&self) -> &Cancel {
        &self.setup.cancel
    }

    pub fn tell(&self, event: Event) {
        (self.observer)(event);
    }

    pub fn warn(&self, text: &str) {
        self.tell(Event::Warning { text });
    }
}

fn order<'a>(problem: &'a Problem, source: &'a Source) -> BuildRequest<'a> {
    BuildRequest {
        source,
        languages: &problem.languages,
        signature: None,
        hidden_paths: &problem.hidden_paths,
        debug: false,
    }
}
