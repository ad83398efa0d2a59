//! One program on an input file: started or woken, and followed to its end.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Instant;

use super::Launcher;
use super::process::Process;
use super::spare::{Line, Spare};
use super::spawn::Streams;
use crate::sandbox::wire::Kit;
use crate::sandbox::{Job, Outcome};

/// The descriptors that come with a job.
pub struct Files {
    pub input: OwnedFd,
    pub output: Option<File>,
    pub rules: Option<OwnedFd>,
}

impl Files {
    fn written(&self) -> u64 {
        let file = self.output.as_ref().and_then(|file| file.metadata().ok());
        file.map_or(0, |file| file.len())
    }
}

struct Ended {
    outcome: Outcome,
    /// It ended before the first tick.
    was_brief: bool,
    /// It had a line, and took up the order.
    answered: bool,
    spare: Option<Spare>,
}

impl Launcher {
    /// With a `kit`, the program can leave spares.
    pub(super) fn run(&mut self, job: Job, files: &Files, kit: Option<Kit>) -> io::Result<Outcome> {
        let streak = kit.and_then(|kit| self.streaks.take(&job, kit));
        let wants_spare = streak.is_some();
        let slot = wants_spare.then_some(self.slots.last);
        self.spawner.jail.cores.keep_to(slot);
        let mut ended = None;
        if let Some(spare) = streak.and_then(|streak| streak.spare) {
            ended = self.run_spare(&job, files, spare)?;
        }
        let ended = ended.map_or_else(|| self.run_anew(&job, files, wants_spare), Ok)?;
        if let Some(kit) = kit.filter(|_| ended.was_brief) {
            self.streaks.extend(job, kit, ended.spare);
        }
        Ok(ended.outcome)
    }

    /// `None` if the run did not take place: a spare that died in its sleep is nobody's verdict.
    fn run_spare(&mut self, job: &Job, files: &Files, spare: Spare) -> io::Result<Option<Ended>> {
        self.spawner.jail.cores.bring(spare.group.leader());
        let started = Instant::now();
        let Some(spare) = spare.wake(job) else {
            return Ok(None);
        };
        let process = Process::new(spare.group, job, spare.stderr, started);
        let ended = self.follow(process, Some(spare.line), files)?;
        Ok(ended.answered.then_some(ended))
    }

    fn run_anew(&mut self, job: &Job, files: &Files, wants_spare: bool) -> io::Result<Ended> {
        let (line, far_end) = wants_spare.then(|| Line::open(job)).transpose()?.unzip();
        let streams = Streams {
            input: files.input.as_fd(),
            output: files.output.as_ref().map(AsFd::as_fd),
            line: far_end,
        };
        let process = self.spawner.start(job, streams, files.rules.as_ref())?;
        self.follow(process, line, files)
    }

    fn follow(
        &mut self,
        mut process: Process,
        mut line: Option<Line>,
        files: &Files,
    ) -> io::Result<Ended> {
        let mut was_brief = true;
        self.watch.restart();
        let group = loop {
            let tick = self.watch.wait(&mut [&mut process], Vec::new())?;
            let has_ended = process.group.awaits_burial()?;
            if !has_ended && tick.is_none() {
                continue;
            }
            let named = line.as_mut().and_then(Line::answer);
            let spare = named.and_then(|pid| self.spawner.set_apart(pid, &process.group));
            if has_ended {
                break spare;
            }
            // A long run gains nothing from a spare, and is to be measured without one.
            drop(spare);
            was_brief = false;
            self.streaks.expire();
            let activity = process.sample(files.written(), self.slots.others_run());
            process.pass_time(tick.unwrap_or_default(), activity);
        };
        let outcome = process.conclude(|| files.written())?;
        Ok(Ended {
            outcome,
            was_brief,
            answered: line.as_ref().is_some_and(|line| line.answered),
            spare: group.zip(line).map(|(group, line)| Spare {
                group,
                line,
                stderr: process.stderr,
            }),
        })
    }
}
