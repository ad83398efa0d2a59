//! What every command starts from: a folder, the cache, and a way to be interrupted.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::Exit;
use crate::discover::{self, Request};
use crate::engine::{Engine, Settings};
use crate::model::{AtPath, Error, Event, Problem, Result, Solution};
use crate::report::Progress;
use crate::sandbox::{Cancel, Scratch, ignores_hangups};
use crate::store::{Cache, locked};

const DEFAULT_CACHE_SIZE: u64 = 2 << 30;

pub struct Context {
    /// Absolute. It is also the process's current folder.
    pub folder: PathBuf,
    pub cache: Cache,
    /// Set by Ctrl-C, and never cleared.
    pub interrupt: Cancel,
    /// Cancels the work under way.
    current: Arc<Mutex<Cancel>>,
    listening: Once,
    warnings: Mutex<BTreeSet<String>>,
}

impl Context {
    pub fn new(given_folder: Option<PathBuf>) -> Result<Self> {
        let cache = Cache::locate()?;
        if let Some(folder) = &given_folder {
            std::env::set_current_dir(folder).at_path(folder)?;
        }
        Ok(Self {
            folder: std::env::current_dir().at_path(".")?,
            cache,
            interrupt: Cancel::default(),
            current: Arc::default(),
            listening: Once::new(),
            warnings: Mutex::default(),
        })
    }

    pub fn request(&self, targets: Vec<String>) -> Request {
        Request {
            folder: self.folder.clone(),
            targets,
            ..Request::default()
        }
    }

    /// The one solution that `request` names, and its problem, which may lack cases. A brute force
    /// is meant only if nothing else is named.
    pub fn one_solution(&self, request: &Request) -> Result<(Problem, Solution)> {
        let mut found = discover::discover_programs(request, &self.cache)?;
        for solutions in found.iter_mut().map(|it| &mut it.selection.solutions) {
            if solutions.iter().any(|it| !it.expectation.is_brute_force()) {
                solutions.retain(|it| !it.expectation.is_brute_force());
            }
        }
        match <[_; 1]>::try_from(found) {
            Ok([mut selected]) if selected.solutions().len() == 1 => {
                Ok((selected.problem, selected.selection.solutions.remove(0)))
            }
            _ => Err(Error::at(
                &request.targets[0],
                "this is more than one solution",
                "name one, as `judge list` shows them",
            )),
        }
    }

    /// Calls `work` with an engine that shows its progress and stops at Ctrl-C, then trims the cache.
    pub fn with_engine<T>(
        &self,
        settings: Settings,
        work: impl FnOnce(&Engine) -> Result<T>,
    ) -> Result<T> {
        let cache_size = cache_size()?;
        let (lease, cancel) = (self.cache.lease()?, self.begin_work()?);
        let progress = Progress::new();
        let observer = |event: Event| {
            if let Event::Warning { text } = event {
                locked(&self.warnings).insert(text.to_owned());
            }
            progress.observe(event);
        };
        let result = Engine::new(settings, &self.cache, cancel, &observer).and_then(|engine| {
            let result = work(&engine)?;
            engine.builder.precompile_headers();
            Ok(result)
        });
        progress.finish();
        drop(lease);
        self.cache.trim(cache_size);
        Scratch::remove_abandoned();
        result
    }

    /// The warnings that were shown since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        Vec::from_iter(std::mem::take(&mut *locked(&self.warnings)))
    }

    /// Gives a way to stop whatever work is then under way, from any thread.
    pub fn stopper(&self) -> impl Fn() + Send + 'static {
        let current = self.current.clone();
        move || locked(&current).cancel()
    }

    /// After this call, the first signal cancels the work so that it can clean up; a second exits.
    pub fn listen_for_signals(&self) {
        self.listening.call_once(|| {
            let hangup = (!ignores_hangups()).then_some(SIGHUP);
            let signals = [SIGINT, SIGTERM].into_iter().chain(hangup);
            let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) else {
                return;
            };
            let (interrupt, stop) = (self.interrupt.clone(), self.stopper());
            // Under a `ulimit -u` that allows no thread, no program can start either, and that is
            // reported.
            let _ = std::thread::Builder::new().spawn(move || {
                let mut signals = signals.forever();
                signals.next();
                interrupt.cancel();
                stop();
                signals.next();
                std::process::exit(Exit::Interrupted as i32);
            });
        });
    }

    fn begin_work(&self) -> Result<Cancel> {
        self.listen_for_signals();
        let cancel = Cancel::default();
        *locked(&self.current) = cancel.clone();
        self.interrupt.check().map(|()| cancel)
    }
}

pub fn cache_size() -> Result<u64> {
    std::env::var("JUDGE_CACHE_SIZE").map_or(Ok(DEFAULT_CACHE_SIZE), |size| {
        discover::units::parse_size(&size).map_err(|cause| {
            Error::new(
                format!("JUDGE_CACHE_SIZE: {cause}"),
                "set it to a size such as 2GiB",
            )
        })
    })
}
