//! One run split among machines, and their reports joined again.
//!
//! The solutions, in the order of a single run, are cut into ranges with about as many runs
//! each. So a shard builds few problems, and joining the shards by number restores the order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::model::{Answer, Data, Error, Input, Report, Result, SelectedProblem, Shard};
use crate::store::Digest;

/// Every shard reads this much of every file, however large the archive.
const SAMPLED_BYTES: u64 = 64 << 10;
const MOST_MISSING_NAMED: usize = 10;

/// The part of the work that falls to shard `index` (from 1) of `count`. It may be none.
pub fn select(
    mut problems: Vec<SelectedProblem>,
    index: usize,
    count: usize,
) -> (Vec<SelectedProblem>, Shard) {
    let shard = Shard {
        index,
        count,
        plan: plan(&problems).to_string(),
        problems: Some(problems.len()),
    };
    let runs_each = |selected: &SelectedProblem| selected.cases().len().max(1) as u128;
    let runs =
        |selected: &SelectedProblem| runs_each(selected) * selected.solutions().len() as u128;
    let total: u128 = problems.iter().map(runs).sum();

    // A solution goes to the shard that the middle of its runs falls in.
    let mut before = 0;
    let mut is_ours = |runs: u128| {
        let owner = (2 * before + runs) * count as u128 / (2 * total).max(1);
        before += runs;
        owner + 1 == index as u128
    };
    problems.retain_mut(|selected| {
        let runs = runs_each(selected);
        selected.selection.solutions.retain(|_| is_ours(runs));
        !selected.solutions().is_empty()
    });
    (problems, shard)
}

/// What shards must agree on. Paths and toolchains differ between machines, so they stay out.
fn plan(problems: &[SelectedProblem]) -> Digest {
    // A lone problem may be named after the folder that it was checked out in.
    let name =
        |selected: &SelectedProblem| (problems.len() > 1).then(|| selected.problem.name.clone());
    let parts = problems
        .iter()
        .map(|problem| (name(problem), fingerprint(problem)));
    Digest::of(&Vec::from_iter(parts))
}

fn fingerprint(selected: &SelectedProblem) -> Digest {
    let solutions = selected.solutions().iter().map(|solution| {
        let source = sample_file(&solution.source.path).filter(|(_, start)| !is_binary(start));
        Digest::of(&(
            &solution.name,
            &solution.expectation.label,
            source.map(summarise),
        ))
    });
    let cases = selected.cases().iter().map(|case| {
        let input = match &case.input {
            Input::Stored(data) => sample(data),
            Input::Generated(call) => Some(Digest::of(&call.arguments)),
            Input::Described { seed, size } => Some(Digest::of(&(seed, size))),
        };
        let answer = match &case.answer {
            Answer::Stored(data) => sample(data),
            Answer::FromReference => None,
        };
        Digest::of(&(&case.name, input, answer))
    });
    let settings = (selected.problem.limits, selected.problem.comparison);
    Digest::of(&(settings, Vec::from_iter(solutions), Vec::from_iter(cases)))
}

/// Each machine may have built its own.
fn is_binary(start: &[u8]) -> bool {
    start.contains(&0)
}

fn sample(data: &Data) -> Option<Digest> {
    match data {
        Data::File(path) => sample_file(path).map(summarise),
        Data::Bytes(bytes) => Some(Digest::of_bytes(bytes)),
    }
}

/// The size and the start of a file. One that cannot be read is for its own shard to report.
fn sample_file(path: &Path) -> Option<(u64, Vec<u8>)> {
    let size = path.metadata().ok().filter(|about| about.is_file())?.len();
    let mut start = Vec::with_capacity(size.min(SAMPLED_BYTES) as usize);
    let file = File::open(path).ok()?;
    file.take(SAMPLED_BYTES).read_to_end(&mut start).ok()?;
    Some((size, start))
}

fn summarise((size, start): (u64, Vec<u8>)) -> Digest {
    Digest::of(&(size, Digest::of_bytes(&start)))
}

