//! `judge stress`.

use std::io::{self, Read};
use std::time::Duration;

use super::input::{check_group, find_case};
use super::options::{InputFlags, MachineFlags, ProblemFlags};
use super::output::print;
use super::{Context, Exit, report_error};
use crate::discover::{self, Request, units};
use crate::lab::inputs::InputSource;
use crate::lab::stress::{self, Finding, Stress, StressOptions, Validity};
use crate::model::{Case, CaseText, Data, Error, Group, Input, Problem, Result, Solution, Source};
use crate::report::lab::stress::{self as stress_report, Saved, StressFormat, StressReport};
use crate::scaffold::CaseWriter;
use crate::store::paths::is_within;
use crate::store::text;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// Where `--save` puts a case, unless `--group` says otherwise.
const GROUP: &str = "stress";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PROBLEM/SOLUTION, or the path of a solution; several, or a problem, share the rounds
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<String>,
    /// The solution to trust [default: the problem's reference, its brute force, or another accepted one]
    #[arg(long, value_name = "SOLUTION")]
    against: Option<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// What makes the inputs [default: the first of these that the problem has]
    #[arg(long = "inputs", value_name = "SOURCE")]
    source: Option<InputSource>,
    /// Shrink this case, or the input in this file, and do not search
    #[arg(long, value_name = "CASE")]
    from: Option<String>,
    /// Keep to this group's constraints, and save into it
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=i64::MAX as u64))]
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
    let request = context.request(args.solutions.clone());
    let request = args.inputs.request(args.problem.overrides(), request);
    let (problem, mut solutions) = select(&request, context)?;
    let (problem, group) = (&problem, args.group.as_deref());
    let reference = match &args.against {
        Some(name) => Some(find_solution(name, problem, &request, context)?),
        None => default_reference(problem, &solutions)?,
    };
    if let (Some(reference), 2..) = (&reference, solutions.len()) {
        solutions.retain(|solution| solution.source.path != reference.path);
    }
    // What cannot be saved is refused before the search, and not after.
    let writer = match args.save {
        true => Some(open_writer(problem, &request, context)?),
        false => check_group(problem, group).map(|()| None)?,
    };
    let from = args
        .from
        .as_deref()
        .map(|name| find_case(problem, name, context))
        .transpose()?;
    let options = StressOptions {
        problem,
        solutions: &solutions,
        reference: reference.as_ref(),
        from: from.as_ref(),
        source: args.source,
        group,
        seed: args.seed,
        runs: args.runs,
        time: args.time.or(args.runs.is_none().then_some(USUAL_TIME)),
        max_size: args.max_size,
        shrink_time: args.shrink_for,
    };
    // A finding is shown even if it cannot be saved.
    let (stress, saved, saving) = context.with_engine(args.machine.settings(), |engine| {
        let stress = stress::run(engine, &options)?;
        let mut saved = vec![Saved::default(); stress.solutions.len()];
        let group = group.unwrap_or(GROUP);
        let saving = writer.map_or(Ok(()), |writer| {
            save(writer, group, &stress, context, &mut saved)
        });
        if saved.iter().any(|it| !it.files.is_empty()) && is_unscored(problem, group) {
            engine.warn(&format!(
                "the group `{group}` has no points, so a solution that fails only there keeps its \
                 score: save into a scored group with --group"
            ));
        }
        Ok((stress, saved, saving))
    })?;

    let reference = reference.as_ref().map(Source::file_name);
    let report = StressReport {
        stress: &stress,
        reference: reference.as_deref(),
        from: from.as_ref().map(|case| case.name.as_str()),
        signature: problem.signature.as_ref(),
        saved: &saved,
    };
    print(|out| stress_report::write(args.format, &report, out))?;
    let troubles: Vec<_> = stress.errors.iter().map(report_error).collect();
    saving?;
    context.interrupt.check()?;
    let failures = stress
        .solutions
        .iter()
        .filter_map(|it| it.found.as_ref().map(|_| Exit::Failure));
    Ok(troubles
        .into_iter()
        .chain(failures)
        .next()
        .unwrap_or(Exit::Success))
}

