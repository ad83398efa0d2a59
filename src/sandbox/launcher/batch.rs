//! A non-interactive run: starts the program or wakes its spare, and supervises it to its end.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Instant;

use super::Launcher;
use super::process::Process;
use super::spare::{ControlSocket, Spare};
use super::spawn::Streams;
use crate::sandbox::wire::StreamIds;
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
    /// The program ended before it was first sampled.
    was_brief: bool,
    /// The program accepted the request on its control socket.
    accepted: bool,
    spare: Option<Spare>,
}

impl Launcher {
    /// Runs a job. With `stream_ids`, the run may use a spare and leave one.
    pub(super) fn run(
        &mut self,
        job: Job,
        files: &Files,
        stream_ids: Option<StreamIds>,
    ) -> io::Result<Outcome> {
        let streak = stream_ids.and_then(|stream_ids| self.streaks.take(&job, stream_ids));
        let wants_spare = streak.is_some();
        let slot = wants_spare.then_some(self.slots.last);
        self.spawner.jail.cores.pin_to(slot);
        let mut ended = None;
        if let Some(spare) = streak.and_then(|streak| streak.spare) {
            ended = self.run_spare(&job, files, spare)?;
        }
        let ended = ended.map_or_else(|| self.run_cold(&job, files, wants_spare), Ok)?;
        if let Some(stream_ids) = stream_ids.filter(|_| ended.was_brief) {
            self.streaks.extend(job, stream_ids, ended.spare);
        }
        Ok(ended.outcome)
    }

    /// Returns `None` if the spare did not accept the job. A spare that died while it waited must
    /// not decide a verdict.
    fn run_spare(&mut self, job: &Job, files: &Files, spare: Spare) -> io::Result<Option<Ended>> {
        self.spawner.jail.cores.pin_child(spare.group.leader());
        let started = Instant::now();
        let Some(spare) = spare.wake(job) else {
            return Ok(None);
        };
        let process = Process::new(spare.group, job, spare.stderr, started);
        let ended = self.supervise(process, Some(spare.control), files)?;
        Ok(ended.accepted.then_some(ended))
    }

    fn run_cold(&mut self, job: &Job, files: &Files, wants_spare: bool) -> io::Result<Ended> {
        let (control, program_end) = wants_spare
            .then(|| ControlSocket::open(job))
            .transpose()?
            .unzip();
        let streams = Streams {
            input: files.input.as_fd(),
            output: files.output.as_ref().map(AsFd::as_fd),
            control: program_end,
        };
        let process = self.spawner.start(job, streams, files.rules.as_ref())?;
        self.supervise(process, control, files)
    }

    fn supervise(
        &mut self,
        mut process: Process,
        mut control: Option<ControlSocket>,
        files: &Files,
    ) -> io::Result<Ended> {
        let mut was_brief = true;
        self.poller.restart();
        let group = loop {
            let tick = self.poller.wait(&mut [&mut process], Vec::new())?;
            let has_ended = process.group.is_zombie()?;
            if !has_ended && tick.is_none() {
                continue;
            }
            let spare_pid = control.as_mut().and_then(ControlSocket::spare_pid);
            let spare = spare_pid.and_then(|pid| self.spawner.detach_spare(pid, &process.group));
            if has_ended {
                break spare;
            }
            // A spare saves a long run nothing worth having, and would wait too long, so kill it.
            drop(spare);
            was_brief = false;
            self.streaks.expire();
            let activity = process.sample(files.written(), self.slots.others_running());
            process.count_idle_time(tick.unwrap_or_default(), activity);
        };
        let outcome = process.finish(|| files.written())?;
        Ok(Ended {
            outcome,
            was_brief,
            accepted: control.as_ref().is_some_and(|control| control.accepted),
            spare: group.zip(control).map(|(group, control)| Spare {
                group,
                control,
                stderr: process.stderr,
            }),
        })
    }
}
