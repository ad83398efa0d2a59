//! A queue of tasks that may add further tasks, shared by several threads.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::model::Result;
use crate::store::locked;

pub struct TaskQueue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    waiting: VecDeque<T>,
    /// How many tasks are under way. Each may add more.
    running: usize,
    is_closed: bool,
}

/// Calls a function when its scope ends, also by a panic.
pub struct OnExit<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnExit<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl<T> TaskQueue<T> {
    pub fn new(tasks: impl IntoIterator<Item = T>) -> Self {
        let state = State {
            waiting: tasks.into_iter().collect(),
            running: 0,
            is_closed: false,
        };
        Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        }
    }

    /// Performs tasks, and queues those that they return, until none is left. An error or a panic
    /// in any thread closes the queue for all.
    pub fn work(&self, mut perform: impl FnMut(T) -> Result<Vec<T>>) -> Result<()> {
        let _close = OnExit(|| {
            locked(&self.state).is_closed = true;
            self.changed.notify_all();
        });
        while let Some(task) = self.take() {
            let more = perform(task)?;
            let has_more = !more.is_empty();
            let mut state = locked(&self.state);
            state.waiting.extend(more);
            state.running -= 1;
            if has_more {
                self.changed.notify_all();
            }
        }
        Ok(())
    }

    fn take(&self) -> Option<T> {
        let must_wait = |state: &mut State<T>| {
            state.waiting.is_empty() && state.running > 0 && !state.is_closed
        };
        let waited = self.changed.wait_while(locked(&self.state), must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let task = (!state.is_closed).then(|| state.waiting.pop_front())??;
        state.running += 1;
        Some(task)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// For each of three threads, whether it ended without a panic.
    fn on_threads(queue: &TaskQueue<u32>, perform: impl Fn(u32) -> Vec<u32> + Sync) -> [bool; 3] {
        std::thread::scope(|scope| {
            let threads = [(); 3].map(|()| scope.spawn(|| queue.work(|task| Ok(perform(task)))));
            threads.map(|thread| thread.join().is_ok())
        })
    }

    #[test]
    fn added_tasks_are_performed() {
        let performed = AtomicUsize::new(0);
        on_threads(&TaskQueue::new([5]), |depth| {
            performed.fetch_add(1, Ordering::Relaxed);
            depth
                .checked_sub(1)
                .map_or(Vec::new(), |below| vec![below; 2])
        });
        assert_eq!(performed.into_inner(), 63);
    }

    #[test]
    fn a_panic_in_a_task_ends_the_threads_that_wait_for_it() {
        let ended_well = on_threads(&TaskQueue::new([0]), |_| panic!("in a build"));
        assert_eq!(ended_well.iter().filter(|ended| **ended).count(), 2);
    }
}
