//! `judge stress`.

use std::io::{self, Read};
use std::time::Duration;

use super::options::{InputFlags, MachineFlags, ProblemFlags};
use super::output::print;
use super::{Context, Exit};
use crate::discover::{Request, units};
use crate::lab::stress::{self, Stress, StressOptions};
use crate::model::{Case, CaseText, Error, Input, Problem, Result, Solution, Source};
use crate::report::lab::stress::{self as stress_report, Saved, StressFormat, StressReport};
use crate::scaffold::CaseWriter;
use crate::store::text;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// Where `--save` puts a case.
const GROUP: &str = "stress";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PROBLEM/SOLUTION, or the path of a solution
    solution: String,
    /// The solution to trust [default: the problem's reference]
    #[arg(long, value_name = "SOLUTION")]
    against: Option<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// Stop after N rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after TIME [default: 10s, unless --runs is given]
    #[arg(long = "for", value_name = "TIME", value_parser = units::parse_time)]
    time: Option<Duration>,
    /// The seed of the first round; each later round has the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// The largest SIZE to ask for [default: the longest within bounds, or 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    max_size: Option<u64>,
    /// How long a failing input may be shrunk
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = units::parse_time)]
    shrink_for: Duration,
    /// Add the failing input to the problem's cases
    #[arg(long)]
    save: bool,
    /// How to show the result
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    format: StressFormat,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let request = context.request(vec![args.solution.clone()]);
    let request = args.inputs.request(args.problem.overrides(), request);
    let (problem, solution) = &context.one_solution(&request)?;
    let reference = match &args.against {
        Some(name) => Some(find_solution(name, problem, &request, context)?),
        None => default_reference(problem, solution)?,
    };
    // A place that takes no case is refused before the search, and not after.
    let writer = (args
        .save
        .then(|| CaseWriter::open(&request, &context.cache)))
    .transpose()?;
    let options = StressOptions {
        problem,
        solution,
        reference: reference.as_ref(),
        seed: args.seed,
        runs: args.runs,
        time: args.time.or(args.runs.is_none().then_some(USUAL_TIME)),
        max_size: args.max_size,
        shrink_time: args.shrink_for,
    };
    let settings = args.machine.settings();
    let stress = context.with_engine(settings, |engine| stress::run(engine, &options))?;

    // The finding is shown even if it cannot be saved.
    let mut saved = Saved::default();
    let saving = writer.map_or(Ok(()), |writer| save(writer, &stress, context, &mut saved));
    let reference = reference.as_ref().map(Source::file_name);
    let report = StressReport {
        stress: &stress,
        solution: &solution.name,
        reference: reference.as_deref(),
        signature: problem.signature.as_ref(),
        saved: &saved,
    };
    print(|out| stress_report::write(args.format, &report, out))?;
    saving?;
    context.interrupt.check()?;
    Ok(stress.found.map_or(Exit::Success, |_| Exit::Failure))
}

/// A path, a TARGET, or just the name of another solution of the problem.
fn find_solution(
    name: &str,
    problem: &Problem,
    request: &Request,
    context: &Context,
) -> Result<Source> {
    let mut siblings = problem.solutions.iter();
    if !context.folder.join(name).exists()
        && let Some(sibling) = siblings.find(|it| it.name == name)
    {
        return Ok(sibling.source.clone());
    }
    let request = Request {
        targets: vec![name.to_owned()],
        ..request.clone()
    };
    Ok(context.one_solution(&request)?.1.source)
}

/// `None` where the interactor alone decides.
fn default_reference(problem: &Problem, solution: &Solution) -> Result<Option<Source>> {
    let reference = problem.references(Some(&solution.source)).first().copied();
    let needs_none = problem.tools.interactor.is_some() && problem.tools.checkers.is_empty();
    if reference.is_none() && !needs_none {
        let cause = "there is no other solution to compare it with";
        return Err(Error::at(
            &solution.target,
            cause,
            "name one with --against",
        ));
    }
    Ok(reference.cloned())
}

fn save(
    mut writer: CaseWriter,
    stress: &Stress,
    context: &Context,
    saved: &mut Saved,
) -> Result<()> {
    let Some(found) = &stress.found else {
        return Ok(());
    };
    // With no validator, shrinking may have broken a rule that the generator keeps.
    let is_in_doubt = !stress.is_validated && found.original.input != found.smallest.input;
    let failures = [&found.smallest]
        .into_iter()
        .chain(is_in_doubt.then_some(&found.original));
    for failure in failures {
        if let Some(case) = case_with(&writer.problem, &failure.input) {
            saved.known.push(case.name.clone());
            continue;
        }
        let (_, path) = writer.save(GROUP, &CaseText::new(&*failure.input, &*failure.answer))?;
        let shown = path.strip_prefix(&context.folder).unwrap_or(&path);
        saved.files.push(shown.display().to_string());
    }
    Ok(())
}

fn case_with<'a>(problem: &'a Problem, input: &[u8]) -> Option<&'a Case> {
    let holds_it = |data| -> io::Result<bool> {
        let mut start = Vec::new();
        let enough = input.len() as u64 + 1;
        text::open(data, false)?
            .take(enough)
            .read_to_end(&mut start)?;
        Ok(start == input)
    };
    problem.cases.iter().find(|case| match &case.input {
        Input::Stored(data) => holds_it(data).unwrap_or(false),
        Input::Generated(_) => false,
    })
}
