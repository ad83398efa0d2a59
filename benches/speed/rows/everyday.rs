//! Edit, judge, edit: a C++, a Java and a Python solution on 100 cases.

use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::compare;
use crate::Result;
use crate::context::{self, Context, Judge};
use crate::peers::Peer;
use crate::table::Table;
use crate::timing::{Run, Subject, time_in_turns};
use crate::workload::{Case, Program, Workload};

const CPP: &str = "median.cpp";
const SOLUTIONS: [Program; 3] = [
    (CPP, include_str!("../programs/median.cpp")),
    ("Median.java", include_str!("../programs/Median.java")),
    ("median.py", include_str!("../programs/median.py")),
];
const TWO_JOBS: &[&str] = &["--jobs=2"];

fn case(seed: usize) -> Case {
    let mut numbers: Vec<_> = (1..=101)
        .map(|index| index * (seed + 7919) % 10_007)
        .collect();
    let words: Vec<_> = numbers.iter().map(usize::to_string).collect();
    numbers.sort_unstable();
    (
        format!("101\n{}\n", words.join(" ")),
        format!("{}\n", numbers[50]),
    )
}

/// Every tool has built the solutions.
fn medians<'a>(context: &'a Context, peers: &[Peer]) -> Result<Workload<'a>> {
    let mut workload = Workload::new(context, "everyday", &SOLUTIONS)?;
    workload.warm_up(case(0), peers)?;
    workload.set_cases((1..=context.size(100, 2)).map(case))?;
    Ok(workload)
}

fn fill_caches(workload: &Workload) -> Result<()> {
    let mut judges = workload.context.judges();
    judges.try_for_each(|judge| workload.run_judge(judge, TWO_JOBS).map(drop))
}

pub fn unchanged(context: &Context, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: nothing changed";
    let workload = medians(context, &Peer::ALL)?;
    fill_caches(&workload)?;
    compare(
        context,
        table,
        name,
        workload.judge(TWO_JOBS),
        workload.peers(),
    )
}

pub fn edited(context: &Context, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: the C++ file edited";
    let workload = medians(context, &Peer::ALL)?;
    let edit = || workload.edit(CPP);
    edit()?;
    fill_caches(&workload)?;
    for judge in context.judges() {
        wait_for_precompiled_header(&workload, judge)?;
    }

    let judge = workload.judge(TWO_JOBS).with_setup(edit);
    let peers = workload
        .peers()
        .into_iter()
        .map(|peer| peer.with_setup(edit));
    compare(context, table, name, judge, peers)?;
    compile(&workload, table)
}

pub fn wait_for_precompiled_header(workload: &Workload, judge: &Judge) -> Result<()> {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(600) {
        let mut files = WalkDir::new(workload.cache(judge)).into_iter().flatten();
        if files.any(|file| {
            let is_published = file.path().iter().any(|folder| folder == "entries");
            is_published && file.file_name() == "stdc++.h.gch"
        }) {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(200));
    }
    Err("the precompiled header never appeared".into())
}

/// The judge's time includes its own start and one case.
fn compile(workload: &Workload, table: &mut Table) -> Result<()> {
    let context = workload.context;
    let source = format!("solutions/{CPP}");
    let judge = context.judge_subject(5, |judge| {
        workload.edit(CPP)?;
        Run::of(&mut workload.judge_command(judge, &[&source, "--case=1"]))?.seconds_if_successful()
    });
    let plain = Subject::new("`g++`", context.repeats(5), || {
        let arguments = ["-O2", "-std=gnu++20", "-o", "plain", &source];
        Run::of(workload.command("g++").args(arguments))?.seconds_if_successful()
    });
    compare(context, table, "the same, its compile", judge, [plain])
}

pub fn cold(context: &Context, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: empty cache";
    let workload = medians(context, &[])?;
    let mut judge = context.judge_subject(3, |judge| {
        context::empty(&workload.cache(judge))?;
        workload.run_judge(judge, TWO_JOBS)
    });
    let empty_build = || context::empty(&workload.folder.join("build"));
    let mut shell = [workload.shell_loop().with_setup(empty_build)];
    // The two are close enough that one run of the shell loop would say little.
    time_in_turns(&mut judge, &mut shell, context.budget.saturating_mul(2))?;
    table.times(name, &judge, &shell);
    Ok(())
}
