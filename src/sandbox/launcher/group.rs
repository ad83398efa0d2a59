//! A child of the launcher and the process group that it leads. Dropping it ends them all.

use std::io;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::sandbox::{Ending, system};

pub struct Group {
    /// It stays ours, and safe to signal, until we reap it.
    leader: Pid,
    buried: bool,
}

/// The kernel's exact account.
pub struct Account {
    pub ending: Ending,
    pub cpu: Duration,
    pub memory: u64,
}

impl Group {
    pub fn led_by(leader: Pid) -> Self {
        Self {
            leader,
            buried: false,
        }
    }

    pub fn leader(&self) -> Pid {
        self.leader
    }

    pub fn is_buried(&self) -> bool {
        self.buried
    }

    pub fn awaits_burial(&self) -> io::Result<bool> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(!self.buried && retry_on_intr(|| waitid(WaitId::Pid(self.leader), peek))?.is_some())
    }

    pub fn kill(&self) {
        if !self.buried {
            let _ = kill_process_group(self.leader, Signal::KILL);
            // Unconfined, it may have left its own group.
            let _ = kill_process(self.leader, Signal::KILL);
        }
    }

    /// Kills and reaps them all. The ending is the leader's.
    pub fn bury(&mut self) -> io::Result<Account> {
        self.kill();
        self.buried = true;
        let pid = self.leader.as_raw_pid();
        let mut account = wait_for(pid)?;
        while let Ok(orphan) = wait_for(-pid) {
            account.cpu += orphan.cpu;
            account.memory = account.memory.max(orphan.memory);
        }
        Ok(account)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.buried {
            let _ = self.bury();
        }
    }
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
