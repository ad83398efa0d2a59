//! Stress rounds: generate an input, run two C++ programs on it, compare.

use std::fs;

use crate::Result;
use crate::peers::Peer;
use crate::race::{Contender, Run};
use crate::site::{self, Site};
use crate::table::Goal::AtLeast;
use crate::table::{Table, figure};
use crate::workload::{Program, Workload};

const PROGRAMS: [Program; 3] = [
    ("narrow.cpp", include_str!("../programs/narrow.cpp")),
    ("add.cpp", include_str!("../programs/add.cpp")),
    ("pairs.cpp", include_str!("../programs/pairs.cpp")),
];

pub fn rounds(site: &Site, table: &mut Table) -> Result<()> {
    let (name, rounds) = ("1,000 stress rounds, C++, two jobs", site.size(1000, 6));
    let mut workload = Workload::new(site, "stress", &PROGRAMS)?;
    site::write(
        &workload.folder.join("stress.sh"),
        include_str!("../programs/stress.sh"),
    )?;
    Run::of(workload.command("make").args(["-s", "-j2"]))?.seconds_if_successful()?;
    workload.solutions = vec!["narrow.cpp"];
    let workload = &workload;

    let mut peers = Vec::new();
    if Peer::Oj.is_installed() {
        peers.push(Contender::new("oj", site.repeats(3), || {
            oj(workload, rounds)
        }));
    }
    if Peer::Bt.is_installed() {
        peers.push(Contender::new("bt", 1, || bt(workload, rounds)));
    }
    judge(workload, 1)?;
    let mut ours = Contender::new("judge", site.repeats(5), || judge(workload, rounds));
    let mut shell = Contender::new("shell loop", site.repeats(3), || {
        let run = Run::of(
            workload
                .command("sh")
                .args(["stress.sh", &rounds.to_string()]),
        )?;
        run.seconds_if(run.count("AC") == rounds)
    });
    table.race(name, [&mut ours, &mut shell].into_iter().chain(&mut peers))?;

    let name = format!(
        "{name}: {} a second",
        figure((rounds as f64 / ours.spread().median).round())
    );
    table.ratio(&name, &ours, &shell, AtLeast(10.0, None));
    table.against_fastest(
        "the same, against the peers",
        &ours,
        &peers,
        AtLeast(5.0, Some(10.0)),
    );
    Ok(())
}

fn judge(workload: &Workload, rounds: usize) -> Result<f64> {
    // As loose files: in `solutions/`, they would be taken for a workspace.
    let mut command = workload.bare_judge_command(&["stress", "narrow.cpp", "--jobs=2"]);
    let loose = workload.site.path("loose");
    for (name, text) in PROGRAMS {
        site::write(&loose.join(name), text)?;
    }
    command
        .current_dir(loose)
        .args(["--against=add.cpp", "--generator=pairs.cpp"]);
    let run = Run::of(command.arg(format!("--runs={rounds}")))?;
    let report = run.json()?;
    run.seconds_if(report["runs"] == rounds && report["found"].is_null())
}

/// `oj` stops only at a finding, so the generator counts the rounds and plants one in the last.
fn oj(workload: &Workload, rounds: usize) -> Result<f64> {
    let tally = workload.folder.join("tally");
    fs::write(&tally, "")?;
    site::empty(&workload.folder.join("test"))?;
    let mut command = Peer::Oj.command(workload);
    command.args([
        "generate-input",
        "-j",
        "2",
        "--hack-actual=build/narrow",
        "--hack-expected=build/add",
    ]);
    let run = Run::of(command.arg(format!("build/pairs tally {rounds}")))?;
    let done = tally.metadata()?.len() as usize;
    let seconds = run.seconds_if(done >= rounds && Peer::Oj.rejected(&run))?;
    Ok(seconds * rounds as f64 / done as f64)
}

/// `bt` runs for a time, so its rounds are counted. Its start and its builds are left out.
fn bt(workload: &Workload, rounds: usize) -> Result<f64> {
    let (package, seconds) = (Peer::Bt.package(workload.site), workload.site.size(5, 1));
    let rules =
        "solution: /generators/add.cpp\ndata: {secret: {data: {pair: 'pairs.cpp {seed}'}}}\n";
    Peer::Bt.lay_out(workload)?;
    site::write(&package.join("generators/generators.yaml"), rules)?;
    for (name, text) in &PROGRAMS[1..] {
        site::write(&package.join("generators").join(name), text)?;
    }
    let arguments = [
        "fuzz",
        "--no-bar",
        "-j",
        "2",
        "--time",
        &seconds.to_string(),
    ];
    let run = Run::of(Peer::Bt.command(workload).args(arguments))?;
    let done = run.count(": pairs.cpp ");
    run.seconds_if(done > 0 && run.count("Found 0 test cases") == 1)?;
    Ok((seconds * rounds) as f64 / done as f64)
}
