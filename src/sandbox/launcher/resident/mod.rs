//! Resident JVMs: in a search, one JVM runs a Java program again and again.
//!
//! A JVM cannot fork, so `Resident.java` gives each run new classes instead. It is confined like
//! any run, each of its runs is held to the job's quota, and in between it is stopped.
//!
//! On descriptor 3 it reads a run's arguments: their number, then each one's length and bytes. It
//! answers with the exit code and the size of its heap in KiB, and once before that, when it is
//! ready, with -1 for a code. Numbers are 32 bits, big-endian. A JVM that a run has spoiled exits
//! with the run's code instead.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};
use rustix::process::{Signal, kill_process_group};

use super::batch::Files;
use super::group::{ExitReport, Group};
use super::process::Process;
use super::stderr::Stderr;
use super::{Launcher, Usage};
use crate::model::MIB;
use crate::sandbox::wire::StreamIds;
use crate::sandbox::{Ending, Job, Outcome, system};

/// Each file's name and content.
pub const RESIDENT_SOURCES: [(&str, &str); 2] = [
    ("Resident.java", include_str!("Resident.java")),
    ("RunLoader.java", include_str!("RunLoader.java")),
];

const READY: i32 = -1;
/// Enough for a stress round with all of a problem's tools.
const MAX_PROGRAMS: usize = 6;
/// A JVM is replaced once it has used this much, in all its runs or for its own caches.
const MAX_CPU: Duration = Duration::from_secs(600);
const MAX_OVERHEAD: u64 = 192 * MIB;
const MAX_COLD_RUNS: u32 = 256;
/// A longer request might not fit in the socket's buffer.
const MAX_REQUEST_BYTES: usize = 4096;

/// The programs that have run most recently, the latest last.
#[derive(Default)]
pub struct Residents(Vec<Resident>);

struct Resident {
    identity: Identity,
    jvm: Option<Jvm>,
    /// A JVM that serves only one run costs more than a real start. So each such JVM in a row
    /// doubles the number of cold runs before the next.
    backoff: u32,
    cold_runs_left: u32,
}

/// All that is fixed when a JVM starts.
#[derive(PartialEq)]
struct Identity {
    command: Vec<OsString>,
    environment: Vec<OsString>,
    stream_ids: StreamIds,
    stack: u64,
    output: u64,
}

struct Jvm {
    group: Group,
    stderr: Stderr,
    control: UnixStream,
    /// The part of its usage that the next run is not charged with.
    earlier: Usage,
    /// The resident memory and the heap's size after the first run, which was much like a real start.
    first_run: Option<(u64, u64)>,
}

impl Launcher {
    /// Runs the job in the JVM that `command` starts, with `arguments` for its `main`.
    /// Returns `None` if the job needs a real start, and none of its code has run.
    pub(super) fn run_resident(
        &mut self,
        command: Vec<OsString>,
        arguments: &[OsString],
        job: &Job,
        files: &Files,
        stream_ids: StreamIds,
    ) -> io::Result<Option<Outcome>> {
        let request = request(arguments);
        let mut resident = self.residents.take(Identity {
            command,
            environment: job.environment.clone(),
            stream_ids,
            stack: job.quota.stack,
            output: job.quota.output,
        });
        let mut outcome = None;
        if resident.cold_runs_left > 0 {
            resident.cold_runs_left -= 1;
        } else if request.len() <= MAX_REQUEST_BYTES {
            self.spawner.jail.cores.pin_to(None);
            let jvm = match resident.jvm.take() {
                Some(jvm) if !jvm.group.is_zombie()? => jvm,
                _ => self.start_jvm(job, files, &resident.identity.command)?,
            };
            let is_new = jvm.first_run.is_none();
            (outcome, resident.jvm) = self.run_in(jvm, job, files, &request)?;
            resident.backoff = match is_new && resident.jvm.is_none() {
                true => (resident.backoff * 2 + 1).min(MAX_COLD_RUNS),
                false => 0,
            };
            resident.cold_runs_left = resident.backoff;
        }
        self.residents.0.push(resident);
        Ok(outcome)
    }

