//! `judge input`.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};

use super::options::MachineFlags;
use super::{Context, Exit, output};
use crate::discover::{self, suggest};
use crate::engine::{Engine, PreparedProblem, Purpose};
use crate::lab::inputs::{InputSource, Inputs};
use crate::model::{Answer, AtPath, Case, Data, Error, Input, Problem, Result};
use crate::notation;
use crate::report::text::printable;
use crate::store::paths::is_within;
use crate::store::text;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The problem: its name, or its folder
    problem: String,
    /// A case, stored or generated; without one, a new input is made
    #[arg(conflicts_with_all = ["seed", "size", "group", "source"])]
    case: Option<String>,
    /// Print the answer, and not the input
    #[arg(long)]
    answer: bool,
    /// The seed of the new input [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Its size; one past the bounds means the largest allowed [default: 10]
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// Keep to this group's constraints too
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// What makes it [default: the description, or else as for `stress`]
    #[arg(long = "inputs", value_name = "SOURCE")]
    source: Option<InputSource>,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = context.request(vec![args.problem.clone()]);
    let problem = &discover::discover_problem(&request, &context.cache)?.problem;
    check_group(problem, args.group.as_deref())?;
    let case = args
        .case
        .as_deref()
        .map(|name| find_case(problem, name, context))
        .transpose()?;
    let bytes = context.with_engine(args.machine.settings(), |engine| {
        let purpose = if args.answer {
            Purpose::Validating
        } else {
            Purpose::Running
        };
        let prepared = &engine.prepare(problem, purpose)?;
        let case = match case {
            Some(case) => case,
            None => unanswered("the new input", new_input(engine, prepared, &args)?),
        };
        match args.answer {
            true => engine.answer_of(prepared, &case),
            false => engine.input_of(prepared, &case),
        }
    })?;
    let escaped = io::stdout()
        .is_terminal()
        .then(|| printable(&text::lossless(&bytes)));
    output::send(
        escaped.as_ref().map_or(&bytes, String::as_bytes),
        io::stdout(),
    )?;
    Ok(Exit::Success)
}

fn new_input(engine: &Engine, prepared: &PreparedProblem, args: &Args) -> Result<Vec<u8>> {
    let described = prepared
        .problem
        .description
        .as_ref()
        .map(|_| InputSource::Description);
    let inputs = Inputs::of(
        engine,
        prepared,
        args.source.or(described),
        args.group.as_deref(),
    )?;
    inputs.make(
        &mut engine.worker(),
        args.seed.unwrap_or(1),
        args.size.unwrap_or(10),
    )
}

fn unanswered(name: &str, input: Vec<u8>) -> Case {
    Case {
        name: name.to_owned(),
        input: Input::Stored(Data::bytes(input)),
        answer: Answer::FromReference,
        options: None,
        origin: None,
    }
}

/// The case with this name, or else the input in this file.
pub fn find_case(problem: &Problem, name: &str, context: &Context) -> Result<Case> {
    let path = context.folder.join(name);
    let is_meant = |case: &&Case| {
        case.name == name || matches!(&case.input, Input::Stored(Data::File(own)) if *own == path)
    };
    if let Some(case) = problem.cases.iter().find(is_meant) {
        return Ok(case.clone());
    }
    if !path.is_file() {
        let fix = suggest(name, problem.cases.iter().map(|case| case.name.as_str()));
        return Err(Error::new(
            format!("{} has no case `{name}`", problem.name),
            fix,
        ));
    }
    let typed = std::fs::read(&path)
        .and_then(|bytes| text::clean(&bytes))
        .at_path(&path)?;
    let input = match &problem.signature {
        Some(signature) => {
            text::decode_strict(typed).and_then(|it| notation::input_to_plain(signature, &it))
        }
        None => Ok(typed),
    };
    Ok(unanswered(
        name,
        input.map_err(|error| error.in_file(&path))?,
    ))
}

/// A misspelt group would silently lose its constraints.
pub fn check_group(problem: &Problem, group: Option<&str>) -> Result<()> {
    let described = problem
        .description
        .iter()
        .flat_map(|it| &it.groups)
        .map(|(name, _)| name.as_str());
    let folders = problem
        .cases
        .iter()
        .filter_map(|case| Some(case.name.rsplit_once('/')?.0));
    let known: BTreeSet<_> = described.chain(folders).collect();
    match group {
        Some(group) if !known.iter().any(|name| is_within(name, group)) => Err(Error::new(
            format!("{} has no group `{group}`", problem.name),
            suggest(group, known),
        )),
        _ => Ok(()),
    }
}
