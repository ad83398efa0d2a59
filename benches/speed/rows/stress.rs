//! Stress rounds: generate an input, run two C++ programs on it, compare.

use std::fs;

use super::compare;
use crate::Result;
use crate::context::{self, Context, Judge};
use crate::peers::Peer;
use crate::table::Table;
use crate::timing::{Run, Subject};
use crate::workload::{Program, Workload};

const PROGRAMS: [Program; 3] = [
    ("narrow.cpp", include_str!("../programs/narrow.cpp")),
    ("add.cpp", include_str!("../programs/add.cpp")),
    ("pairs.cpp", include_str!("../programs/pairs.cpp")),
];

pub fn rounds(context: &Context, table: &mut Table) -> Result<()> {
    let (name, rounds) = ("1,000 stress rounds, C++, two jobs", context.size(1000, 6));
    let mut workload = Workload::new(context, "stress", &PROGRAMS)?;
    context::write(
        &workload.folder.join("stress.sh"),
        include_str!("../programs/stress.sh"),
    )?;
    Run::of(workload.command("make").args(["-s", "-j2"]))?.seconds_if_successful()?;
    workload.solutions = vec!["narrow.cpp"];
    let workload = &workload;

    let mut peers = Vec::new();
    if Peer::Oj.is_installed() {
        peers.push(Subject::new("oj", context.repeats(3), || {
            oj(workload, rounds)
        }));
    }
    if Peer::Bt.is_installed() {
        peers.push(Subject::new("bt", 1, || bt(workload, rounds)));
    }
    for judge in context.judges() {
        stress(workload, judge, 1)?;
    }
    let ours = context.judge_subject(5, |judge| stress(workload, judge, rounds));
    let shell = Subject::new("shell loop", context.repeats(3), || {
        let run = Run::of(
            workload
                .command("sh")
                .args(["stress.sh", &rounds.to_string()]),
        )?;
        run.seconds_if(run.count("AC") == rounds)
    });
    compare(context, table, name, ours, [shell].into_iter().chain(peers))
}

fn stress(workload: &Workload, judge: &Judge, rounds: usize) -> Result<f64> {
    // As loose files: in `solutions/`, they would be taken for a workspace.
    let mut command = workload.bare_judge_command(judge, &["stress", "narrow.cpp", "--jobs=2"]);
    let loose = workload.context.path("loose");
    for (name, text) in PROGRAMS {
        context::write(&loose.join(name), text)?;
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
    context::empty(&workload.folder.join("test"))?;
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
    let (package, seconds) = (
        Peer::Bt.package(workload.context),
        workload.context.size(5, 1),
    );
    let rules =
        "solution: /generators/add.cpp\ndata: {secret: {data: {pair: 'pairs.cpp {seed}'}}}\n";
    Peer::Bt.write_package(workload)?;
    context::write(&package.join("generators/generators.yaml"), rules)?;
    for (name, text) in &PROGRAMS[1..] {
        context::write(&package.join("generators").join(name), text)?;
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
