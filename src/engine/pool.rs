//! Worker threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Engine;
use super::queue::OnExit;
use crate::compile::{Runner, temporary_fault};
use crate::model::Result;
use crate::store::locked;

/// Runners that no worker holds, kept so that the next stage of a run starts no launcher.
#[derive(Default)]
pub(super) struct IdleRunners(Mutex<Vec<Runner>>);

impl Drop for IdleRunners {
    fn drop(&mut self) {
        // A launcher takes milliseconds to exit, so all are told to before any is waited for.
        locked(&self.0).iter().for_each(Runner::dismiss);
    }
}

/// Runs programs for one thread. It starts no launcher until it needs one.
pub struct Worker<'a> {
    pub engine: &'a Engine<'a>,
    runner: Option<Runner>,
    pub(super) has_warm_results: bool,
}

impl Worker<'_> {
    /// At most the first `limit` bytes that the last solution on this worker printed.
    pub fn solution_output(&mut self, limit: u64) -> Result<Vec<u8>> {
        self.runner()?
            .solution
            .output
            .start(limit)
            .map_err(temporary_fault)
    }

    /// Whether any result since the last call came from a warm start.
    pub fn take_warm_starts(&mut self) -> bool {
        std::mem::take(&mut self.has_warm_results)
    }

    pub(super) fn runner(&mut self) -> Result<&mut Runner> {
        let kept = self
            .runner
            .take()
            .or_else(|| locked(&self.engine.idle_runners.0).pop());
        let runner = kept.map_or_else(|| Runner::new(&self.engine.setup), Ok)?;
        Ok(self.runner.insert(runner))
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        locked(&self.engine.idle_runners.0).extend(self.runner.take());
    }
}

impl Engine<'_> {
    pub fn worker(&self) -> Worker<'_> {
        Worker {
            engine: self,
            runner: None,
            has_warm_results: false,
        }
    }

    /// Runs `work` once on each of at most `wanted` workers, and gathers what they return.
    pub(super) fn on_workers<T: Send>(
        &self,
        wanted: usize,
        work: impl Fn(&mut Worker) -> T + Sync,
    ) -> Vec<T> {
        let work = || work(&mut self.worker());
        std::thread::scope(|scope| {
            // Under a low `ulimit -u`, fewer workers do the same work.
            let threads: Vec<_> = (1..wanted.min(self.settings.jobs))
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let own = work();
            let joined = threads.into_iter().map(|thread| thread.join());
            joined
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        })
    }

    /// The first of `items`, in their order, for which `test` gives a result: a search on every
    /// core, with the outcome of a search on one.
    ///
    /// Items are handed out in order, and each one is finished. So when any worker has a result,
    /// every earlier item is done or under way, and no later one need start.
    pub fn find_first<T, U: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        test: impl Fn(&mut Worker, T) -> Option<U> + Sync,
    ) -> Option<U> {
        let queue = Mutex::new(Some(items.fuse().enumerate()));
        let next = || locked(&queue).as_mut()?.next();
        let results = self.on_workers(usize::MAX, |worker| {
            // If `test` panics, the other workers must not go on with an endless search.
            let _stop = OnExit(|| *locked(&queue) = None);
            std::iter::from_fn(next).find_map(|(index, item)| Some((index, test(worker, item)?)))
        });
        let earliest = results
            .into_iter()
            .flatten()
            .min_by_key(|(index, _)| *index);
        earliest.map(|(_, result)| result)
    }

    /// Maps `items` in parallel. Of several errors, it gives the first in their order.
    pub fn map<'i, T: Sync, U: Send>(
        &self,
        items: &'i [T],
        work: impl Fn(&mut Worker, &'i T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let batches = self.on_workers(items.len(), |worker| {
            let mut batch = Vec::new();
            while !failed.load(Ordering::Relaxed) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = self.cancel().check().and_then(|()| work(worker, item));
                failed.fetch_or(result.is_err(), Ordering::Relaxed);
                batch.push((index, result));
            }
            batch
        });
        let mut results: Vec<_> = batches.into_iter().flatten().collect();
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
