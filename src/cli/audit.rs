//! `judge audit`.

use std::path::PathBuf;
use std::time::Duration;

use super::options::{InputFlags, MachineFlags, ProblemFlags};
use super::output::{check_destination, fail_with, print, save};
use super::{Context, Exit};
use crate::discover::{self, Discovery, Request, units};
use crate::engine::Engine;
use crate::lab::audit::{self, Audit, AuditOptions, Content};
use crate::model::{Error, Result, SelectedProblem};
use crate::report::lab::audit::{self as audit_report, AuditFormat};
use crate::scaffold::CaseWriter;

/// Where `--save` puts cases.
const GROUP: &str = "audit";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem, or PROBLEM/SOLUTION to mutate only that one [default: the whole workspace]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    /// Add the cases that close the holes and reach the bounds, under audit/
    #[arg(long)]
    save: bool,
    /// How long to search for inputs, on each problem
    #[arg(long = "for", value_name = "TIME", default_value = "30s", value_parser = units::parse_time)]
    time: Duration,
    /// The seed of the first input; each later one has the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    inputs: InputFlags,
    /// How to show the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    format: AuditFormat,
    /// Write them to FILE, and show the human report here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = args.inputs.request(
        args.problem.overrides(),
        context.request(args.targets.clone()),
    );
    let Discovery {
        problems,
        mut errors,
    } = discover::discover(&request, &context.cache)?;
    if let Some(path) = &args.output {
        check_destination(path, &problems)?;
    }
    let mut audits = Vec::new();
    for selected in problems
        .iter()
        .take_while(|_| !context.interrupt.is_cancelled())
    {
        let own_request = match problems.len() {
            1 => request.clone(),
            _ => Request {
                targets: vec![selected.problem.name.clone()],
                ..request.clone()
            },
        };
        let audited = audit_problem(&args, selected, &own_request, context, &mut audits);
        if !context.interrupt.is_cancelled() {
            errors.isolate(&selected.problem.name, audited)?;
        }
    }

    let shown = args
        .output
        .as_ref()
        .map_or(args.format, |_| AuditFormat::Human);
    if !audits.is_empty() {
        print(|out| audit_report::write(shown, &audits, out))?;
        if let Some(path) = &args.output {
            save(path, |out| audit_report::write(args.format, &audits, out))?;
        }
    }
    context.interrupt.check()?;
    let is_weak = audits.iter().any(|audit| audit.weaknesses_left() > 0);
    fail_with(&errors)?;
    Ok(if is_weak {
        Exit::Failure
    } else {
        Exit::Success
    })
}

/// Adds its audit to `audits`, even if the new cases cannot be saved.
fn audit_problem(
    args: &Args,
    selected: &SelectedProblem,
    request: &Request,
    context: &Context,
    audits: &mut Vec<Audit>,
) -> Result<()> {
    // A place that takes no case is refused before the audit, and not after.
    let writer = args
        .save
        .then(|| CaseWriter::open(request, &context.cache))
        .transpose()?;
    let options = AuditOptions {
        seed: args.seed,
        time: args.time,
        prefers_generator: request.overrides.generator.is_some(),
    };
    let work = |engine: &Engine| audit::run(engine, selected, options);
    let mut audit = context.with_engine(args.machine.settings(), work)?;
    let saving = match writer {
        Some(writer) if !context.interrupt.is_cancelled() => save_cases(writer, &mut audit),
        _ => Ok(()),
    };
    audits.push(audit);
    saving
}

fn save_cases(mut writer: CaseWriter, audit: &mut Audit) -> Result<()> {
    if let Some(why) = audit.doubt.as_ref().filter(|_| !audit.new_cases.is_empty()) {
        let cause = format!("no case of {} was saved, since {why}", audit.name);
        return Err(Error::new(
            cause,
            "write those rules under `constraints`, or add a validator",
        ));
    }
    for case in &mut audit.new_cases {
        case.saved_as = Some(match &case.content {
            Content::Files(text) => writer.save(GROUP, text)?.0,
            Content::Generated(line) => writer.save_generated(GROUP, line, &audit.reference)?,
        });
    }
    Ok(())
}
