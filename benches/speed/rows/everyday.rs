//! Edit, judge, edit: a C++, a Java and a Python solution on 100 cases.

use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::Result;
use crate::peers::Peer;
use crate::race::{Contender, Run};
use crate::site::{self, Site};
use crate::table::Goal::AtLeast;
use crate::table::Table;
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

/// Every tool has built the solutions, and the judge has their results.
fn medians<'a>(site: &'a Site, peers: &[Peer]) -> Result<Workload<'a>> {
    let mut workload = Workload::new(site, "everyday", &SOLUTIONS)?;
    workload.rehearse(case(0), peers)?;
    workload.set_cases((1..=site.size(100, 2)).map(case))?;
    workload.run_judge(TWO_JOBS)?;
    Ok(workload)
}

pub fn unchanged(site: &Site, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: nothing changed";
    let workload = medians(site, &Peer::ALL)?;
    let (mut judge, mut peers) = (workload.judge("judge", TWO_JOBS), workload.peers());
    table.race(name, [&mut judge].into_iter().chain(&mut peers))?;
    table.against_fastest(name, &judge, &peers, AtLeast(100.0, Some(1000.0)));
    Ok(())
}

pub fn edited(site: &Site, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: the C++ file edited";
    let workload = medians(site, &Peer::ALL)?;
    let edit = || workload.edit(CPP);
    edit()?;
    workload.run_judge(TWO_JOBS)?;
    wait_for_precompiled_header(&workload)?;

    let mut judge = workload.judge("judge", TWO_JOBS).after(edit);
    let mut peers: Vec<_> = workload
        .peers()
        .into_iter()
        .map(|peer| peer.after(edit))
        .collect();
    table.race(name, [&mut judge].into_iter().chain(&mut peers))?;
    table.against_fastest(name, &judge, &peers, AtLeast(10.0, Some(20.0)));
    compile(&workload, table)
}

fn wait_for_precompiled_header(workload: &Workload) -> Result<()> {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(600) {
        let mut files = WalkDir::new(workload.cache()).into_iter().flatten();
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
    let (name, repeats) = ("the same, its compile", workload.site.repeats(5));
    let source = format!("solutions/{CPP}");
    let mut judge = Contender::new("judge", repeats, || {
        workload.edit(CPP)?;
        Run::of(&mut workload.judge_command(&[&source, "--case=1"]))?.seconds_if_successful()
    });
    let mut plain = Contender::new("`g++`", repeats, || {
        let arguments = ["-O2", "-std=gnu++20", "-o", "plain", &source];
        Run::of(workload.command("g++").args(arguments))?.seconds_if_successful()
    });
    table.race(name, [&mut judge, &mut plain])?;
    table.ratio(name, &judge, &plain, AtLeast(3.0, None));
    Ok(())
}

pub fn cold(site: &Site, table: &mut Table) -> Result<()> {
    let name = "C++, Java and Python on 100 cases: empty cache";
    let workload = medians(site, &[])?;
    let mut judge = Contender::new("judge", site.repeats(3), || {
        site::empty(&workload.cache())?;
        workload.run_judge(TWO_JOBS)
    });
    let mut shell = workload
        .shell_loop()
        .after(|| site::empty(&workload.folder.join("build")));
    table.race(name, [&mut judge, &mut shell])?;
    table.ratio(name, &judge, &shell, AtLeast(1.0, Some(1.5)));
    Ok(())
}
