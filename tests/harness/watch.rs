//! `judge --watch`. Each step waits for what the judge prints, never for a time.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{ECHO, Workspace};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

const WRONG: &str = "#!/bin/sh\necho wrong\n";
/// Fails the first case, which is announced at once, and sleeps through the second.
const STUCK: &str = "#!/bin/sh\nread n\n[ $n = 1 ] || exec sleep 300\n";
/// Only so that a hang ends the test. `STUCK` sleeps for longer.
const HANG_TIMEOUT: Duration = Duration::from_secs(120);

/// A running judge, and what it prints: each line of standard error, and a summary of each report.
struct Watch {
    judge: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(workspace: &Workspace, arguments: &[&str]) -> Self {
        let mut command = workspace.process(arguments);
        command.args(["--watch", "--format=json"]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut judge = command.spawn().unwrap();
        let stdout = BufReader::new(judge.stdout.take().unwrap());
        let stderr = BufReader::new(judge.stderr.take().unwrap());
        let (sender, lines) = mpsc::channel();
        let second_sender = sender.clone();
        std::thread::spawn(move || {
            let reports = serde_json::Deserializer::from_reader(stdout).into_iter();
            for report in reports.map_while(Result::ok) {
                let _ = sender.send(summary_line(&report));
            }
        });
        std::thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                let _ = second_sender.send(line);
            }
        });
        Self { judge, lines }
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        let mut seen = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(HANG_TIMEOUT) {
            if line.contains(text) {
                return;
            }
            seen.push(line);
        }
        panic!("{text:?} never came; there was only {seen:#?}");
    }

    fn interrupt(mut self) -> Option<i32> {
        kill_process(Pid::from_child(&self.judge), Signal::INT).unwrap();
        self.judge.wait().unwrap().code()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.judge.kill().and_then(|()| self.judge.wait());
    }
}

/// Such as `[a.sh AC WA, b.sh AC AC]`.
fn summary_line(report: &Value) -> String {
    let solution = |solution: &Value| {
        let cases = solution["cases"].as_array().unwrap().iter();
        let words = [&solution["name"]].into_iter();
        let words = words.chain(cases.map(|case| &case["verdict"]));
        words
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let solutions = report["problems"][0]["solutions"].as_array().unwrap();
    let solutions: Vec<_> = solutions.iter().map(solution).collect();
    format!("[{}]", solutions.join(", "))
}

fn watch_echo() -> (Workspace, Watch) {
    let workspace = Workspace::with_own_cache();
    workspace.file("solutions/a.sh", ECHO).case("1", "1", "1");
    let watch = Watch::start(&workspace, &[]);
    watch.wait_for("[a.sh AC]");
    (workspace, watch)
}

fn watch_stuck() -> (Workspace, Watch) {
    let workspace = Workspace::with_own_cache();
    workspace.case("1", "1", "1").case("2", "2", "2");
    let watch = Watch::start(
        workspace.file("solutions/a.sh", STUCK),
        &["--time-limit=300s"],
    );
    watch.wait_for("WA on 1");
    (workspace, watch)
}

#[test]
#[ignore = "slow"]
fn a_saved_solution_or_case_is_judged() {
    let (workspace, watch) = watch_echo();
    workspace.file("solutions/a.sh", WRONG);
    watch.wait_for("[a.sh WA]");
    workspace.file("cases/1.out", "wrong");
    watch.wait_for("[a.sh AC]");
}

#[test]
#[ignore = "slow"]
fn a_save_by_rename_is_seen_every_time() {
    let (workspace, watch) = watch_echo();
    for (text, report) in [(WRONG, "[a.sh WA]"), (ECHO, "[a.sh AC]")].repeat(2) {
        let draft = "solutions/.a.sh.tmp";
        workspace.file(draft, text);
        fs::rename(workspace.path(draft), workspace.path("solutions/a.sh")).unwrap();
        watch.wait_for(report);
    }
}

#[test]
#[ignore = "slow"]
fn new_and_deleted_files_come_and_go() {
    let (workspace, watch) = watch_echo();
    workspace.file("solutions/b.sh", WRONG);
    watch.wait_for("[a.sh AC, b.sh WA]");
    workspace.case("new/group/2", "2", "2");
    watch.wait_for("[a.sh AC AC, b.sh WA WA]");
    workspace.file("cases/new/group/2.out", "wrong");
    watch.wait_for("[a.sh AC WA, b.sh WA AC]");
    fs::remove_file(workspace.path("solutions/a.sh")).unwrap();
    watch.wait_for("[b.sh WA AC]");
    fs::remove_dir_all(workspace.path("cases/new")).unwrap();
    watch.wait_for("[b.sh WA]");
}

#[test]
#[ignore = "slow"]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let (workspace, watch) = watch_echo();
    fs::remove_dir_all(workspace.path("cases")).unwrap();
    watch.wait_for("error");
    workspace.case("1", "1", "2");
    watch.wait_for("[a.sh WA]");
    workspace.file("cases/1.out", "1");
    watch.wait_for("[a.sh AC]");
}