/// The report of a single run, from those of all its shards in any order, each with its file.
/// The report of a whole run, given alone, comes back as it is.
pub fn merge(mut reports: Vec<(PathBuf, Report)>) -> Result<Report> {
    if let [(_, Report { shard: None, .. })] = reports[..] {
        return Ok(reports.remove(0).1);
    }
    check_complete(&reports)?;
    reports.sort_by_key(|(_, report)| report.shard.as_ref().map(|shard| shard.index));
    let mut whole = reports.remove(0).1;
    // A lone problem may be named after its folder, which differs from machine to machine.
    let is_one_problem = whole
        .shard
        .take()
        .is_some_and(|shard| shard.problems == Some(1));
    for (_, part) in reports {
        let mut problems = part.problems.into_iter().peekable();
        if let Some(last) = whole.problems.last_mut()
            && let Some(rest) = problems.next_if(|first| is_one_problem || first.name == last.name)
        {
            // Each machine scales or derives its own.
            last.time_limit_ms = last.time_limit_ms.max(rest.time_limit_ms);
            last.solutions.extend(rest.solutions);
        }
        whole.problems.extend(problems);
        // Every shard repeats what discovery found, under its own machine's paths.
        let errors = &mut whole.errors.0;
        for error in part.errors.0 {
            if !(errors.iter()).any(|known| known.name == error.name && known.cause == error.cause)
            {
                errors.push(error);
            }
        }
    }
    Ok(whole)
}

fn check_complete(reports: &[(PathBuf, Report)]) -> Result<()> {
    let mut seen = BTreeMap::new();
    let mut first: Option<(&Path, &Shard)> = None;
    for (path, report) in reports {
        let shard = shard_of(path, report)?;
        let (first_path, first_shard) = *first.get_or_insert((path, shard));
        check_same_run(shard, first_shard, first_path).map_err(|error| error.in_file(path))?;
        if let Some(earlier) = seen.insert(shard.index, path) {
            let (index, count, earlier) = (shard.index, shard.count, earlier.display());
            let cause = format!("shard {index}/{count} is repeated: {earlier} holds it too");
            return Err(Error::at(path, cause, "give each shard once"));
        }
    }
    let count = first.map_or(1, |(_, shard)| shard.count);
    let missing = (1..=count).filter(|index| !seen.contains_key(index));
    let named: Vec<_> = missing
        .take(MOST_MISSING_NAMED)
        .map(|index| format!("{index}/{count}"))
        .collect();
    let cause = match count - seen.len() {
        0 => return Ok(()),
        1 => format!("shard {} is missing", named[0]),
        2..=MOST_MISSING_NAMED => format!("shards {} are missing", named.join(", ")),
        all => format!("{all} shards are missing, from {} on", named[0]),
    };
    Err(Error::new(
        cause,
        "give the report of every shard; check that each one finished",
    ))
}

fn shard_of<'a>(path: &Path, report: &'a Report) -> Result<&'a Shard> {
    let cause = match &report.shard {
        Some(shard) if (1..=shard.count).contains(&shard.index) => return Ok(shard),
        Some(shard) => format!("there is no shard {}/{}", shard.index, shard.count),
        None => "this is the report of a whole run, not of a shard".to_owned(),
    };
    Err(Error::at(
        path,
        cause,
        "merge only what `judge --shard K/N --format json` wrote",
    ))
}

fn check_same_run(shard: &Shard, other: &Shard, other_path: &Path) -> Result<()> {
    let other_path = other_path.display();
    if shard.count != other.count {
        let (count, other_count) = (shard.count, other.count);
        let cause = format!(
            "mismatched shard: it is one of {count}, but {other_path} is one of {other_count}"
        );
        return Err(Error::new(
            cause,
            "give every shard the same N in `--shard K/N`",
        ));
    }
    if shard.plan != other.plan {
        let cause = format!(
            "mismatched shard: its solutions, cases or limits differ from those of {other_path}"
        );
        return Err(Error::new(
            cause,
            "run every shard on the same files, with the same targets and flags",
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
