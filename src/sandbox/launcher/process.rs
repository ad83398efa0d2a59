//! One running program with all its descendants, which are measured, held to a quota, and reaped.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::group::{ExitReport, Group};
use super::stderr::Stderr;
use super::{Activity, Usage};
use crate::sandbox::job::MAX_TASKS;
use crate::sandbox::{Breach, Ending, Job, Outcome, Quota, Refusal, folder, system};

/// Programs that share a machine slow each other down. So while other jobs run, a program may
/// exceed its CPU limit by this factor. If it finishes by then, it is a near miss, to be run again
/// alone.
const CONTENDED_CPU_FACTOR: f64 = 1.5;

pub struct Process {
    pub group: Group,
    pub stderr: Stderr,
    pub folder: PathBuf,
    /// The CPU time and memory that belong to a resident JVM's earlier runs.
    pub earlier: Usage,
    refused_memory: bool,
    refused_file: Option<String>,
    quota: Quota,
    started: Instant,
    last_sample: Instant,
    cpu: Duration,
    /// The time on a CPU or waiting for one, as sampled.
    runnable: Duration,
    idle: Duration,
    memory: u64,
    samples: u32,
    contended: bool,
    killed_for: Option<Breach>,
}

impl Process {
    pub fn new(group: Group, job: &Job, stderr: Stderr, started: Instant) -> Self {
        Self {
            group,
            stderr,
            refused_memory: false,
            earlier: Usage::default(),
            refused_file: None,
            quota: job.quota,
            folder: job.folder.clone().into(),
            started,
            last_sample: started,
            cpu: Duration::ZERO,
            runnable: Duration::ZERO,
            idle: Duration::ZERO,
            memory: 0,
            samples: 0,
            contended: false,
            killed_for: None,
        }
    }

    /// Measures the program, and kills it if it is over its quota. `written` is its output so far,
    /// in bytes.
    pub fn sample(&mut self, written: u64, others_running: bool) -> Activity {
        if self.group.is_reaped() {
            return Activity::Asleep;
        }
        let usage = system::usage(self.group.leader(), self.quota.memory);
        self.record(usage.cpu, usage.memory);
        self.contended |= others_running;
        self.samples += 1;
        let previous_sample = std::mem::replace(&mut self.last_sample, Instant::now());
        if usage.activity == Activity::Runnable {
            self.runnable += self.last_sample - previous_sample;
        }
        let grace = if self.contended {
            CONTENDED_CPU_FACTOR
        } else {
            1.0
        };
        let overfull = || folder::is_overfull(&self.folder, self.quota.folder);
        let breach = self.worst_breach([
            (Breach::Output, written > self.quota.output),
            // A compiler's folder can hold thousands of files, so look less often.
            (Breach::Folder, self.samples.is_multiple_of(4) && overfull()),
            (Breach::Cpu, self.cpu > self.quota.cpu.mul_f64(grace)),
            (Breach::Tasks, usage.tasks > MAX_TASKS),
        ]);
        if let Some(breach) = breach {
            self.kill_for(breach);
        }
        usage.activity
    }

    fn record(&mut self, cpu: Duration, memory: u64) {
        self.cpu = self.cpu.max(cpu.saturating_sub(self.earlier.cpu));
        self.memory = self.memory.max(memory.saturating_sub(self.earlier.memory));
    }

    /// Counts a tick towards the wall limit, unless it was spent working or waiting for a CPU.
    pub fn count_idle_time(&mut self, elapsed: Duration, activity: Activity) {
        self.idle += match activity {
            Activity::Runnable => return,
            // A slow disk is not the program's fault, but nothing may wait for ever.
            Activity::Blocked => elapsed / 10,
            Activity::Asleep => elapsed,
        };
        if self.idle > self.quota.idle || self.idle + self.cpu > self.quota.wall {
            self.kill_for(Breach::Idle);
        }
    }

    pub fn note(&mut self, refusal: Refusal) {
        match refusal {
            Refusal::Memory => self.refused_memory = true,
            Refusal::File(path) => _ = self.refused_file.get_or_insert(path),
        }
    }

    fn worst_breach<const N: usize>(&self, others: [(Breach, bool); N]) -> Option<Breach> {
        let memory = (Breach::Memory, self.memory > self.quota.memory);
        let broken = others
            .into_iter()
            .chain([memory])
            .filter(|(_, broken)| *broken);
        broken
            .map(|(breach, _)| breach)
            .chain(self.killed_for)
            .min()
    }

    fn kill_for(&mut self, breach: Breach) {
        self.killed_for.get_or_insert(breach);
        self.group.kill();
    }

    /// Returns the outcome if the program has exited since the last call.
    pub fn try_finish(&mut self, written: impl Fn() -> u64) -> io::Result<Option<Outcome>> {
        let has_ended = self.group.is_zombie()?;
        has_ended.then(|| self.finish(written)).transpose()
    }

    /// Reaps a program that has exited, and kills whatever it left running.
    pub fn finish(&mut self, written: impl Fn() -> u64) -> io::Result<Outcome> {
        let wall = self.started.elapsed();
        let report = self.group.reap()?;
        Ok(Outcome {
            wall,
            ..self.conclude(report, written())
        })
    }

    /// The outcome of a run that has ended, although its process may live on.
    pub fn conclude(&mut self, report: ExitReport, written: u64) -> Outcome {
        let ending = report.ending;
        self.record(report.cpu, report.memory);
        let breach = self.worst_breach([
            (
                Breach::Output,
                written > self.quota.output || ending == Ending::Signal(libc::SIGXFSZ),
            ),
            (Breach::Cpu, self.cpu > self.quota.cpu),
        ]);
        Outcome {
            ending,
            breach,
            cpu: self.cpu,
            wall: self.started.elapsed(),
            memory: self.memory,
            was_warm: false,
            stderr: self.stderr.finish(),
            refused_memory: self.refused_memory,
            refused_file: self.refused_file.take(),
            near_miss: breach == Some(Breach::Cpu) && self.contended && self.killed_for.is_none(),
            crowded: breach.is_none()
                && ending == Ending::Exit(0)
                && self.runnable > self.quota.cpu,
        }
    }
}