#[test]
#[ignore = "slow"]
fn a_half_written_problem_toml_only_waits_for_the_rest() {
    let (workspace, watch) = watch_echo();
    workspace.case("1", "a", "A");
    watch.wait_for("[a.sh WA]");
    workspace.file("cases/problem.toml", "[compare]\nignore_case = tr");
    watch.wait_for("problem.toml");
    workspace.file("cases/problem.toml", "[compare]\nignore_case = true\n");
    watch.wait_for("[a.sh AC]");
}

#[test]
#[ignore = "slow"]
#[needs("gcc")]
fn a_header_outside_the_solutions_is_watched() {
    let workspace = Workspace::with_own_cache();
    let source = "#include <stdio.h>\n#include \"../kit/n.h\"\nint main(void) { puts(N); }\n";
    workspace.file("solutions/a.c", source).case("1", "", "1");
    let watch = Watch::start(workspace.file("kit/n.h", "#define N \"1\"\n"), &[]);
    watch.wait_for("[a.c AC]");
    workspace.file("kit/n.h", "#define N \"");
    watch.wait_for("[a.c]");
    workspace.file("kit/n.h", "#define N \"2\"\n");
    watch.wait_for("[a.c WA]");
}

#[test]
#[ignore = "slow"]
fn loose_files_and_their_cases_are_watched() {
    let workspace = Workspace::with_own_cache();
    workspace
        .file("round/a.sh", ECHO)
        .file("round/test/1.in", "1")
        .file("round/test/1.out", "1");
    let watch = Watch::start(&workspace, &["round/a.sh"]);
    watch.wait_for("a.sh AC]");
    workspace.file("round/a.sh", WRONG);
    watch.wait_for("a.sh WA]");
    workspace.file("round/test/1.out", "wrong");
    watch.wait_for("a.sh AC]");
}

#[test]
#[ignore = "slow"]
fn a_loose_file_may_get_its_first_case_later() {
    let workspace = Workspace::with_own_cache();
    fs::create_dir(workspace.path("test")).unwrap();
    let watch = Watch::start(workspace.file("a.sh", ECHO), &["a.sh"]);
    watch.wait_for("Watching");
    workspace.file("test/1.in", "1").file("test/1.out", "1");
    watch.wait_for("[a.sh AC]");
}

#[test]
#[ignore = "slow"]
fn a_save_cancels_the_run_under_way() {
    let (workspace, watch) = watch_stuck();
    workspace.file("solutions/a.sh", ECHO);
    watch.wait_for("[a.sh AC AC]");
}

#[test]
#[ignore = "slow"]
fn ctrl_c_exits_with_130_while_waiting_and_while_judging() {
    for (_workspace, watch) in [watch_echo(), watch_stuck()] {
        assert_eq!(watch.interrupt(), Some(130));
    }
}

