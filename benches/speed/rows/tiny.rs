//! Many tiny cases: what each case costs, beyond its program.

use std::cell::Cell;
use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::compare;
use crate::Result;
use crate::context::{Context, Judge};
use crate::peers::Peer;
use crate::table::{Table, figure};
use crate::timing::{Subject, run_with_peak_mib};
use crate::workload::{Case, Program, Workload};

const C: Program = ("add.c", include_str!("../programs/add.c"));
const CPP: Program = ("add.cpp", include_str!("../programs/add.cpp"));
const PYTHON: Program = ("add.py", include_str!("../programs/add.py"));
const ONE_JOB: &[&str] = &["--fresh", "--jobs=1"];
const TWO_JOBS: &[&str] = &["--fresh", "--jobs=2"];

fn sum(number: usize) -> Case {
    (format!("{number} 7\n"), format!("{}\n", number + 7))
}

fn sums<'a>(
    context: &'a Context,
    name: &str,
    program: Program,
    cases: usize,
    peers: &[Peer],
) -> Result<Workload<'a>> {
    let mut workload = Workload::new(context, name, &[program])?;
    workload.warm_up(sum(0), peers)?;
    workload.set_cases((1..=cases).map(sum))?;
    Ok(workload)
}

pub fn floor(context: &Context, table: &mut Table) -> Result<()> {
    let name = "3,000 tiny cases, static C, one job";
    let workload = sums(context, "floor", C, context.size(3000, 10), &[])?;
    let floor = Subject::new("spawn and wait", context.repeats(5), || {
        spawn_and_wait(&workload)
    });
    compare(context, table, name, workload.judge(ONE_JOB), [floor])
}

/// No limit, no measurement, and the output is thrown away.
fn spawn_and_wait(workload: &Workload) -> Result<f64> {
    let mut command = Command::new(workload.folder.join("build/add"));
    command.stdout(Stdio::null());
    let started = Instant::now();
    for number in 1..=workload.cases {
        let input = File::open(workload.case_file(number, "in"))?;
        if !command.stdin(input).status()?.success() {
            return Err("the program failed".into());
        }
    }
    Ok(started.elapsed().as_secs_f64())
}

pub fn two_jobs(context: &Context, table: &mut Table) -> Result<()> {
    let name = "1,000 tiny C++ cases, two jobs";
    let workload = sums(context, "tiny", CPP, context.size(1000, 4), &Peer::ALL)?;
    let one_job = Subject::new("`judge`, one job", context.repeats(5), || {
        workload.run_judge(&context.judge, ONE_JOB)
    });
    let others = [one_job, workload.shell_loop()]
        .into_iter()
        .chain(workload.peers());
    compare(context, table, name, workload.judge(TWO_JOBS), others)
}

pub fn python(context: &Context, table: &mut Table) -> Result<()> {
    let name = "1,000 tiny cases of a Python program, two jobs";
    let workload = sums(context, "tiny", PYTHON, context.size(1000, 4), &Peer::ALL)?;
    compare(
        context,
        table,
        name,
        workload.judge(TWO_JOBS),
        workload.peers(),
    )
}

pub fn scale(context: &Context, table: &mut Table) -> Result<()> {
    let many = sums(context, "many", C, context.size(100_000, 100), &[])?;
    let few = sums(context, "few", C, many.cases / 10, &[])?;
    let (many_mib, few_mib) = (Cell::new(0.0), Cell::new(0.0));
    let run = |workload: &Workload, judge: &Judge, peak: &Cell<f64>| {
        let (run, mib) = run_with_peak_mib(&workload.judge_command(judge, TWO_JOBS))?;
        if judge.name == context.judge.name {
            peak.set(mib.max(peak.get()));
        }
        workload.seconds_if_accepted(&run)
    };
    let long = context.judge_subject(5, |judge| run(&many, judge, &many_mib));
    let against = "`judge`, 10,000 cases";
    let short = Subject::new(against, context.repeats(5), || {
        run(&few, &context.judge, &few_mib)
    });
    compare(context, table, "100,000 tiny cases", long, [short])?;

    let (large, small) = (many_mib.get(), few_mib.get());
    table.line([
        "the same, peak memory",
        &format!("{} MiB", figure(large)),
        against,
        &format!("{} MiB", figure(small)),
        &format!("{}× as much", figure(large / small)),
    ]);
    Ok(())
}
