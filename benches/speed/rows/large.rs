//! One large output: what comparing costs. The program only writes one block again and again.

use super::compare;
use crate::Result;
use crate::context::Context;
use crate::peers::Peer;
use crate::table::{Table, figure};
use crate::timing::{Run, Subject, run_with_peak_mib};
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
    context: &'a Context,
    style: &str,
    megabytes: usize,
    peers: &[Peer],
) -> Result<Workload<'a>> {
    let mut workload = Workload::new(context, "large", &[FLOOD])?;
    workload.tolerance = (style == "floats").then_some("1e-6");
    workload.warm_up(case(style, 1), peers)?;
    workload.set_cases([case(style, context.size(megabytes * 10, 2))])?;
    Ok(workload)
}

pub fn equal(context: &Context, table: &mut Table) -> Result<()> {
    let name = "100 MB of equal output";
    let workload = flood(context, "integers", 100, &[])?;
    let copy = Subject::new("`cp` and `cmp`", context.repeats(5), || {
        let script = "cp --reflink=never cases/1.out copy && cmp copy cases/1.out && rm copy";
        Run::of(workload.command("sh").args(["-c", script]))?.seconds_if_successful()
    });
    compare(context, table, name, workload.judge(FRESH), [copy])?;
    let (_, peak) = run_with_peak_mib(&workload.judge_command(&context.judge, FRESH))?;
    table.line([
        "the same, peak memory",
        &format!("{} MiB", figure(peak)),
        "",
        "",
        "",
    ]);
    Ok(())
}

pub fn crlf(context: &Context, table: &mut Table) -> Result<()> {
    let workload = flood(context, "crlf", 100, &Peer::ALL)?;
    against_peers("100 MB that differs only by CRLF", &workload, table)
}

pub fn floats(context: &Context, table: &mut Table) -> Result<()> {
    let workload = flood(context, "floats", 50, &Peer::ALL)?;
    against_peers("50 MB of floats with a tolerance", &workload, table)
}

fn against_peers(name: &str, workload: &Workload, table: &mut Table) -> Result<()> {
    compare(
        workload.context,
        table,
        name,
        workload.judge(FRESH),
        workload.peers(),
    )
}
