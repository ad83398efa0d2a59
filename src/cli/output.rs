//! Writing results, and the exit code that they call for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Exit;
use crate::model::{AtPath, Error, Report, Result, SelectedProblem, Verdict};
use crate::report::{self, ReportFormat, RerunCommand};

const STDOUT: &str = "standard output";

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputFlags {
    /// How to show the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: ReportFormat,
    /// Write them to FILE, and show the human report here
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputFlags {
    pub fn deliver(&self, report: &Report, rerun: &RerunCommand) -> Result<Exit> {
        let shown = if self.output.is_some() {
            ReportFormat::Human
        } else {
            self.format
        };
        print(|out| report::write(shown, report, rerun, out))?;
        if let Some(path) = &self.output {
            save(path, |out| report::write(self.format, report, rerun, out))?;
        }
        exit_for(report)
    }
}

/// Writes to standard output, with styles only where they are wanted.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut text = Vec::new();
    write(&mut text).at_path(STDOUT)?;
    send(&text, anstream::stdout().lock())
}

/// A reader that has gone, as under `judge | head -1`, is no error.
pub fn send(bytes: &[u8], mut stdout: impl Write) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.at_path(STDOUT),
    }
}

/// Writes a file without styles. It is touched only once all of its text is ready.
pub fn save(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut text = anstream::StripStream::new(Vec::new());
    write(&mut text)
        .and_then(|()| std::fs::write(path, text.into_inner()))
        .at_path(path)
}

/// Refuses, before any work is done, a report that could not be saved or would replace a source.
pub fn check_destination(path: &Path, problems: &[SelectedProblem]) -> Result<()> {
    if path.is_dir()
        || path
            .parent()
            .is_some_and(|folder| folder != "" && !folder.is_dir())
    {
        return Err(Error::at(
            path,
            "the report cannot be saved here",
            "name a file in a folder that exists",
        ));
    }
    let Ok(real) = path.canonicalize() else {
        return Ok(());
    };
    let has_extension = |kinds: &[&str]| {
        real.extension()
            .is_some_and(|own| kinds.iter().any(|kind| own == *kind))
    };
    let may_be_a_report = has_extension(&["json", "xml", "html", "md", "snap"])
        && !["problem.xml", "hash.json", "statement.md"]
            .iter()
            .any(|name| real.ends_with(name));
    let is_users_own = |selected: &SelectedProblem| {
        let problem = &selected.problem;
        let solutions = problem.solutions.iter().chain(selected.solutions());
        let mut places = solutions
            .map(|solution| &solution.source.path)
            .chain(&problem.hidden_paths);
        problem.languages.is_source(&real)
            || places.any(|place| {
                place
                    .canonicalize()
                    .is_ok_and(|place| real.starts_with(place))
            })
    };
    if has_extension(&["toml"]) || (!may_be_a_report && problems.iter().any(is_users_own)) {
        return Err(Error::at(
            path,
            "the report would overwrite one of your own files",
            "choose another name",
        ));
    }
    Ok(())
}

fn exit_for(report: &Report) -> Result<Exit> {
    let mut verdicts = report.solutions().flat_map(|solution| {
        solution
            .cases
            .iter()
            .map(|case| case.verdict)
            .chain([solution.verdict])
    });
    if verdicts.any(|verdict| verdict == Verdict::JudgeError) {
        return Ok(Exit::Trouble);
    }
    // A shard may be given nothing that it can run; the merged report has the last word.
    if report.shard.is_none()
        && report
            .solutions()
            .all(|solution| solution.verdict == Verdict::Skipped)
    {
        let first = report.solutions().next();
        let cause = "nothing was judged: every solution was skipped";
        let fix = first
            .and_then(|solution| solution.message.clone())
            .unwrap_or_else(|| "run `judge doctor`".to_owned());
        return Err(Error::at(
            first.map_or(".", |solution| &solution.target),
            cause,
            fix,
        ));
    }
    Ok(if report.solutions().any(|solution| solution.fails_run) {
        Exit::Failure
    } else {
        Exit::Success
    })
}
