//! Many tiny cases: what each case costs, beyond its program.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::peers::Peer;
use crate::race::{Contender, peak_mib};
use crate::site::Site;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::{Table, figure};
use crate::workload::{Case, Program, Workload};

const C: Program = ("add.c", include_str!("../programs/add.c"));
const CPP: Program = ("add.cpp", include_str!("../programs/add.cpp"));
const ONE_JOB: &[&str] = &["--fresh", "--jobs=1"];
const TWO_JOBS: &[&str] = &["--fresh", "--jobs=2"];

fn sum(number: usize) -> Case {
    (format!("{number} 7\n"), format!("{}\n", number + 7))
}

fn sums<'a>(
    site: &'a Site,
    name: &str,
    program: Program,
    cases: usize,
    peers: &[Peer],
) -> Result<Workload<'a>> {
    let mut workload = Workload::new(site, name, &[program])?;
    workload.rehearse(sum(0), peers)?;
    workload.set_cases((1..=cases).map(sum))?;
    Ok(workload)
}

pub fn floor(site: &Site, table: &mut Table) -> Result<()> {
    let name = "3,000 tiny cases, static C, one job";
    let workload = sums(site, "floor", C, site.size(3000, 10), &[])?;
    let mut judge = workload.judge("judge", ONE_JOB);
    let mut floor = Contender::new("spawn and wait", site.repeats(5), || {
        spawn_and_wait(&workload)
    });
    table.race(name, [&mut judge, &mut floor])?;
    table.ratio(name, &judge, &floor, AtMost(2.0, Some(1.25)));
    Ok(())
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

pub fn against_peers(site: &Site, table: &mut Table) -> Result<()> {
    let name = "1,000 tiny C++ cases, two jobs";
    let workload = sums(site, "tiny", CPP, site.size(1000, 4), &Peer::ALL)?;
    let mut judge = workload.judge("judge", TWO_JOBS);
    let mut alone = workload.judge("judge, one job", ONE_JOB);
    let (mut shell, mut peers) = (workload.shell_loop(), workload.peers());
    table.race(
        name,
        [&mut judge, &mut alone, &mut shell]
            .into_iter()
            .chain(&mut peers),
    )?;
    table.against_fastest(name, &judge, &peers, AtLeast(20.0, Some(40.0)));
    table.ratio(
        "the same, against one job",
        &judge,
        &alone,
        AtLeast(1.6, Some(1.9)),
    );
    Ok(())
}

pub fn scale(site: &Site, table: &mut Table) -> Result<()> {
    let (name, goal) = ("100,000 cases against 10,000", AtMost(12.0, Some(10.0)));
    let many = sums(site, "many", C, site.size(100_000, 100), &[])?;
    let few = sums(site, "few", C, many.cases / 10, &[])?;
    let mut long = many.judge("100,000 cases", TWO_JOBS);
    let mut short = few.judge("10,000 cases", TWO_JOBS);
    table.race(name, [&mut long, &mut short])?;
    table.ratio(name, &long, &short, goal);

    let large = peak_mib(&many.judge_command(TWO_JOBS))?;
    let small = peak_mib(&few.judge_command(TWO_JOBS))?;
    let [judge, against] = [large, small].map(|peak| format!("{} MiB", figure(peak)));
    table.value(
        "the same, peak memory",
        [&judge, &against],
        large / small,
        "×",
        goal,
    );
    Ok(())
}
