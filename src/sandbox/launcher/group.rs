//! A child of the launcher, and the process group that it leads. Dropping it kills the whole group.

use std::io;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::sandbox::{Ending, system};

pub struct Group {
    /// The pid cannot be reused, and so is safe to signal, until we reap it.
    leader: Pid,
    reaped: bool,
}

/// How a group ended, and its exact resource usage according to `wait4`.
pub struct ExitReport {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: u64,
}

impl Group {
    pub fn led_by(leader: Pid) -> Self {
        Self {
            leader,
            reaped: false,
        }
    }

    pub fn leader(&self) -> Pid {
        self.leader
    }

    pub fn is_reaped(&self) -> bool {
        self.reaped
    }

    /// Whether the leader has exited, and is not yet reaped.
    pub fn is_zombie(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(!self.reaped && retry_on_intr(|| waitid(WaitId::Pid(self.leader), peek))?.is_some())
    }

    pub fn kill(&self) {
        if !self.reaped {
            let _ = kill_process_group(self.leader, Signal::KILL);
            // An unconfined leader may have left its own group.
            let _ = kill_process(self.leader, Signal::KILL);
        }
    }

    /// Kills and reaps every process in the group. The report's `ending` is the leader's.
    pub fn reap(&mut self) -> io::Result<ExitReport> {
        self.kill();
        self.reaped = true;
        let pid = self.leader.as_raw_pid();
        let mut report = wait_for(pid)?;
        while let Ok(orphan) = wait_for(-pid) {
            report.cpu += orphan.cpu;
            report.memory = report.memory.max(orphan.memory);
        }
        Ok(report)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.reap();
        }
    }
}

fn wait_for(pid: i32) -> io::Result<ExitReport> {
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
    Ok(ExitReport {
        ending: if libc::WIFSIGNALED(status) {
            Ending::Signal(libc::WTERMSIG(status))
        } else {
            Ending::Exit(libc::WEXITSTATUS(status))
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * system::MAXRSS_UNIT,
    })
}
