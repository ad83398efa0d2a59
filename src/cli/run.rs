//! `judge run`.

use std::path::PathBuf;

use clap::Args as _;

use super::options::{MachineFlags, ProblemFlags};
use super::output::{OutputFlags, check_destination, print};
use super::{Context, Exit, watch};
use crate::discover::{self, Request};
use crate::engine::{Engine, Settings, baseline, shard};
use crate::model::{Error, Report, Result, SelectedProblem};
use crate::report::{self, ReportFormat, RerunCommand};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
    /// Show each run in full: its input, its output beside the answer, and its stderr
    #[arg(short, long)]
    verbose: bool,
    /// Run everything again; only builds are reused
    #[arg(long)]
    fresh: bool,
    /// Skip a solution's remaining cases after its first unexpected failure
    #[arg(long)]
    fail_fast: bool,
    /// Fail where a toolchain is missing, in place of skipping
    #[arg(long)]
    strict: bool,
    /// Take any verdict as a result, and tabulate by author; a TARGET may be a folder of submissions
    #[arg(long)]
    survey: bool,
    /// Judge again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Do only part K of N, for `judge merge` to join
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

/// Which solutions and cases are meant.
#[derive(Debug, Clone, clap::Args)]
pub struct SelectionFlags {
    /// A problem, PROBLEM/SOLUTION, or the path of a solution, a workspace or a package
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Take the cases from DIR
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Only the cases or groups that match; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    case_globs: Vec<String>,
}

impl SelectionFlags {
    pub fn request(&self, context: &Context) -> Request {
        Request {
            cases: self.cases.clone(),
            case_globs: self.case_globs.clone(),
            ..context.request(self.targets.clone())
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    if args.watch {
        return watch::run(&args, context);
    }
    let (report, baseline) = args.judge(context, |_, _| ())?;
    args.deliver(report, baseline)
}

impl Args {
    pub fn deliver(&self, report: Report, baseline: Option<Report>) -> Result<Exit> {
        let is_verbose = self.verbose && self.output.shown_format() == ReportFormat::Human;
        let shown_in_full = is_verbose.then(|| report.clone());
        let exit = self.output.deliver(report, baseline, &rerun_command());
        // Last, so that what was asked for stays on the screen.
        if let Some(report) = shown_in_full {
            print(|out| writeln!(out).and_then(|()| report::write_runs(&report, out)))?;
        }
        exit
    }

    pub fn first_target(&self) -> Option<String> {
        self.selection.targets.first().cloned()
    }

    /// Whether the terminal is to show only the usual report.
    pub fn is_plain(&self) -> bool {
        let output = &self.output;
        !self.verbose
            && !self.survey
            && output.format == ReportFormat::Human
            && output.output.is_none()
            && output.baseline.is_none()
    }

    /// Gives the report of one whole run, and the baseline to hold it against. `inspect` sees the problems before they are judged, and after, the engine.
    pub fn judge(
        &self,
        context: &Context,
        mut inspect: impl FnMut(&Engine, &[SelectedProblem]),
    ) -> Result<(Report, Option<Report>)> {
        let request = Request {
            overrides: self.problem.overrides(),
            is_survey: self.survey,
            ..self.selection.request(context)
        };
        let settings = Settings {
            fresh: self.fresh,
            fail_fast: self.fail_fast,
            strict: self.strict,
            // A shard cannot know which format it will be merged into.
            every_detail: self.verbose
                || !self.survey && (self.output.format.shows_every_case() || self.shard.is_some()),
            whole_detail: self.verbose,
            reuses_failures: self.watch,
            ..self.machine.settings()
        };
        if self.shard.is_some() && self.output.baseline.is_some() {
            return Err(Error::new(
                "a shard cannot be compared with a baseline",
                "give --baseline to `judge merge`",
            ));
        }
        let mut baseline = self.output.read_baseline()?;
        let report = context.with_engine(settings, |engine| {
            let discovery = discover::discover(&request, &context.cache)?;
            let passed_over = discovery.unused_files(&context.folder);
            let (mut problems, mut errors) = (discovery.problems, discovery.errors);
            let mut shard = None;
            self.output
                .output
                .as_deref()
                .map_or(Ok(()), |path| check_destination(path, &problems))?;
            inspect(engine, &problems);
            if let Some(baseline) = &mut baseline {
                baseline::narrow(baseline, &problems, !request.targets.is_empty());
            }
            if let Some((index, count)) = self.shard {
                let selected = shard::select(problems, index, count);
                (problems, shard) = (selected.0, Some(selected.1));
            }
            let problems = engine.run(&problems, &mut errors)?;
            inspect(engine, &[]);
            Ok(Report {
                shard,
                errors,
                passed_over,
                ..Report::of(problems)
            })
        })?;
        Ok((report, baseline))
    }
}

pub fn rerun_command() -> RerunCommand {
    RerunCommand {
        prefix: rerun_prefix(std::env::args_os()),
    }
}

/// This command line, cut down to the flags that can change a verdict.
fn rerun_prefix(arguments: impl Iterator<Item = std::ffi::OsString>) -> Vec<String> {
    let flags = MachineFlags::augment_args(ProblemFlags::augment_args(clap::Command::new("judge")));
    let named = |takes_value: bool| {
        let flags = flags
            .get_arguments()
            .filter(|flag| flag.get_action().takes_values() == takes_value);
        let names = flags
            .filter_map(clap::Arg::get_long)
            .filter(|name| *name != "jobs");
        names.map(|name| format!("--{name}")).collect::<Vec<_>>()
    };
    let (switches, mut with_value) = (named(false), named(true));
    with_value.extend(["-C", "--cases"].map(String::from));
    let mut words = arguments
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--");
    let mut prefix = vec!["judge".to_owned()];
    while let Some(word) = words.next() {
        let name = if word.starts_with("-C") {
            "-C"
        } else {
            word.split('=').next().unwrap_or_default()
        };
        if with_value.contains(&word) {
            prefix.extend([word].into_iter().chain(words.next()));
        } else if with_value.iter().chain(&switches).any(|flag| flag == name) {
            prefix.push(word);
        }
    }
    prefix
}

fn parse_shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    let shard = numbers.filter(|&(index, count)| (1..=count).contains(&index) && count <= 100_000);
    shard.ok_or_else(|| "give K/N with K from 1 to N, such as 2/3".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rerun_keeps_the_flags_that_change_verdicts() {
        let line = "judge -C ws run a.cpp --time-limit=1s -j 2 --case x --debug --cases t --fresh";
        let prefix = rerun_prefix(line.split(' ').map(Into::into));
        assert_eq!(
            prefix.join(" "),
            "judge -C ws --time-limit=1s --debug --cases t"
        );
    }
}
