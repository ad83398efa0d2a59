//! `judge exec`.

use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::Arc;

use super::debugger::Debugger;
use super::input::find_case;
use super::options::{MachineFlags, ProgramFlags};
use super::{Context, Exit};
use crate::check::CaseData;
use crate::compile::{BuildFailure, Program};
use crate::discover::Request;
use crate::engine::{Engine, Execution, LiveStreams, PreparedProblem, Purpose, Settings, Worker};
use crate::model::{AtPath, Data, Error, Event, NamedFiles, Problem, Result, Solution, Verdict};
use crate::report::text::printable;
use crate::report::words;
use crate::store::{Digest, text};

pub const STDIN: &str = "standard input";
const MAX_INPUT: u64 = 1 << 30;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PROBLEM/SOLUTION, a problem that has one solution, or the path of a solution
    solution: String,
    /// Take the input from this case or file, and show the time and memory used
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// The problem's folder or package, for a solution outside it
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Start the debug build under a command such as gdb, with no limits and no sandbox
    #[arg(long, value_name = "COMMAND", value_parser = Debugger::parse)]
    under: Option<Debugger>,
    #[command(flatten)]
    problem: ProgramFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = Request {
        overrides: args.problem.overrides(),
        cases: args.cases.clone(),
        ..context.request(vec![args.solution.clone()])
    };
    let (mut problem, solution) = context.one_solution(&request)?;
    args.under
        .iter()
        .for_each(|debugger| debugger.adapt(&mut problem));
    let stored = args
        .case
        .as_deref()
        .map(|name| find_case(&problem, name, context))
        .transpose()?;
    // A function's arguments and a named file must be whole before the program starts.
    let reads_as_it_goes =
        problem.signature.is_none() && problem.named_files == NamedFiles::default();
    let is_typed_live = stored.is_none() && reads_as_it_goes && io::stdin().is_terminal();
    let typed = if stored.is_some() || is_typed_live {
        Vec::new()
    } else {
        read_stdin()?
    };

    let settings = args.machine.settings();
    let settings = Settings {
        debug: settings.debug || args.under.is_some(),
        ..settings
    };
    let mut debugger_command = None;
    let exit = context.with_engine(settings, |engine| {
        let prepared = &engine.prepare(&problem, Purpose::Running)?;
        let input = &match &stored {
            Some(case) => Data::bytes(engine.input_of(prepared, case)?),
            None => prepared
                .typed_input(typed)
                .map_err(|error| error.in_file(STDIN))?,
        };
        let case = prepared.new_case(input);
        let options = stored.as_ref().and_then(|it| it.options.as_deref());
        let case = CaseData {
            options: options.unwrap_or(case.options),
            ..case
        };
        let Some(program) = &build(engine, &problem, &solution)? else {
            return Ok(Exit::Failure);
        };
        if let Some(debugger) = &args.under {
            let folder = context
                .cache
                .open_entry(Digest::of(&("debugged", program)))?;
            let input = folder.join("judge-input");
            let command = prepared.unconfined_command(program, case, &folder, &input)?;
            debugger_command = Some(debugger.around(&command, (!is_typed_live).then_some(&input))?);
            return Ok(Exit::Success);
        }
        let run = execute(prepared, &mut engine.worker(), program, case, is_typed_live)?;
        if stored.is_some() {
            let (time, memory) = (
                words::time(run.cpu.as_secs_f64() * 1e3),
                words::memory(run.memory / 1024),
            );
            log(
                format!("used {time} of CPU and {memory}; the output was not checked\n").as_bytes(),
            );
        }
        Ok(run.failure.map_or(Exit::Success, |(verdict, reason)| {
            log(format!("{verdict}: {reason}\n").as_bytes());
            if stored.is_some() && verdict == Verdict::TimeLimit {
                log(b"To see how long it needs, give it more, as with --time-limit 20s.\n");
            }
            Exit::Failure
        }))
    })?;
    debugger_command.map_or(Ok(exit), |command| Err(Debugger::hand_over(command)))
}

/// `None` if it does not compile, which has then been shown.
fn build(engine: &Engine, problem: &Problem, solution: &Solution) -> Result<Option<Arc<Program>>> {
    match engine.build_solution(problem, solution)? {
        Ok(program) => Ok(Some(program)),
        Err(BuildFailure::CompileError(message)) => {
            let (verdict, name) = (Verdict::CompileError, solution.source.file_name());
            engine.emit(Event::HandingOver);
            log(format!("{message}\n{verdict}: {name} does not compile\n").as_bytes());
            Ok(None)
        }
        Err(BuildFailure::NoToolchain(reason)) => Err(Error::at(
            &solution.source.path,
            "it cannot be built here",
            reason,
        )),
    }
}

fn execute(
    prepared: &PreparedProblem,
    worker: &mut Worker,
    program: &Arc<Program>,
    case: CaseData,
    is_typed_live: bool,
) -> Result<Execution> {
    worker.engine.emit(Event::HandingOver);
    if prepared.problem.named_files != NamedFiles::default() {
        let run = prepared.execute(worker, program, case)?;
        show(&worker.solution_output(u64::MAX)?);
        log(run.stderr.as_bytes());
        return Ok(run);
    }
    // A program outside the terminal's foreground group may not read it, so it gets a pipe.
    let keyboard = is_typed_live.then(io::pipe).transpose().at_path(STDIN)?;
    let keyboard = keyboard.map(|(reader, mut writer)| {
        log(b"Running. Type its input; Ctrl-D ends that.\n");
        std::thread::spawn(move || {
            io::stdin()
                .lines()
                .map_while(io::Result::ok)
                .try_for_each(|line| writeln!(writer, "{line}"))
        });
        reader
    });
    let files = [
        rustix::fs::fstat(io::stdout()),
        rustix::fs::fstat(io::stderr()),
    ];
    let [output, errors] = files.map(|file| file.ok().map(|it| (it.st_dev, it.st_ino)));
    let is_one_stream = output == errors;
    let streams = LiveStreams {
        typed: keyboard.as_ref().map(AsFd::as_fd),
        output: if is_one_stream { None } else { Some(&show) },
        errors: if is_one_stream { &show } else { &log },
    };
    prepared.execute_live(worker, program, case, streams)
}

/// Writes to standard output: as it is, unless that is a terminal.
fn show(bytes: &[u8]) {
    let escaped = io::stdout()
        .is_terminal()
        .then(|| printable(&text::lossless(bytes)));
    let _ = super::output::send(
        escaped.as_ref().map_or(bytes, String::as_bytes),
        io::stdout(),
    );
}

fn log(bytes: &[u8]) {
    let _ = io::stderr().write_all(printable(&text::lossless(bytes)).as_bytes());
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