    fn start_jvm(&mut self, job: &Job, files: &Files, command: &[OsString]) -> io::Result<Jvm> {
        let (control, program_end) = UnixStream::pair()?;
        control.set_nonblocking(true)?;
        let mut job = job.clone();
        job.command = command.to_vec();
        job.quota.cpu += MAX_CPU;
        let process = self.start(&job, files, Some(program_end.into()))?;
        Ok(Jvm {
            group: process.group,
            stderr: process.stderr,
            control,
            earlier: Usage::default(),
            first_run: None,
        })
    }

    /// Also returns the JVM, if it is fit for another run.
    fn run_in(
        &mut self,
        jvm: Jvm,
        job: &Job,
        files: &Files,
        request: &[u8],
    ) -> io::Result<(Option<Outcome>, Option<Jvm>)> {
        let (control, pid) = (jvm.control, jvm.group.leader());
        let mut process = Process::new(jvm.group, job, jvm.stderr, Instant::now());
        process.earlier = jvm.earlier;
        // If either fails, the JVM has died, which the loop finds out.
        let _ = (&control).write_all(request);
        let _ = kill_process_group(pid, Signal::CONT);

        let mut is_ready = jvm.first_run.is_some();
        self.poller.restart();
        let (code, heap) = loop {
            let replies = vec![PollFd::from_borrowed_fd(control.as_fd(), PollFlags::IN)];
            let tick = self.poller.wait(&mut [&mut process], replies)?;
            match reply(&control) {
                Some((READY, _)) if !is_ready => is_ready = true,
                Some(reply) => break reply,
                None => {}
            }
            if process.group.is_zombie()? {
                is_ready |= reply(&control).is_some();
                let outcome = process.finish(|| files.written())?;
                if !is_ready && let Some(mut output) = files.output.as_ref() {
                    // A JVM that cannot start says so on standard output.
                    output.set_len(0).and_then(|()| output.rewind())?;
                }
                return Ok((is_ready.then(|| warm(outcome)), None));
            }
            if let Some(tick) = tick {
                self.streaks.expire();
                let activity = process.sample(files.written(), self.slots.others_running());
                process.count_idle_time(tick, activity);
            }
        };
        let _ = kill_process_group(pid, Signal::STOP);

        let usage = system::usage_of_process(pid);
        let report = ExitReport {
            ending: Ending::Exit(code),
            cpu: usage.cpu,
            memory: usage.memory,
        };
        let outcome = warm(process.conclude(report, files.written()));
        // Any run may use the whole heap, but the rest of the JVM's growth is compiled code and old
        // classes, which a real start would not have.
        let (first_memory, first_heap) = jvm.first_run.unwrap_or((usage.memory, heap));
        let own_memory = first_memory + heap.saturating_sub(first_heap);
        let overhead = usage.memory.saturating_sub(own_memory);
        let is_fit = outcome.breach.is_none()
            && outcome.memory <= job.quota.memory / 2
            && usage.cpu < MAX_CPU
            && overhead < MAX_OVERHEAD;
        let jvm = is_fit.then_some(Jvm {
            group: process.group,
            stderr: process.stderr,
            control,
            earlier: Usage {
                memory: overhead,
                ..usage
            },
            first_run: Some((first_memory, first_heap)),
        });
        Ok((Some(outcome), jvm))
    }
}

impl Residents {
    fn take(&mut self, identity: Identity) -> Resident {
        if let Some(position) = self.0.iter().position(|it| it.identity == identity) {
            return self.0.remove(position);
        }
        if self.0.len() == MAX_PROGRAMS {
            self.0.remove(0);
        }
        Resident {
            identity,
            jvm: None,
            backoff: 0,
            cold_runs_left: 0,
        }
    }
}

fn warm(outcome: Outcome) -> Outcome {
    Outcome {
        was_warm: true,
        ..outcome
    }
}

fn request(arguments: &[OsString]) -> Vec<u8> {
    let mut bytes = (arguments.len() as u32).to_be_bytes().to_vec();
    for argument in arguments {
        bytes.extend((argument.len() as u32).to_be_bytes());
        bytes.extend(argument.as_bytes());
    }
    bytes
}

/// The exit code and the heap's size in bytes, if they have come.
fn reply(mut control: &UnixStream) -> Option<(i32, u64)> {
    let mut words = [[0; 4]; 2];
    control.read_exact(words.as_flattened_mut()).ok()?;
    let heap_kib = u32::from_be_bytes(words[1]);
    Some((i32::from_be_bytes(words[0]), u64::from(heap_kib) * 1024))
}
