//! Measuring live processes through `/proc`.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal, WaitOptions};

use crate::sandbox::launcher::{Activity, Usage};

/// The total usage of a process group. Counting shared pages only once is slow, so it is done only
/// when the plain sum is over `memory_limit`.
pub fn usage(group: Pid, memory_limit: u64) -> Usage {
    let is_member = |pid: &i32| Pid::from_raw(*pid).and_then(group_of) == Some(group);
    let others = pids_in("/proc")
        .filter(is_member)
        .filter(|&pid| pid != group.as_raw_pid());
    let members: Vec<_> = [group.as_raw_pid()].into_iter().chain(others).collect();

    let mut usage = Usage::default();
    let mut largest = 0;
    for &pid in &members {
        let Some(stat) = Stat::read(&format!("/proc/{pid}")) else {
            continue;
        };
        usage.cpu += stat.cpu;
        usage.memory += stat.memory;
        usage.tasks += stat.threads;
        usage.activity = usage.activity.max(stat.activity);
        largest = largest.max(stat.memory);
        if stat.threads > 1 && usage.activity != Activity::Runnable {
            let threads = pids_in(&format!("/proc/{pid}/task"));
            let stats =
                threads.filter_map(|thread| Stat::read(&format!("/proc/{pid}/task/{thread}")));
            usage.activity = stats.fold(usage.activity, |most, stat| most.max(stat.activity));
        }
    }
    if usage.memory > memory_limit && members.len() > 1 {
        usage.memory = largest.max(members.into_iter().filter_map(proportional_memory).sum());
    }
    usage
}

/// The CPU time and memory of one process, which are much quicker to read than its group's.
pub fn usage_of_process(pid: Pid) -> Usage {
    let stat = Stat::read(&format!("/proc/{}", pid.as_raw_pid()));
    stat.map_or_else(Usage::default, |stat| Usage {
        cpu: stat.cpu,
        memory: stat.memory,
        ..Usage::default()
    })
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    // SAFETY: takes only an integer. rustix's wrapper cannot return group zero, which kernel
    // threads have.
    Pid::from_raw(unsafe { libc::getpgid(pid.as_raw_pid()) }.max(0))
}

/// Kills and reaps every child of the launcher, which as a subreaper inherits all orphans.
pub fn kill_children() {
    let launcher = process::getpid().as_raw_pid();
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_some() {
            continue;
        }
        let is_child = |pid: &i32| {
            Stat::read(&format!("/proc/{pid}")).is_some_and(|stat| stat.parent == launcher)
        };
        let children = pids_in("/proc").filter(is_child).filter_map(Pid::from_raw);
        if children
            .filter(|&child| process::kill_process(child, Signal::KILL).is_ok())
            .count()
            == 0
        {
            return;
        }
        let _ = process::wait(WaitOptions::empty());
    }
}

fn pids_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn proportional_memory(pid: i32) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let line = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

struct Stat {
    activity: Activity,
    parent: i32,
    /// Includes the CPU time of the children that the process has reaped.
    cpu: Duration,
    threads: u32,
    memory: u64,
}

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let line = fs::read(format!("{folder}/stat")).ok()?;
        // The second field is a name of the program's choosing, in brackets.
        let after_name = &line[memchr::memrchr(b')', &line)? + 1..];
        let fields: Vec<_> = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Self {
            activity: match *fields.first()? {
                "R" => Activity::Runnable,
                "D" => Activity::Blocked,
                _ => Activity::Asleep,
            },
            parent: field(4)? as i32,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: field(20)? as u32,
            memory: field(24)? * page_size() as u64,
        })
    }
}
