//! Building the mutants of a 40-line solution and judging them on 20 cases. The problem has no
//! description or generator, so there is no search.

use std::cell::Cell;
use std::rc::Rc;

use super::everyday::wait_for_precompiled_header;
use crate::Result;
use crate::context::Context;
use crate::table::Table;
use crate::timing::{Run, Subject, time_in_turns};
use crate::workload::{Case, Program, Workload};

const CPP: Program = ("sequence.cpp", include_str!("../programs/sequence.cpp"));
const PYTHON: Program = ("sequence.py", include_str!("../programs/sequence.py"));

fn case(seed: usize) -> Case {
    let value = |index: usize| ((index * index * 7919 + seed * 104_729) % 201) as i64 - 100;
    let values = Vec::from_iter((0..3 * seed + 1).map(value));
    let (mut inversions, mut lengths, mut best) = (0, Vec::new(), i64::MIN);
    for (end, last) in values.iter().enumerate() {
        inversions += values[..end].iter().filter(|it| *it > last).count();
        let before = (0..end).filter(|&at| values[at] < *last);
        lengths.push(1 + before.map(|at| lengths[at]).max().unwrap_or(0));
        let runs = (0..=end).map(|start| values[start..=end].iter().sum());
        best = runs.fold(best, i64::max);
    }
    let longest = lengths.into_iter().max().unwrap_or(0);
    let words = Vec::from_iter(values.iter().map(i64::to_string)).join(" ");
    (
        format!("{}\n{words}\n", values.len()),
        format!("{inversions} {longest} {best}\n"),
    )
}

fn sequences(context: &Context, solution: Program) -> Result<Workload<'_>> {
    let mut workload = Workload::new(context, "audit", &[solution])?;
    workload.warm_up(case(0), &[])?;
    workload.set_cases((1..=context.size(20, 2)).map(case))?;
    Ok(workload)
}

pub fn cpp(context: &Context, table: &mut Table) -> Result<()> {
    let workload = sequences(context, CPP)?;
    workload.edit(CPP.0)?;
    workload.run_judge(&context.judge, &[])?;
    wait_for_precompiled_header(&workload, &context.judge)?;
    let plain = Subject::new("`g++`", context.repeats(5), || {
        let arguments = ["-O2", "-o", "plain", "solutions/sequence.cpp"];
        Run::of(workload.command("g++").args(arguments))?.seconds_if_successful()
    });
    audit(&workload, table, "C++", plain)
}

pub fn python(context: &Context, table: &mut Table) -> Result<()> {
    let workload = sequences(context, PYTHON)?;
    let cold = Subject::new("judging it cold", context.repeats(5), || {
        workload.run_judge(&context.judge, &["--fresh", "--start=cold"])
    });
    audit(&workload, table, "Python", cold)
}

/// The solution is edited before each audit, so that no build or result of the last is reused.
fn audit<'a>(
    workload: &'a Workload,
    table: &mut Table,
    language: &str,
    other: Subject<'a>,
) -> Result<()> {
    let context = workload.context;
    let total = Rc::new(Cell::new(0));
    let counted = Rc::clone(&total);
    let mut ours = Subject::new("judge", context.repeats(5), move || {
        workload.edit(workload.solutions[0])?;
        let run = Run::of(&mut workload.bare_judge_command(&context.judge, &["audit"]))?;
        let mutants = &run.json()?["problems"][0]["mutants"];
        let count = |key: &str| mutants[key].as_u64().unwrap_or(0);
        counted.set(count("total"));
        run.seconds_if(count("caught") * 2 > count("total"))
    });
    let mut others = [other];
    time_in_turns(&mut ours, &mut others, context.budget)?;
    let name = format!("Auditing 40 lines of {language}: {} mutants", total.get());
    table.times(&name, &ours, &others);
    Ok(())
}
