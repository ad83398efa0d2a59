//! One large output: what comparing costs. The program only writes one block again and again.

use crate::Result;
use crate::peers::Peer;
use crate::race::{Contender, Run, peak_mib};
use crate::site::Site;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;
use crate::workload::{Case, Program, Workload};

const FLOOD: Program = ("flood.c", include_str!("../programs/flood.c"));
const FRESH: &[&str] = &["--fresh"];

/// The answer's lines have 10 bytes, so a block has 100 kB.
fn case(style: &str, blocks: usize) -> Case {
    let line = |index: u64| {
        let number = 100_000_000 + index * 89_989;
        match style {
            "floats" => format!("{:.7}\n", number as f64 / 1e8),
            _ => format!("{number}\n"),
        }
    };
    let block: String = (0..10_000).map(line).collect();
    (format!("{style} {blocks}\n"), block.repeat(blocks))
}

fn flood<'a>(
    site: &'a Site,
    style: &str,
    megabytes: usize,
    peers: &[Peer],
) -> Result<Workload<'a>> {
    let mut workload = Workload::new(site, "large", &[FLOOD])?;
    workload.tolerance = (style == "floats").then_some("1e-6");
    workload.rehearse(case(style, 1), peers)?;
    workload.set_cases([case(style, site.size(megabytes * 10, 2))])?;
    Ok(workload)
}

pub fn equal(site: &Site, table: &mut Table) -> Result<()> {
    let name = "100 MB of equal output";
    let workload = flood(site, "integers", 100, &[])?;
    let mut judge = workload.judge("judge", FRESH);
    let mut copy = Contender::new("`cp` and `cmp`", site.repeats(5), || {
        let script = "cp --reflink=never cases/1.out copy && cmp copy cases/1.out && rm copy";
        Run::of(workload.command("sh").args(["-c", script]))?.seconds_if_successful()
    });
    table.race(name, [&mut judge, &mut copy])?;
    table.ratio(name, &judge, &copy, AtMost(2.0, Some(1.2)));
    let peak = peak_mib(&workload.judge_command(FRESH))?;
    table.value(
        "the same, peak memory",
        ["", ""],
        peak,
        " MiB",
        AtMost(64.0, None),
    );
    Ok(())
}

pub fn crlf(site: &Site, table: &mut Table) -> Result<()> {
    let workload = flood(site, "crlf", 100, &Peer::ALL)?;
    against_peers("100 MB that differs only by CRLF", &workload, table)
}

pub fn floats(site: &Site, table: &mut Table) -> Result<()> {
    let workload = flood(site, "floats", 50, &Peer::ALL)?;
    against_peers("50 MB of floats with a tolerance", &workload, table)
}

fn against_peers(name: &str, workload: &Workload, table: &mut Table) -> Result<()> {
    let (mut judge, mut peers) = (workload.judge("judge", FRESH), workload.peers());
    table.race(name, [&mut judge].into_iter().chain(&mut peers))?;
    table.against_fastest(name, &judge, &peers, AtLeast(4.0, Some(10.0)));
    Ok(())
}
