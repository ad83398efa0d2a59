//! `judge exec`.

use std::io::{self, IsTerminal, Read, Write};

use super::options::{MachineFlags, ProgramFlags};
use super::{Context, Exit, output};
use crate::compile::{BuildFailure, temporary_fault};
use crate::discover::Request;
use crate::engine::{Engine, Purpose, Trial};
use crate::model::{AtPath, Data, Error, Problem, Result, Source, Verdict};
use crate::notation;
use crate::report::text::printable;
use crate::store::text;

pub const STDIN: &str = "standard input";
const MAX_INPUT: u64 = 1 << 30;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PROBLEM/SOLUTION, or the path of a solution
    solution: String,
    #[command(flatten)]
    problem: ProgramFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

/// What a solution made of one input.
pub struct Execution {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// Its verdict and the reason, unless it ended well.
    pub failure: Option<(Verdict, String)>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = Request {
        overrides: args.problem.overrides(),
        ..context.request(vec![args.solution.clone()])
    };
    let problem = &context.one_solution(&request)?;
    let input = read_stdin()?;
    let ran = context.with_engine(args.machine.settings(), |engine| {
        execute(engine, problem, &problem.solutions[0].source, &input)
    })?;

    let shown = io::stdout()
        .is_terminal()
        .then(|| printable(&text::lossless(&ran.stdout)));
    output::send(
        shown.as_ref().map_or(&ran.stdout, String::as_bytes),
        io::stdout(),
    )?;
    let verdict = ran
        .failure
        .as_ref()
        .map(|(verdict, reason)| format!("{verdict}: {reason}\n"));
    let _ =
        io::stderr().write_all(printable(&(ran.stderr + &verdict.unwrap_or_default())).as_bytes());
    Ok(if ran.failure.is_some() {
        Exit::Failure
    } else {
        Exit::Success
    })
}

/// All of standard input, as it is.
pub fn read_stdin() -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "Type or paste the input, then press Ctrl-D.");
    }
    let mut input = Vec::new();
    if io::stdin()
        .take(MAX_INPUT + 1)
        .read_to_end(&mut input)
        .at_path(STDIN)? as u64
        > MAX_INPUT
    {
        return Err(Error::at(
            STDIN,
            "it is over the limit of 1 GiB",
            "give a shorter input",
        ));
    }
    Ok(input)
}

/// Builds `source` and runs it on `input`, as typed, under the problem's limits.
pub fn execute(
    engine: &Engine,
    problem: &Problem,
    source: &Source,
    input: &[u8],
) -> Result<Execution> {
    let conditions = &engine.conditions(std::slice::from_ref(problem), Purpose::Running)?[0];
    let nothing = Data::bytes([]);
    let cleaned = || text::clean(input).at_path(STDIN);
    let input = Data::bytes(match &problem.signature {
        Some(signature) => text::decode_strict(cleaned()?)
            .and_then(|input| notation::input_to_plain(signature, &input))
            .map_err(|error| error.in_file(STDIN))?,
        None if conditions.sample(STDIN, &nothing, &nothing, None).verbatim => input.to_vec(),
        None => cleaned()?,
    });
    let program = match engine.build_solution(problem, source, engine.settings.debug)? {
        Ok(program) => program,
        Err(BuildFailure::NoToolchain(reason)) => {
            return Err(Error::at(&source.path, "it cannot be built here", reason));
        }
        Err(BuildFailure::CompileError(message)) => {
            let failure = Some((
                Verdict::CompileError,
                format!("{} does not compile", source.file_name()),
            ));
            return Ok(Execution {
                stdout: Vec::new(),
                stderr: message + "\n",
                failure,
            });
        }
    };
    let mut worker = engine.worker();
    let runner = worker.runner()?;
    let sample = conditions.sample(STDIN, &input, &nothing, None);
    let attempt = Trial {
        program: &program,
        conditions,
        sample,
    }
    .execute(runner, false)?;
    let ruling = attempt.ruling;
    Ok(Execution {
        stdout: runner.solution.output.to_vec().map_err(temporary_fault)?,
        stderr: program.stderr(&attempt.outcome),
        failure: (!ruling.is_accepted())
            .then(|| (ruling.verdict, ruling.message.unwrap_or_default())),
    })
}