fn select(request: &Request, context: &Context) -> Result<(Problem, Vec<Solution>)> {
    match <[_; 1]>::try_from(discover::discover_programs(request, &context.cache)?) {
        Ok([selected]) => Ok((selected.problem, selected.selection.solutions)),
        Err(_) => Err(Error::new(
            "these are solutions of more than one problem",
            "name those of one problem, as `judge list` shows them",
        )),
    }
}

/// A path, a TARGET, or just the name of another solution of the problem.
fn find_solution(
    name: &str,
    problem: &Problem,
    request: &Request,
    context: &Context,
) -> Result<Source> {
    let named =
        |is_meant: &dyn Fn(&str) -> bool| problem.solutions.iter().find(|it| is_meant(&it.name));
    let sibling =
        named(&|own| own == name).or_else(|| named(&|own| own.rsplit('/').next() == Some(name)));
    if !context.folder.join(name).exists()
        && let Some(sibling) = sibling
    {
        return Ok(sibling.source.clone());
    }
    let request = Request {
        targets: vec![name.to_owned()],
        ..request.clone()
    };
    Ok(context.one_solution(&request)?.1.source)
}

/// `None` where the interactor alone decides. If all that could be the reference are to be tested,
/// the first of them is.
fn default_reference(problem: &Problem, solutions: &[Solution]) -> Result<Option<Source>> {
    if problem.tools.interactor.is_some() && problem.tools.checkers.is_empty() {
        return Ok(None);
    }
    let references = match solutions {
        [only] => problem.references(Some(&only.source)),
        _ => problem.references(None),
    };
    let is_untested = |source: &&&Source| solutions.iter().all(|it| it.source.path != source.path);
    match references.iter().find(is_untested).or(references.first()) {
        Some(reference) => Ok(Some((*reference).clone())),
        None => Err(Error::at(
            &solutions[0].target,
            "there is no other solution to compare it with",
            "name one with --against",
        )),
    }
}

fn open_writer(problem: &Problem, request: &Request, context: &Context) -> Result<CaseWriter> {
    if let Validity::Partial(lines) = Validity::of(problem) {
        let quoted: String = lines
            .iter()
            .map(|line| format!("\n  ? {}", line.text))
            .collect();
        return Err(Error::new(
            format!(
                "--save is refused, since a finding may break a rule that nothing checks:{quoted}"
            ),
            "add a validator, or check a finding yourself and give it to `judge add`",
        ));
    }
    CaseWriter::open(request, &context.cache)
}

fn is_unscored(problem: &Problem, group: &str) -> bool {
    let scored = |root: &Group| {
        root.all()
            .iter()
            .any(|it| it.points.is_some() && is_within(group, &it.name))
    };
    problem.scoring.as_ref().is_some_and(|root| !scored(root))
}

fn save(
    mut writer: CaseWriter,
    group: &str,
    stress: &Stress,
    context: &Context,
    saved: &mut [Saved],
) -> Result<()> {
    for (stressed, saved) in stress.solutions.iter().zip(saved) {
        let Some(failure) = stressed.found.as_ref().map(Finding::surest) else {
            continue;
        };
        if let Some(case) = case_with(&writer.problem, &failure.input) {
            saved.known.push(case.name.clone());
            continue;
        }
        let text = CaseText {
            input: failure.input.clone(),
            answer: failure.answer.clone(),
        };
        let (name, path) = writer.save(group, &text)?;
        // The next solution may have failed on the same input.
        let case = Case::stored(
            name,
            Data::bytes(&failure.input),
            Data::bytes(&failure.answer),
        );
        writer.problem.cases.push(case);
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
        Input::Generated(_) | Input::Described { .. } => false,
    })
}
