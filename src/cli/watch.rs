//! `judge --watch`: judge, wait for a save, judge again. Reuse of results does the rest.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::event::{EventKind, ModifyKind};
use notify::{RecursiveMode, Watcher};

use super::output::{print, send};
use super::run::{Args, rerun_command};
use super::{Context, Exit, report_error};
use crate::engine::baseline;
use crate::model::{Error, Report, Result, SelectedProblem};
use crate::{discover, report};

/// An editor's save is several events; they are over when this long has passed without one.
const DEBOUNCE: Duration = Duration::from_millis(60);

pub fn run(args: &Args, context: &Context) -> Result<Exit> {
    let (sender, changes) = mpsc::channel();
    let stop = context.stopper();
    let written_by_judge = [
        args.output
            .output
            .as_ref()
            .map(|path| context.folder.join(path)),
        Some(context.cache.root().to_owned()),
    ];
    let here = context.folder.clone();
    let on_event = move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &Path| {
            written_by_judge
                .iter()
                .flatten()
                .any(|own| path.starts_with(own))
                || is_standard_stream(path)
        };
        let matters = |path: &PathBuf| {
            !is_leftover(path.strip_prefix(&here).unwrap_or(path)) && !is_ours(path)
        };
        if event.is_ok_and(|event| {
            event.need_rescan() || (is_change(event.kind) && event.paths.iter().any(matters))
        }) {
            let _ = sender.send(());
            stop();
        }
    };
    let mut folders = Folders {
        watcher: notify::recommended_watcher(on_event).map_err(|error| {
            Error::new(
                format!("cannot watch files: {error}"),
                "close other programs that watch files",
            )
        })?,
        known: BTreeMap::new(),
    };
    context.listen_for_signals();
    let mut previous = None;
    loop {
        folders.renew(&context.folder);
        let judged = args.judge(context, |engine, problems| {
            problems
                .iter()
                .for_each(|problem| folders.add_problem(problem));
            engine
                .builder
                .files_read()
                .iter()
                .for_each(|file| folders.add(file));
        });
        context.interrupt.check()?;
        let warnings = context.take_warnings();
        let shown = judged
            .and_then(|(report, baseline)| show(args, report, baseline, &warnings, &mut previous));
        match shown {
            Err(Error::Interrupted) => note("A file changed; starting again."),
            // A half-written problem.toml is only a reason to wait for the next save.
            Err(error) => {
                report_error(&error);
                if let Error::Fault(fault) = error {
                    fault
                        .path
                        .iter()
                        .for_each(|path| folders.add(&context.folder.join(path)));
                }
                note(WAITING);
            }
            Ok(()) => note(WAITING),
        }
        wait_for_change(&changes, context)?;
    }
}

/// On a terminal, shows one screen that starts with what has changed since the `previous` report.
fn show(
    args: &Args,
    mut report: Report,
    given_baseline: Option<Report>,
    warnings: &[String],
    previous: &mut Option<Report>,
) -> Result<()> {
    let size = rustix::termios::tcgetwinsize(std::io::stdout()).ok();
    let Some(size) = size.filter(|_| args.is_plain() && !report.problems.is_empty()) else {
        return args.deliver(report, given_baseline).map(drop);
    };
    report.changes = previous
        .as_ref()
        .map(|before| baseline::changes(before, &report));
    // Some terminals give no size. The note below takes three lines.
    let given_or = |given: u16, usual| usize::from(if given == 0 { usual } else { given });
    let screen = report::Screen {
        rows: given_or(size.ws_row, 24).saturating_sub(3),
        columns: given_or(size.ws_col, 80),
        previous: previous.as_ref(),
        warnings,
    };
    send(CLEAR_SCREEN, std::io::stdout())?;
    print(|out| report::write_screen(&report, &rerun_command(), &screen, out))?;
    *previous = Some(report);
    Ok(())
}

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";
const WAITING: &str = "Watching for changes. Ctrl-C stops.";

fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}\n");
}

fn wait_for_change(changes: &Receiver<()>, context: &Context) -> Result<()> {
    while changes.recv_timeout(DEBOUNCE).is_err() {
        context.interrupt.check()?;
    }
    while changes.recv_timeout(DEBOUNCE).is_ok() {
        context.interrupt.check()?;
    }
    Ok(())
}

/// We watch folders and not files, because editors save by renaming.
struct Folders {
    watcher: notify::RecommendedWatcher,
    /// The folders watched in this round, each with whether its subfolders are too.
    known: BTreeMap<PathBuf, bool>,
}

impl Folders {
    /// Watches everything again: a watch ends when its folder is removed, even if one of the same
    /// name takes its place.
    fn renew(&mut self, here: &Path) {
        self.known.clear();
        let root = discover::find_workspace(here).unwrap_or_else(|| here.to_owned());
        self.watch(&root, false);
        for name in ["solutions", "cases"] {
            self.watch(&root.join(name), true);
        }
    }

    fn add_problem(&mut self, selected: &SelectedProblem) {
        let problem = &selected.problem;
        let tools = &problem.tools;
        let tools = tools
            .judges()
            .chain(&tools.validators)
            .map(|tool| &tool.source);
        for source in selected
            .solutions()
            .iter()
            .map(|solution| &solution.source)
            .chain(tools)
        {
            [&source.path]
                .into_iter()
                .chain(&source.library)
                .for_each(|path| self.add(path));
        }
        problem.hidden_paths.iter().for_each(|path| self.add(path));
    }

    fn add(&mut self, path: &Path) {
        match path.parent() {
            Some(folder) if !path.is_dir() => self.watch(folder, false),
            _ => self.watch(path, true),
        }
    }

    fn watch(&mut self, folder: &Path, recursive: bool) {
        let is_covered = folder.ancestors().any(|ancestor| {
            let reaches = |&is_recursive: &bool| is_recursive || (ancestor == folder && !recursive);
            self.known.get(ancestor).is_some_and(reaches)
        });
        let mode = if recursive {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        };
        if !is_covered && self.watcher.watch(folder, mode).is_ok() {
            self.known.insert(folder.to_owned(), recursive);
        }
    }
}

fn is_change(kind: EventKind) -> bool {
    !matches!(
        kind,
        EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_))
    )
}

/// Swap files, backups, the file with which Vim tests a folder, and what other tools build.
fn is_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_tools_own = |part: &std::ffi::OsStr| {
        [".git", "target", "__pycache__"]
            .iter()
            .any(|own| part == *own)
    };
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name == "4913"
        || path.iter().any(is_tools_own)
}

/// Whether our own output was redirected to this file.
fn is_standard_stream(path: &Path) -> bool {
    let identity = |file: rustix::fs::Stat| (file.st_dev, file.st_ino);
    let streams = [
        rustix::fs::fstat(std::io::stdout()),
        rustix::fs::fstat(std::io::stderr()),
    ];
    rustix::fs::stat(path).is_ok_and(|file| {
        streams
            .into_iter()
            .flatten()
            .any(|stream| identity(stream) == identity(file))
    })
}
