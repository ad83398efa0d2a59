//! Writing results, and the exit code that they call for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Exit, saved_report};
use crate::compile::{is_binary, shebang};
use crate::engine::baseline;
use crate::model::{AtPath, Error, Errors, Languages, Report, Result, SelectedProblem, Verdict};
use crate::report::{self, ReportFormat, RerunCommand};

const STDOUT: &str = "standard output";
/// The stems of files that people write themselves.
const PROJECT_FILES: &str =
    "readme license licence changelog contributing editorial makefile .gitignore";

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputFlags {
    /// How to show the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: ReportFormat,
    /// Write them to FILE, and show the human report here
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Show what changed since this JSON report, and fail only if something newly fails
    #[arg(long, value_name = "REPORT")]
    pub baseline: Option<PathBuf>,
}

impl OutputFlags {
    /// That of standard output.
    pub fn shown_format(&self) -> ReportFormat {
        self.output
            .as_ref()
            .map_or(self.format, |_| ReportFormat::Human)
    }

    pub fn read_baseline(&self) -> Result<Option<Report>> {
        self.baseline.as_deref().map(saved_report::read).transpose()
    }

    pub fn deliver(
        &self,
        mut report: Report,
        baseline: Option<Report>,
        rerun: &RerunCommand,
    ) -> Result<Exit> {
        report.changes = baseline.map(|baseline| baseline::changes(&baseline, &report));
        let report = &report;
        if report.problems.is_empty() && report.shard.is_none() {
            fail_with(&report.errors)?;
        }
        print(|out| report::write(self.shown_format(), report, rerun, out))?;
        if let Some(path) = &self.output {
            save(path, |out| report::write(self.format, report, rerun, out))?;
        }
        fail_with(&report.errors)?;
        exit_for(report)
    }
}

/// Prints all errors but the last, and returns that for the caller to print. A bad flag fails every
/// problem in the same way, and is shown once.
pub fn fail_with(errors: &Errors) -> Result<()> {
    let mut errors: Vec<_> = errors.0.iter().map(|error| error.error()).collect();
    errors.dedup();
    let last = errors.pop();
    for error in &errors {
        super::report_error(error);
    }
    last.map_or(Ok(()), Err)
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
    // A device or a pipe, such as `/dev/stdout`, holds nothing that could be lost.
    if path.is_file()
        && path
            .canonicalize()
            .is_ok_and(|real| is_users_own(&real, problems))
    {
        return Err(Error::at(
            path,
            "the report would overwrite one of your own files",
            "choose another name",
        ));
    }
    Ok(())
}

/// `file` is a real path. It may belong to a problem or a solution that was not selected.
fn is_users_own(file: &Path, problems: &[SelectedProblem]) -> bool {
    let has_extension = |kinds: &[&str]| {
        file.extension()
            .is_some_and(|own| kinds.iter().any(|kind| own == *kind))
    };
    let is_program = shebang(file).is_some()
        || is_binary(file)
        || Languages::default().is_source(file)
        || (problems.iter()).any(|selected| selected.problem.languages.is_source(file));
    let is_case = has_extension(&["in", "ans"])
        || has_extension(&["out"]) && file.with_extension("in").exists();
    let is_definition = has_extension(&["toml", "yaml", "yml"])
        || ["problem.xml", "hash.json", "statement.md", "examples.txt"]
            .iter()
            .any(|name| file.ends_with(name));
    // An earlier report may lie in a problem's folder, and is there to be replaced.
    let may_be_a_report = has_extension(&["csv", "json", "xml", "html", "md", "snap"]);
    let holds_it = |place: &Path| {
        (place.canonicalize())
            .is_ok_and(|place| place == file || !may_be_a_report && file.starts_with(place))
    };
    let workspace = ["cases", "solutions"].map(Path::new);
    let mut places = problems.iter().flat_map(places_of).chain(workspace);
    is_program || is_case || is_definition || is_project_file(file) || places.any(holds_it)
}

/// A README or the like, unless it is an earlier Markdown report, which begins with a bold status.
fn is_project_file(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default();
    (PROJECT_FILES.split(' ')).any(|name| stem.eq_ignore_ascii_case(name))
        && std::fs::read(file).is_ok_and(|text| !text.is_empty() && !text.starts_with(b"**"))
}

/// The files and folders that a problem is read from.
fn places_of(selected: &SelectedProblem) -> impl Iterator<Item = &Path> {
    let (problem, tools) = (&selected.problem, &selected.problem.tools);
    let solutions = problem.solutions.iter().chain(selected.solutions());
    let programs = (solutions.map(|solution| &solution.source))
        .chain(
            tools
                .judges()
                .chain(&tools.validators)
                .map(|tool| &tool.source),
        )
        .chain(&tools.generator)
        .chain(&problem.reference);
    let sources = programs.flat_map(|source| [&source.path].into_iter().chain(&source.library));
    sources.chain(&problem.hidden_paths).map(PathBuf::as_path)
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
    Ok(if report.fails() {
        Exit::Failure
    } else {
        Exit::Success
    })
}
