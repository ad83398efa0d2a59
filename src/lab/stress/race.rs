//! Searching on every core, with the result of searching on one.

use std::sync::Mutex;

use crate::engine::{Engine, Worker};
use crate::store::locked;

/// The first of `items`, in their order, of which `test` makes something.
///
/// Items are handed out in order, and each one is finished. So when any worker has a result,
/// every earlier item is done or under way, and no later one need start.
pub fn first<T, U: Send>(
    engine: &Engine,
    items: impl Iterator<Item = T> + Send,
    test: impl Fn(&mut Worker, T) -> Option<U> + Sync,
) -> Option<U> {
    let queue = Mutex::new(Some(items.fuse().enumerate()));
    let next = || locked(&queue).as_mut()?.next();
    let results = engine.on_workers(usize::MAX, |worker| {
        while let Some((index, item)) = next() {
            if let Some(result) = test(worker, item) {
                *locked(&queue) = None;
                return Some((index, result));
            }
        }
        None
    });
    let earliest = results.into_iter().flatten().min_by_key(|it| it.0);
    earliest.map(|(_, result)| result)
}
