//! One running program, with all its descendants: measured, held to its quota, ended and reaped.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::Activity;
use super::stderr::Stderr;
use crate::sandbox::job::MAX_TASKS;
use crate::sandbox::{Breach, Ending, Job, Outcome, Quota, folder, system};

/// Programs that share a machine slow each other down. In company, a program may go on this far
/// past its CPU time; if it ends by then, it has earned a run alone.
const CROWDED_GRACE: f64 = 1.5;

pub struct Process {
    /// Also its process group. It stays ours, and safe to signal, until we reap it.
    pub pid: Pid,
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
    reaped: bool,
}

impl Process {
    pub fn new(pid: Pid, job: &Job, stderr: Stderr, started: Instant) -> Self {
        Self {
            pid,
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
            reaped: false,
        }
    }

    /// Measures the program, and ends it if it is over its quota.
    pub fn sample(&mut self, written: u64, others_run: bool) -> Activity {
        if self.reaped {
            return Activity::Asleep;
        }
        let usage = system::usage(self.pid, self.quota.memory);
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
        self.kill();
    }

    pub fn kill(&self) {
        if !self.reaped {
            let _ = kill_process_group(self.pid, Signal::KILL);
            // Unconfined, it may have left its own group.
            let _ = kill_process(self.pid, Signal::KILL);
        }
    }

    /// The outcome, once, when the program has ended. Whatever it left running is ended with it.
    pub fn reap(&mut self, written: impl Fn() -> u64) -> io::Result<Option<Outcome>> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if self.reaped || retry_on_intr(|| waitid(WaitId::Pid(self.pid), peek))?.is_none() {
            return Ok(None);
        }
        let wall = self.started.elapsed();
        let ending = self.bury()?;
        let breach = self.gravest([
            (
                Breach::Output,
                written() > self.quota.output || ending == Ending::Signal(libc::SIGXFSZ),
            ),
            (Breach::Cpu, self.cpu > self.quota.cpu),
        ]);
        Ok(Some(Outcome {
            ending,
            breach,
            cpu: self.cpu,
            wall,
            memory: self.memory,
            stderr: self.stderr.finish(),
            refused_memory: self.refused_memory,
            near_miss: breach == Some(Breach::Cpu) && self.crowded && self.stopped_for.is_none(),
        }))
    }

    /// Kills and reaps the whole group, and takes the kernel's exact account of it.
    fn bury(&mut self) -> io::Result<Ending> {
        self.kill();
        self.reaped = true;
        let pid = self.pid.as_raw_pid();
        let leader = wait_for(pid)?;
        let ending = leader.ending;
        let orphans = std::iter::from_fn(|| wait_for(-pid).ok());
        let mut cpu = Duration::ZERO;
        for account in [leader].into_iter().chain(orphans) {
            cpu += account.cpu;
            self.memory = self.memory.max(account.memory);
        }
        self.cpu = self.cpu.max(cpu);
        Ok(ending)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.bury();
        }
    }
}

struct Account {
    ending: Ending,
    cpu: Duration,
    memory: u64,
}

fn wait_for(pid: i32) -> io::Result<Account> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live, writable locals.
    while unsafe { libc::wait4(pid, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Account {
        ending: if libc::WIFSIGNALED(status) {
            Ending::Signal(libc::WTERMSIG(status))
        } else {
            Ending::Exit(libc::WEXITSTATUS(status))
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * system::MAXRSS_UNIT,
    })
}
