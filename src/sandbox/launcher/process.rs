//! One running program, with all its descendants: measured, held to its quota, ended and reaped.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Activity;
use super::group::Group;
use super::stderr::Stderr;
use crate::sandbox::job::MAX_TASKS;
use crate::sandbox::{Breach, Ending, Job, Outcome, Quota, folder, system};

/// Programs that share a machine slow each other down. In company, a program may go on this far
/// past its CPU time; if it ends by then, it has earned a run alone.
const CROWDED_GRACE: f64 = 1.5;

pub struct Process {
    pub group: Group,
    pub stderr: Stderr,
    pub refused_memory: bool,
    quota: Quota,
    folder: PathBuf,
    started: Instant,
    cpu: Duration,
    idle: Duration,
    memory: u64,
    samples: u32,
    crowded: bool,
    stopped_for: Option<Breach>,
}

impl Process {
    pub fn new(group: Group, job: &Job, stderr: Stderr, started: Instant) -> Self {
        Self {
            group,
            stderr,
            refused_memory: false,
            quota: job.quota,
            folder: job.folder.clone().into(),
            started,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            memory: 0,
            samples: 0,
            crowded: false,
            stopped_for: None,
        }
    }

    /// Measures the program, and ends it if it is over its quota.
    pub fn sample(&mut self, written: u64, others_run: bool) -> Activity {
        if self.group.is_buried() {
            return Activity::Asleep;
        }
        let usage = system::usage(self.group.leader(), self.quota.memory);
        self.cpu = self.cpu.max(usage.cpu);
        self.memory = self.memory.max(usage.memory);
        self.crowded |= others_run;
        self.samples += 1;
        let grace = if self.crowded { CROWDED_GRACE } else { 1.0 };
        let overfull = || folder::is_overfull(&self.folder, self.quota.folder);
        let breach = self.gravest([
            (Breach::Output, written > self.quota.output),
            // A compiler's folder can hold thousands of files, so look less often.
            (Breach::Folder, self.samples.is_multiple_of(4) && overfull()),
            (Breach::Cpu, self.cpu > self.quota.cpu.mul_f64(grace)),
            (Breach::Tasks, usage.tasks > MAX_TASKS),
        ]);
        if let Some(breach) = breach {
            self.stop(breach);
        }
        usage.activity
    }

    /// Counts a tick towards the wall limit, unless it was spent working or waiting for a CPU.
    pub fn pass_time(&mut self, elapsed: Duration, activity: Activity) {
        self.idle += match activity {
            Activity::Runnable => return,
            // A slow disk is not the program's fault, but nothing may wait for ever.
            Activity::Blocked => elapsed / 10,
            Activity::Asleep => elapsed,
        };
        if self.idle > self.quota.idle || self.idle + self.cpu > self.quota.wall {
            self.stop(Breach::Idle);
        }
    }

    fn gravest<const N: usize>(&self, others: [(Breach, bool); N]) -> Option<Breach> {
        let memory = (Breach::Memory, self.memory > self.quota.memory);
        let broken = others
            .into_iter()
            .chain([memory])
            .filter(|(_, broken)| *broken);
        broken
            .map(|(breach, _)| breach)
            .chain(self.stopped_for)
            .min()
    }

    fn stop(&mut self, breach: Breach) {
        self.stopped_for.get_or_insert(breach);
        self.group.kill();
    }

    /// The outcome, once, when the program has ended.
    pub fn reap(&mut self, written: impl Fn() -> u64) -> io::Result<Option<Outcome>> {
        let has_ended = self.group.awaits_burial()?;
        has_ended.then(|| self.conclude(written)).transpose()
    }

    /// For a program that has ended. Whatever it left running is ended with it.
    pub fn conclude(&mut self, written: impl Fn() -> u64) -> io::Result<Outcome> {
        let wall = self.started.elapsed();
        let account = self.group.bury()?;
        let ending = account.ending;
        self.cpu = self.cpu.max(account.cpu);
        self.memory = self.memory.max(account.memory);
        let breach = self.gravest([
            (
                Breach::Output,
                written() > self.quota.output || ending == Ending::Signal(libc::SIGXFSZ),
            ),
            (Breach::Cpu, self.cpu > self.quota.cpu),
        ]);
        Ok(Outcome {
            ending,
            breach,
            cpu: self.cpu,
            wall,
            memory: self.memory,
            stderr: self.stderr.finish(),
            refused_memory: self.refused_memory,
            near_miss: breach == Some(Breach::Cpu) && self.crowded && self.stopped_for.is_none(),
        })
    }
}
