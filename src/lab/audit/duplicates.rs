//! `duplicate-cases`: two cases with one input.

use std::collections::HashMap;

use super::{Finding, Kind};
use crate::check::CaseData;
use crate::engine::Engine;
use crate::model::{Problem, Result};
use crate::store::Digest;

const MOST_NAMED: usize = 5;

/// The same for cases whose inputs differ only in trailing blanks.
pub fn digest(case: &CaseData) -> Result<Digest> {
    let input = case.bytes(case.input)?;
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.map(<[u8]>::trim_ascii_end).collect();
    Ok(Digest::of(&(lines, case.options)))
}

pub fn check(engine: &Engine, problem: &Problem, cases: &[CaseData]) -> Result<Option<Finding>> {
    let digests = engine.map(cases, |_, case| digest(case))?;
    // Subtasks repeat each other's cases on purpose, so each is checked on its own.
    let groups = problem.scoring.iter().flat_map(|root| root.all());
    let members =
        groups.flat_map(|group| group.cases.iter().map(move |case| (&**case, &group.name)));
    let group_of: HashMap<_, _> = members.collect();

    let (mut first_with, mut pairs) = (HashMap::new(), Vec::new());
    for (case, digest) in cases.iter().zip(digests) {
        let first = *first_with
            .entry((group_of.get(case.name), digest))
            .or_insert(case.name);
        if first != case.name {
            pairs.push(format!("{} has the same input as {first}", case.name));
        }
    }
    if pairs.len() > MOST_NAMED {
        let more = pairs.len() - MOST_NAMED;
        pairs.splice(MOST_NAMED.., [format!("{more} more cases repeat another")]);
    }
    let fix = "delete the copy, or make it test something else";
    Ok((!pairs.is_empty()).then(|| Finding::new(Kind::DuplicateCases, pairs.join("; "), fix)))
}
