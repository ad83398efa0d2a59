//! Starting processes, and seeing through `/proc` what became of them.

use std::fs;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

/// Only so that a hang ends the test.
const HANG_TIMEOUT: Duration = Duration::from_secs(1800);

/// A process in a group of its own, as a shell starts one. It does not outlive its test.
pub struct Running {
    child: Child,
    streams: [fs::File; 2],
    started: Instant,
}

impl Running {
    pub fn start(command: Command) -> Self {
        Self::start_with(command, |_| ())
    }

    /// `redirect` may send the streams elsewhere.
    pub fn start_with(mut command: Command, redirect: impl FnOnce(&mut Command)) -> Self {
        let streams = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(streams[0].try_clone().unwrap())
            .stderr(streams[1].try_clone().unwrap());
        redirect(&mut command);
        Self {
            child: command.spawn().unwrap(),
            streams,
            started: Instant::now(),
        }
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Signals the whole process group, as a terminal does.
    pub fn signal(&self, signal: Signal) {
        kill_process_group(self.pid(), signal).unwrap();
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    /// This process and its descendants, zombies included.
    pub fn process_tree(&self) -> Vec<Pid> {
        let parent_of = |pid| status_field(pid, "PPid").and_then(|id| Pid::from_raw(id as i32));
        let all: Vec<_> = processes().map(|pid| (pid, parent_of(pid))).collect();
        let (mut process_tree, mut next) = (vec![self.pid()], 0);
        while let Some(&member) = process_tree.get(next) {
            let children = all.iter().filter(|(_, parent)| *parent == Some(member));
            process_tree.extend(children.map(|(pid, _)| pid));
            next += 1;
        }
        process_tree
    }

    /// Waits for the process to end, and calls `inspect` meanwhile.
    pub fn watch(mut self, mut inspect: impl FnMut(&Self)) -> Output {
        let status = loop {
            if let Some(status) = self.status() {
                break status;
            }
            assert!(self.started.elapsed() < HANG_TIMEOUT, "it never ended");
            inspect(&self);
            std::thread::sleep(Duration::from_millis(10));
        };
        let [stdout, stderr] = self.streams.each_ref().map(|mut file| {
            let mut bytes = Vec::new();
            file.rewind().unwrap();
            file.read_to_end(&mut bytes).unwrap();
            bytes
        });
        Output {
            status,
            stdout,
            stderr,
        }
    }

    pub fn finish(self) -> Output {
        self.watch(|_| ())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn finish(command: Command) -> Output {
    Running::start(command).finish()
}

/// `command`, started by `wrapper`, whose last arguments it becomes.
pub fn wrapped_in(wrapper: &[&str], command: &Command) -> Command {
    let mut wrapped = Command::new(wrapper[0]);
    wrapped
        .args(&wrapper[1..])
        .arg(command.get_program())
        .args(command.get_args())
        .current_dir(command.get_current_dir().unwrap());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => wrapped.env(name, value),
            None => wrapped.env_remove(name),
        };
    }
    wrapped
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    // Shorter than a probe's own time bound, so that a probe that ends by itself is no pass.
    let deadline = Instant::now() + Duration::from_secs(100);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The number after `name` in a process's `status` file.
pub fn status_field(pid: Pid, name: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let mut lines = status.lines();
    let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
}

pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// The live processes whose current folder is within `folder`, even if it has been removed.
pub fn working_in(folder: &Path) -> Vec<Pid> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let is_inside = |pid: &Pid| {
        fs::read_link(format!("/proc/{pid}/cwd")).is_ok_and(|place| place.starts_with(&folder))
    };
    processes().filter(is_inside).collect()
}

fn processes() -> impl Iterator<Item = Pid> {
    let folders = entries("/proc").into_iter();
    folders.filter_map(|path| Pid::from_raw(path.file_name()?.to_str()?.parse().ok()?))
}
