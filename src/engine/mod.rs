//! The one way to run programs. It emits events and never prints.
//!
//! [`Engine::prepare`] builds a problem's tools. The [`PreparedProblem`] then offers `generate`,
//! `validate`, `answer` and `judge`, and every command goes through those: [`Engine::run`], which
//! judges stored cases, no less than the experiments of `lab`.

pub mod baseline;
mod config;
mod crash;
mod detail;
mod export;
mod functions;
mod grade;
mod live;
mod obstacle;
mod output;
mod overrun;
mod pool;
mod prepare;
mod prepared;
mod produce;
mod queue;
mod run;
pub mod shard;
mod starts;
mod trial;

use std::num::NonZero;

pub use self::live::LiveStreams;
pub use self::pool::Worker;
pub use self::prepare::Purpose;
pub use self::prepared::{Execution, PreparedProblem};
pub use self::produce::{Cause, Produced, Unanswered};
use crate::compile::{Builder, Starts};
use crate::model::{Event, Observer, Result};
use crate::sandbox::{Cancel, Confinement, Features, HardLimit, Setup};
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
    pub starts: Starts,
    /// Keep the detail of cases that passed, too.
    pub every_detail: bool,
    /// Keep whole texts in a detail, and not just their starts.
    pub whole_detail: bool,
    /// Reuse failures too, as `--watch` does from save to save.
    pub reuses_failures: bool,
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
            starts: Starts::Warm,
            every_detail: false,
            whole_detail: false,
            reuses_failures: false,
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
        // Compilers and tools are under these limits too, and fail in ways that do not name them.
        for limit in HardLimit::all_low() {
            let text = format!(
                "{limit} can make a correct program fail; {}",
                HardLimit::FIX
            );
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

    pub fn cancel(&self) -> &Cancel {
        &self.setup.cancel
    }

    pub fn emit(&self, event: Event) {
        (self.observer)(event);
    }

    pub fn warn(&self, text: &str) {
        self.emit(Event::Warning { text });
    }
}
