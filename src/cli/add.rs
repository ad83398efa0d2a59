//! `judge add`: save cases from standard input.

use std::path::Path;

use super::exec::{STDIN, execute, read_stdin};
use super::new::{say, say_created};
use super::options::MachineFlags;
use super::{Context, Exit};
use crate::engine::{Engine, Purpose};
use crate::model::{AtPath, Data, Error, Problem, Result, Source, Tools};
use crate::notation;
use crate::scaffold::{CaseWriter, Texts};
use crate::store::text;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or PROBLEM/SOLUTION to pick who answers; with one problem, it may be left out
    problem: Option<String>,
    /// The folder of cases to add to [default: sample for examples, added for a bare input]
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = context.request(Vec::from_iter(args.problem));
    let mut shelf = CaseWriter::open(&request, &context.cache)?;
    let pasted = text::decode(text::clean(&read_stdin()?).at_path(STDIN)?);
    if pasted.trim().is_empty() {
        let fix = "paste examples with `Input:` and `Output:`, or one bare input";
        return Err(Error::at(STDIN, "there is nothing to add", fix));
    }
    let examples = shelf.examples_in(&pasted);
    let (group, cases) = match examples.map_err(|error| error.in_file(STDIN))? {
        Some(examples) if shelf.problem.tools.validators.is_empty() => ("sample", examples),
        Some(examples) => {
            let check = |engine: &Engine| validate(engine, &shelf, &examples);
            context.with_engine(args.machine.settings(), check)?;
            ("sample", examples)
        }
        None => {
            text::require_decoded(&pasted, 0..pasted.len())
                .map_err(|error| error.in_file(STDIN))?;
            let complete = |engine: &Engine| complete(engine, &shelf, pasted);
            let case = context.with_engine(args.machine.settings(), complete)?;
            ("added", vec![case])
        }
    };
    for case in &cases {
        let (_, path) = shelf.save(args.group.as_deref().unwrap_or(group), case)?;
        say_created(&path, &context.folder);
    }
    Ok(Exit::Success)
}

/// One invalid case would stop the whole problem from being judged.
fn validate(engine: &Engine, shelf: &CaseWriter, cases: &[Texts]) -> Result<()> {
    let validators = shelf.problem.tools.validators.clone();
    let only_validators = [Problem {
        name: shelf.problem.name.clone(),
        hidden_paths: shelf.problem.hidden_paths.clone(),
        languages: shelf.problem.languages.clone(),
        tools: Tools {
            validators,
            ..Tools::default()
        },
        ..Problem::default()
    }];
    let conditions = &engine.conditions(&only_validators, Purpose::Judging)?[0];
    let (mut worker, no_answer) = (engine.worker(), Data::bytes([]));
    for ((input, _), number) in cases.iter().zip(1..) {
        let plain = shelf.plain_input(input);
        let plain = Data::bytes(plain.map_err(|error| error.in_file(STDIN))?);
        let sample = conditions.sample(STDIN, &plain, &no_answer, None);
        if let Some(complaint) = worker.validate(conditions, sample)? {
            let cause = format!("input {number} is invalid: {complaint}");
            return Err(Error::at(STDIN, cause, "fix it, and add it again"));
        }
    }
    Ok(())
}

/// A bare input with its answer. An interactor needs none.
fn complete(engine: &Engine, shelf: &CaseWriter, mut input: String) -> Result<Texts> {
    if !input.ends_with('\n') {
        input.push('\n');
    }
    let mut case = (input.into_bytes(), Vec::new());
    validate(engine, shelf, std::slice::from_ref(&case))?;
    if shelf.problem.tools.interactor.is_none() {
        case.1 = answer(engine, &shelf.problem, &shelf.answerer.clone()?, &case.0)?;
    }
    Ok(case)
}

fn answer(engine: &Engine, problem: &Problem, reference: &Source, input: &[u8]) -> Result<Vec<u8>> {
    let ran = execute(engine, problem, reference, input)?;
    if let Some((verdict, reason)) = ran.failure {
        let stderr = text::end_of(ran.stderr.as_bytes(), 1000);
        let how = format!("it got {verdict}: {reason}\n{stderr}");
        return Err(no_answer(&reference.path, how.trim_end()));
    }
    let answer = match &problem.signature {
        Some(signature) => notation::show_answer(signature, &ran.stdout)
            .map(|value| (value + "\n").into_bytes())
            .ok_or("what it printed does not fit the signature"),
        None if ran.stdout.trim_ascii().is_empty() => Err("it printed nothing"),
        None => Ok(ran.stdout),
    };
    let answer = answer.map_err(|how| no_answer(&reference.path, how))?;
    let start = text::start_of(answer.trim_ascii_end(), 200);
    say(&format!("{} answers: {start}", reference.file_name()));
    Ok(answer)
}

fn no_answer(reference: &Path, how: &str) -> Error {
    let fix = "fix it, or paste the case with `Input:` and `Output:`";
    Error::at(reference, format!("there is no answer: {how}"), fix)
}