#[cfg(target_os = "linux")]
mod on_a_terminal {
    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
    use rustix::termios::{Winsize, tcsetwinsize};

    use super::*;

    /// `judge --watch` at 80 by 24. What it prints comes a screen at a time.
    fn start(workspace: &Workspace) -> Watch {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let display = fs::File::from(openpt(flags).unwrap());
        unlockpt(&display).unwrap();
        let size = Winsize {
            ws_row: 24,
            ws_col: 80,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&display, size).unwrap();
        let terminal = || ioctl_tiocgptpeer(&display, flags).unwrap();
        let mut command = workspace.process(&["--watch", "--time-limit=20s"]);
        command.env("NO_COLOR", "1");
        let judge = command.stdout(terminal()).stderr(terminal()).spawn();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut text = String::new();
            for line in BufReader::new(display).lines().map_while(Result::ok) {
                text.extend([&line, "\n"]);
                if line.starts_with("Watching") {
                    if let Some((_, screen)) = text.rsplit_once("\x1b[2J") {
                        let _ = sender.send(screen.to_owned());
                    }
                    text.clear();
                }
            }
        });
        let judge = judge.unwrap();
        Watch { judge, lines }
    }

    /// The next screen that has `text`. It must fit, with a blank line and the cursor below it.
    #[track_caller]
    fn screen_with(watch: &Watch, text: &str) -> String {
        let mut screens = std::iter::from_fn(|| watch.lines.recv_timeout(HANG_TIMEOUT).ok());
        let screen = screens.find(|screen| screen.contains(text)).expect(text);
        let rows = |line: &str| line.chars().count().div_ceil(80).max(1);
        assert!(screen.lines().map(rows).sum::<usize>() <= 22, "{screen}");
        screen
    }

    #[test]
    #[ignore = "slow"]
    #[needs("gcc")]
    fn the_screen_fits_and_starts_with_the_last_save() {
        let workspace = Workspace::with_own_cache();
        let long_error = format!("#error {}\n", "long ".repeat(30));
        workspace
            .case("a/1", "1", "1")
            .case("b/1", "1", "1")
            .file("solutions/a/a.c", long_error.repeat(5))
            .file("solutions/b/b.sh", WRONG);
        let watch = start(&workspace);
        let screen = screen_with(&watch, "2 failed");
        assert!(screen.starts_with("FAIL  a/a.c: CE"), "{screen}");

        workspace.file("solutions/b/b.sh", "#!/bin/sh\necho still\n");
        let screen = screen_with(&watch, "actual  still");
        assert!(screen.starts_with("FAIL  b/b.sh: WA"), "{screen}");

        workspace.file("solutions/b/b.sh", ECHO);
        let screen = screen_with(&watch, "newly passing: b/b.sh");
        assert!(screen.contains("\n\nb (1 case"), "{screen}");

        workspace.file("cases/b/problem.toml", "time_limit = ");
        let screen = screen_with(&watch, "1 not judged");
        assert!(screen.starts_with("FAIL  b: problem.toml"), "{screen}");
    }

    #[test]
    #[ignore = "slow"]
    fn an_unchanged_failure_is_not_run_again_and_warnings_stay() {
        let workspace = Workspace::with_own_cache();
        workspace
            .case("1", "1000000001", "1000000000")
            .file("cases/problem.toml", "[compare]\nfloat_tolerance = 1e-6")
            .file("solutions/a.sh", "#!/bin/sh\necho run $$ >&2\n");
        let watch = start(&workspace);
        let process = |screen: &str| {
            let line = screen.lines().find(|line| line.contains("stderr  run "));
            line.expect(screen).to_owned()
        };
        let first = process(&screen_with(&watch, "1 failed"));
        workspace.file("solutions/b.sh", ECHO);
        screen_with(&watch, "warning: ");
        fs::remove_file(workspace.path("solutions/b.sh")).unwrap();
        assert_eq!(process(&screen_with(&watch, "gone: ")), first);
    }
}
