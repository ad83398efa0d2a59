//! Worker threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Engine;
use crate::compile::Runner;
use crate::model::Result;
use crate::store::locked;

/// Kept from one stage of a run to the next.
#[derive(Default)]
pub(super) struct IdleRunners(Mutex<Vec<Runner>>);

impl Drop for IdleRunners {
    fn drop(&mut self) {
        // A launcher takes milliseconds to leave, so they had better all do it at once.
        locked(&self.0).iter().for_each(Runner::dismiss);
    }
}

/// One thread's means to run programs. It starts no launcher until it needs one.
pub struct Worker<'a> {
    pub engine: &'a Engine<'a>,
    runner: Option<Runner>,
}

impl Worker<'_> {
    pub fn runner(&mut self) -> Result<&mut Runner> {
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
        }
    }

    /// Runs `work` once on each of at most `wanted` workers, and gathers what they return.
    pub fn on_workers<T: Send>(
        &self,
        wanted: usize,
        work: impl Fn(&mut Worker) -> T + Sync,
    ) -> Vec<T> {
        let work = || work(&mut self.worker());
        std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..wanted.min(self.settings.jobs))
                .map(|_| scope.spawn(work))
                .collect();
            let own = work();
            let joined = helpers.into_iter().map(|helper| helper.join());
            joined
                .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .chain([own])
                .collect()
        })
    }

    /// Maps `items` in parallel. Of several errors, it gives the first in their order.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Worker, &T) -> Result<U> + Sync,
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
