//! A non-interactive run: starts the program or wakes its spare, and supervises it to its end.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Instant;

use super::Launcher;
use super::process::Process;
use super::spare::{ControlSocket, Runtime, Spare};
use super::spawn::Streams;
use super::streak::Streak;
use crate::sandbox::wire::StreamIds;
use crate::sandbox::{Job, Outcome, WarmStart};

/// The descriptors that come with a job.
pub struct Files {
    pub input: OwnedFd,
    pub output: Option<File>,
    pub rules: Option<OwnedFd>,
}

impl Files {
    pub fn written(&self) -> u64 {
        let file = self.output.as_ref().and_then(|file| file.metadata().ok());
        file.map_or(0, |file| file.len())
    }
}

struct Ended {
    outcome: Outcome,
    /// The program accepted the request on its control socket.
    accepted: bool,
    spare: Option<Spare>,
}

impl Launcher {
    pub(super) fn run(
        &mut self,
        job: Job,
        files: &Files,
        warm: Option<(WarmStart, StreamIds)>,
    ) -> io::Result<Outcome> {
        match warm {
            None => Ok(self.run_cold(&job, files)?.outcome),
            Some((kind @ (WarmStart::Spare | WarmStart::Fork { .. }), stream_ids)) => {
                self.run_with_spares(job, files, &kind, stream_ids)
            }
            Some((
                WarmStart::Resident {
                    command,
                    fixed_words,
                },
                stream_ids,
            )) => {
                let arguments = &job.command[fixed_words..];
                let outcome = self.run_resident(command, arguments, &job, files, stream_ids)?;
                outcome.map_or_else(|| self.run(job, files, None), Ok)
            }
        }
    }

    /// A run that continues a streak wakes its spare, if it has one, and leaves the next.
    fn run_with_spares(
        &mut self,
        job: Job,
        files: &Files,
        kind: &WarmStart,
        stream_ids: StreamIds,
    ) -> io::Result<Outcome> {
        let runtime = Runtime::of(kind);
        let streak = self.streaks.take(&job, stream_ids);
        let mut has_declined = streak.as_ref().is_some_and(|streak| streak.has_declined);
        let mut ended = None;
        if let Some(streak) = streak.filter(|_| !has_declined && runtime.can_request(&job)) {
            self.spawner.jail.cores.pin_to(Some(self.slots.last));
            if let Some(spare) = streak.spare {
                ended = self.wake(&job, files, spare)?;
            }
            if ended.is_none() {
                ended = self.start_chain(&job, files, kind)?;
                has_declined = ended.is_none();
            }
        }
        let ended = ended.map_or_else(|| self.run_cold(&job, files), Ok)?;
        // A trusted spare was made before the solution's code ran, so no breach can have touched it.
        let is_sound =
            ended.outcome.breach.is_none() || runtime.is_trusted && ended.spare.is_some();
        if ended.outcome.cpu < runtime.brief_run && is_sound {
            self.streaks.extend(Streak {
                job,
                stream_ids,
                expires: Instant::now() + runtime.max_wait,
                spare: ended.spare,
                has_declined,
            });
        }
        Ok(ended.outcome)
    }

    pub(super) fn run_live(
        &mut self,
        job: &Job,
        files: &Files,
        errors: Option<File>,
    ) -> io::Result<Outcome> {
        self.spawner.jail.cores.pin_to(None);
        let mut process = self.start(job, files, None)?;
        process.stderr.copy = errors;
        Ok(self.supervise(process, None, files)?.outcome)
    }

    fn run_cold(&mut self, job: &Job, files: &Files) -> io::Result<Ended> {
        self.spawner.jail.cores.pin_to(None);
        let process = self.start(job, files, None)?;
        self.supervise(process, None, files)
    }

    /// Starts the program, and asks it for its first spare. Returns `None` if it is an interpreter
    /// that cannot be copied, and has ended without running the job.
    fn start_chain(
        &mut self,
        job: &Job,
        files: &Files,
        kind: &WarmStart,
    ) -> io::Result<Option<Ended>> {
        let (control, program_end) = ControlSocket::open(job, kind)?;
        let WarmStart::Fork { command } = kind else {
            let process = self.start(job, files, Some(program_end))?;
            return self.supervise(process, Some(control), files).map(Some);
        };
        let mut job = job.clone();
        job.command.splice(..command.len(), command.clone());
        let process = self.start(&job, files, Some(program_end))?;
        let mut ended = self.supervise(process, Some(control), files)?;
        // The interpreter has loaded its modules early, and may have skipped its teardown.
        ended.outcome.was_warm = true;
        Ok(ended.accepted.then_some(ended))
    }

    /// Returns `None` if the spare did not accept the job. A spare that died while it waited must
    /// not decide a verdict.
    fn wake(&mut self, job: &Job, files: &Files, spare: Spare) -> io::Result<Option<Ended>> {
        self.spawner.jail.cores.pin_child(spare.group.leader());
        let started = Instant::now();
        let Some(spare) = spare.wake(job) else {
            return Ok(None);
        };
        let process = Process::new(spare.group, job, spare.stderr, started);
        let mut ended = self.supervise(process, Some(spare.control), files)?;
        ended.outcome.was_warm = true;
        Ok(ended.accepted.then_some(ended))
    }

    pub(super) fn start(
        &mut self,
        job: &Job,
        files: &Files,
        control: Option<OwnedFd>,
    ) -> io::Result<Process> {
        let streams = Streams {
            input: files.input.as_fd(),
            output: files.output.as_ref().map(AsFd::as_fd),
            control,
        };
        self.spawner.start(job, streams, files.rules.as_ref())
    }

    fn supervise(
        &mut self,
        mut process: Process,
        mut control: Option<ControlSocket>,
        files: &Files,
    ) -> io::Result<Ended> {
        let mut spare_group = None;
        self.poller.restart();
        loop {
            let tick = self.poller.wait(&mut [&mut process], Vec::new())?;
            let has_ended = process.group.is_zombie()?;
            if !has_ended && tick.is_none() {
                continue;
            }
            if let Some(pid) = control.as_mut().and_then(ControlSocket::spare_pid) {
                spare_group = self.spawner.detach_spare(pid, &process.group);
            }
            if has_ended {
                break;
            }
            // No quota applies to a waiting spare, so one that may hold the solution's own code
            // must not wait out a long run.
            if !control.as_ref().is_some_and(|it| it.runtime.is_trusted) {
                spare_group = None;
            }
            self.streaks.expire();
            let activity = process.sample(files.written(), self.slots.others_running());
            process.count_idle_time(tick.unwrap_or_default(), activity);
        }
        let mut outcome = process.finish(|| files.written())?;
        if let Some(control) = &control {
            control.correct(&mut outcome);
        }
        Ok(Ended {
            outcome,
            accepted: control.as_ref().is_some_and(|control| control.accepted),
            spare: spare_group.zip(control).map(|(group, control)| Spare {
                group,
                control,
                stderr: process.stderr,
            }),
        })
    }
}
