//! `judge exec`.

use std::io::{self, IsTerminal, Read, Write};

use super::options::{MachineFlags, ProgramFlags};
use super::{Context, Exit, output};
use crate::compile::BuildFailure;
use crate::discover::Request;
use crate::engine::{Engine, Purpose};
use crate::model::{AtPath, Error, Problem, Result, Solution, Verdict};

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

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = Request {
        overrides: args.problem.overrides(),
        ..context.request(vec![args.solution.clone()])
    };
    let (problem, solution) = &context.one_solution(&request)?;
    let input = read_stdin()?;
    let printed = context.with_engine(args.machine.settings(), |engine| {
        execute(engine, problem, solution, input)
    })?;

    let escaped = io::stdout()
        .is_terminal()
        .then(|| printable(&text::lossless(&printed.stdout)));
    output::send(
        escaped.as_ref().map_or(&printed.stdout, String::as_bytes),
        io::stdout(),
    )?;
    let (verdict, exit) = match printed.failure {
        Some((verdict, reason)) => (format!("{verdict}: {reason}\n"), Exit::Failure),
        None => (String::new(), Exit::Success),
    };
    let _ = io::stderr().write_all(printable(&(printed.stderr + &verdict)).as_bytes());
    Ok(exit)
}

/// What the solution, or else its compiler, printed.
struct Printed {
    stdout: Vec<u8>,
    stderr: String,
    failure: Option<(Verdict, String)>,
}

fn execute(
    engine: &Engine,
    problem: &Problem,
    solution: &Solution,
    typed: Vec<u8>,
) -> Result<Printed> {
    let (prepared, source) = (engine.prepare(problem, Purpose::Running)?, &solution.source);
    let input = prepared
        .typed_input(typed)
        .map_err(|error| error.in_file(STDIN))?;
    match engine.build_solution(problem, solution)? {
        Ok(program) => {
            let mut worker = engine.worker();
            let run = prepared.execute(&mut worker, &program, prepared.new_case(&input))?;
            Ok(Printed {
                stdout: worker.solution_output(u64::MAX)?,
                stderr: run.stderr,
                failure: run.failure,
            })
        }
        Err(BuildFailure::CompileError(message)) => Ok(Printed {
            stdout: Vec::new(),
            stderr: message + "\n",
            failure: Some((
                Verdict::CompileError,
                format!("{} does not compile", source.file_name()),
            )),
        }),
        Err(BuildFailure::NoToolchain(reason)) => {
            Err(Error::at(&source.path, "it cannot be built here", reason))
        }
    }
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
