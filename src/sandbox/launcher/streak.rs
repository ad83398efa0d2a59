//! Noticing that a program runs again and again, which is when spares pay.

use std::time::{Duration, Instant};

use super::spare::Spare;
use super::spawn::resource_limits;
use crate::sandbox::Job;
use crate::sandbox::wire::StreamIds;

/// Enough for a stress round with all of a problem's tools.
const MAX_STREAKS: usize = 8;

/// Brief runs in quick succession that differ only in their input and arguments. Only a run that
/// continues a streak leaves a spare.
pub struct Streak {
    pub job: Job,
    pub stream_ids: StreamIds,
    pub expires: Instant,
    pub spare: Option<Spare>,
    /// The program was asked for a spare, and cannot leave one.
    pub has_declined: bool,
}

impl Streak {
    fn is_continued_by(&self, job: &Job, stream_ids: StreamIds) -> bool {
        fn setting(job: &Job) -> impl PartialEq {
            let Job {
                command,
                environment,
                folder,
                quota,
            } = job;
            // A spare inherits these. The launcher enforces the rest of each run's own quota.
            let limits = resource_limits(quota);
            (command.first(), command.len(), environment, folder, limits)
        }
        self.stream_ids == stream_ids && setting(&self.job) == setting(job)
    }
}

/// The streaks that may still be continued, oldest first.
#[derive(Default)]
pub struct Streaks(Vec<Streak>);

impl Streaks {
    pub fn take(&mut self, job: &Job, stream_ids: StreamIds) -> Option<Streak> {
        self.expire();
        let found = self
            .0
            .iter()
            .position(|it| it.is_continued_by(job, stream_ids));
        Some(self.0.remove(found?))
    }

    /// Records a brief run that has just ended, with the spare that it left.
    pub fn extend(&mut self, streak: Streak) {
        if self.0.len() == MAX_STREAKS {
            self.0.remove(0);
        }
        self.0.push(streak);
    }

    /// Kills the spares that have waited too long, and returns the time until the next one expires.
    pub fn expire(&mut self) -> Option<Duration> {
        let now = Instant::now();
        self.0.retain(|streak| streak.expires > now);
        self.0.iter().map(|streak| streak.expires - now).min()
    }
}
