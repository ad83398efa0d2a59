//! Standard output and standard error: pipes that close, and a terminal to be left as it was.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::tcgetattr;

use crate::support::ECHO;
use crate::tracked::{Running, TrackedWorkspace, stderr, wait_until};

/// A pipe whose reader has gone, as `head -1` has once it has its line.
fn reader_that_has_gone() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_reader_that_has_gone_ends_the_judge_quietly() {
    let workspace = TrackedWorkspace::of("a.sh", ECHO);
    workspace.set_input("ok");
    for arguments in [&["--sandbox=off"][..], &["list"], &["--help"]] {
        let judge = Running::start_with(workspace.command(arguments), |command| {
            command.stdout(reader_that_has_gone());
        });
        let output = judge.finish();
        let said = stderr(&output);
        let is_quiet = said.lines().all(|line| line.starts_with("compiling"));
        assert!(output.status.success() && is_quiet, "{output:?}");
    }
    workspace.assert_nothing_is_left();
}

#[test]
fn the_exit_code_is_right_with_both_streams_closed() {
    let workspace = TrackedWorkspace::of("a.sh", ECHO);
    workspace.set_input("wrong");
    for (arguments, code) in [(&[][..], 1), (&["no-such-problem"], 2)] {
        let judge = Running::start_with(workspace.command(arguments), |command| {
            command.stdout(reader_that_has_gone());
            command.stderr(reader_that_has_gone());
        });
        assert_eq!(judge.finish().status.code(), Some(code));
    }
}

/// The side that a terminal emulator holds, and the side that programs are given.
fn terminal() -> (File, OwnedFd) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = pty::openpt(flags).unwrap();
    pty::grantpt(&screen).unwrap();
    pty::unlockpt(&screen).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let device = rustix::fs::open(name, flags, Mode::empty()).unwrap();
    rustix::io::ioctl_fionbio(&screen, true).unwrap();
    (screen.into(), device)
}

#[test]
#[ignore = "slow"]
fn an_interrupted_judge_leaves_the_terminal_as_it_was() {
    const BAR: &str = "] 0/1";
    const ERASE_LINE: &str = "\x1B[2K";
    const HIDE_CURSOR: &str = "\x1B[?25l";
    const SHOW_CURSOR: &str = "\x1B[?25h";

    let workspace = TrackedWorkspace::probe_with_own_cache();
    for signal in [Signal::INT, Signal::TERM] {
        let (mut screen, device) = terminal();
        let modes = || format!("{:?}", tcgetattr(&device).unwrap());
        let (before, mut bytes) = (modes(), Vec::new());
        let mut shown = || {
            let _ = screen.read_to_end(&mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let judge = Running::start_with(
            workspace.set_input("sleep 100000").command(&[]),
            |command| {
                let stream = || device.try_clone().unwrap();
                command.stdin(stream()).stdout(stream()).stderr(stream());
                command.env("TERM", "xterm");
            },
        );
        wait_until("the bar shows", || {
            shown().contains(BAR) && workspace.solution_is_running()
        });
        judge.signal(signal);
        assert_eq!(judge.watch(|_| drop(shown())).status.code(), Some(130));

        wait_until("the bar is erased", || {
            let text = shown();
            text.rfind(ERASE_LINE) > text.rfind(BAR)
        });
        let text = shown();
        assert!(text.rfind(SHOW_CURSOR) >= text.rfind(HIDE_CURSOR));
        assert_eq!(modes(), before);
    }
}
