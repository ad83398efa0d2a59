//! `judge add`: save cases, and the constraints of a statement, from standard input.

use std::path::Path;

use super::exec::{STDIN, read_stdin};
use super::new::{say, say_created};
use super::options::MachineFlags;
use super::{Context, Exit};
use crate::engine::{Engine, PreparedProblem, Purpose, Worker};
use crate::inputs::statement::{self, Stated};
use crate::model::{AtPath, CaseText, Data, Error, Problem, Result};
use crate::notation;
use crate::scaffold::CaseWriter;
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
    let mut writer = CaseWriter::open(&request, &context.cache)?;
    let pasted = text::decode(text::clean(&read_stdin()?).at_path(STDIN)?);
    if pasted.trim().is_empty() {
        let fix = "paste examples with `Input:` and `Output:`, or one bare input";
        return Err(Error::at(STDIN, "there is nothing to add", fix));
    }
    let mut settings = writer.settings()?;
    let changes = writer
        .adapt(&pasted, &mut settings)
        .map_err(|error| error.in_file(STDIN))?;
    let samples = statement::atcoder_samples(&pasted);
    let examples = writer.examples_in(samples.as_ref().unwrap_or(&pasted));
    let examples = examples.map_err(|error| writer.explain(&pasted, error).in_file(STDIN))?;
    let examples = examples.or_else(|| statement::has_constraints(&pasted).then(Vec::new));
    let usual_group = if examples.is_some() {
        "sample"
    } else {
        "added"
    };
    let group = args.group.as_deref().unwrap_or(usual_group);
    // The name decides which groups' rules an input must keep.
    let name = &writer.free_name(group)?;
    let cases = match examples {
        Some(examples) => {
            let problem = &writer.problem;
            if problem.description.is_some() || !problem.tools.validators.is_empty() {
                let check = |engine: &Engine| validate_examples(engine, problem, name, &examples);
                context.with_engine(args.machine.settings(), check)?;
            }
            let is_advisory = problem.is_advisory(name);
            let valid = if is_advisory { &[] } else { &examples[..] };
            let stated = writer.describe(&pasted, valid, &mut settings);
            if stated != Stated::default() || !changes.is_empty() {
                settings.save()?;
                changes.iter().for_each(|change| say(change));
                say_stated(
                    &stated,
                    settings
                        .path
                        .strip_prefix(&context.folder)
                        .unwrap_or(&settings.path),
                );
            }
            examples
        }
        None => {
            text::require_decoded(&pasted, 0..pasted.len())
                .map_err(|error| error.in_file(STDIN))?;
            let complete =
                |engine: &Engine| with_answer(engine, &writer, name, pasted.into_bytes());
            vec![context.with_engine(args.machine.settings(), complete)?]
        }
    };
    for case in &cases {
        let (_, path) = writer.save(group, case)?;
        say_created(&path, &context.folder);
    }
    Ok(Exit::Success)
}

fn say_stated(stated: &Stated, path: &Path) {
    if let Some(input) = &stated.input {
        say(&format!("added to `input` in {}:", path.display()));
        input.lines().for_each(|line| say(&format!("    {line}")));
    }
    if !stated.rules.is_empty() {
        say(&format!("added to `constraints` in {}:", path.display()));
    }
    for rule in &stated.rules {
        say(&format!("    {}", rule.line()));
        if let Some(doubt) = &rule.doubt {
            say(&format!("      not checked: {doubt}"));
        }
    }
}

/// Validates a typed input as the case `name`, and gives it as programs read it. One invalid case
/// would stop the whole problem from being judged. Advisory cases may lie outside the constraints.
fn validated(
    worker: &mut Worker,
    prepared: &PreparedProblem,
    name: &str,
    typed: &[u8],
    number: usize,
) -> Result<Data> {
    let input = prepared
        .typed_input(typed.to_owned())
        .map_err(|error| error.in_file(STDIN))?;
    if prepared.problem.is_advisory(name) {
        return Ok(input);
    }
    let mut case = prepared.new_case(&input);
    case.name = name;
    match prepared.validate(worker, case)? {
        Some(complaint) => {
            let cause = format!("input {number} is invalid: {complaint}");
            Err(Error::at(STDIN, cause, "fix it, and add it again"))
        }
        None => Ok(input),
    }
}

fn validate_examples(
    engine: &Engine,
    problem: &Problem,
    name: &str,
    examples: &[CaseText],
) -> Result<()> {
    let prepared = engine.prepare(problem, Purpose::Validating)?;
    for (example, number) in examples.iter().zip(1..) {
        validated(
            &mut engine.worker(),
            &prepared,
            name,
            &example.input,
            number,
        )?;
    }
    Ok(())
}

/// A bare input with the reference's answer. An interactor needs none.
fn with_answer(
    engine: &Engine,
    writer: &CaseWriter,
    name: &str,
    mut typed: Vec<u8>,
) -> Result<CaseText> {
    if !typed.ends_with(b"\n") {
        typed.push(b'\n');
    }
    let (problem, mut worker) = (&writer.problem, engine.worker());
    let prepared = engine.prepare(problem, Purpose::Validating)?;
    let input = validated(&mut worker, &prepared, name, &typed, 1)?;
    if problem.tools.interactor.is_some() {
        return Ok(CaseText::new(typed, []));
    }
    let reference = writer.reference()?;
    let program = engine.build_reference(problem, reference)?;
    let answer = prepared.answer(&mut worker, &program, prepared.new_case(&input))?;
    let answer = answer
        .map_err(|unanswered| unanswered.how)
        .and_then(|answer| as_typed(answer, problem))
        .map_err(|how| {
            let fix = "fix it, or paste the case with `Input:` and `Output:`";
            Error::at(
                &reference.path,
                format!("there is no answer: it {how}"),
                fix,
            )
        })?;
    let start = text::start_of(answer.trim_ascii_end(), 200);
    say(&format!("{} answers: {start}", reference.file_name()));
    Ok(CaseText::new(typed, answer))
}

/// An answer as a person would write it in a file.
fn as_typed(answer: Vec<u8>, problem: &Problem) -> Result<Vec<u8>, String> {
    let signature = problem.signature.as_ref();
    match signature.and_then(|signature| notation::show_answer(signature, &answer)) {
        Some(value) => Ok((value + "\n").into_bytes()),
        None if answer.trim_ascii().is_empty() => Err("printed nothing".to_owned()),
        None => Ok(answer),
    }
}
