//! Stress rounds: generate an input, run two programs on it, compare.

use std::fs;

use super::compare;
use crate::Result;
use crate::context::{self, Context, Judge};
use crate::peers::Peer;
use crate::table::Table;
use crate::timing::{Run, Subject};
use crate::workload::{Program, Workload};

/// A solution, its reference and their generator.
type Programs = [Program; 3];

const CPP: Programs = [
    ("narrow.cpp", include_str!("../programs/narrow.cpp")),
    ("add.cpp", include_str!("../programs/add.cpp")),
    ("pairs.cpp", include_str!("../programs/pairs.cpp")),
];
const PYTHON: Programs = [
    ("narrow.py", include_str!("../programs/narrow.py")),
    ("add.py", include_str!("../programs/add.py")),
    ("pairs.py", include_str!("../programs/pairs.py")),
];
const JAVA: Programs = [
    ("Narrow.java", include_str!("../programs/Narrow.java")),
    ("Add.java", include_str!("../programs/Add.java")),
    CPP[2],
];

/// Every time is scaled to this many rounds.
const ROUNDS: usize = 1000;

pub fn cpp(context: &Context, table: &mut Table) -> Result<()> {
    let (name, rounds) = (
        "1,000 stress rounds, C++, two jobs",
        context.size(ROUNDS, 6),
    );
    let workload = &built(context, &CPP)?;
    let script = include_str!("../programs/stress.sh");
    context::write(&workload.folder.join("stress.sh"), script)?;
    Run::of(workload.command("make").args(["-s", "-j2"]))?.seconds_if_successful()?;
    let runs = &format!("--runs={rounds}");
    let ours = context.judge_subject(5, |judge| stress(workload, &CPP, judge, &[runs]));
    let shell = Subject::new("shell loop", context.repeats(3), || {
        let run = Run::of(
            workload
                .command("sh")
                .args(["stress.sh", &rounds.to_string()]),
        )?;
        Ok(scaled(run.seconds_if(run.count("AC") == rounds)?, rounds))
    });
    let others = [shell].into_iter().chain(peers(workload, &CPP, rounds));
    compare(context, table, name, ours, others)
}

pub fn python(context: &Context, table: &mut Table) -> Result<()> {
    let name = "1,000 stress rounds, Python, two jobs";
    let (workload, limit) = (&built(context, &PYTHON)?, time_limit(context));
    let ours = context.judge_subject(3, |judge| stress(workload, &PYTHON, judge, &[limit]));
    let peers = peers(workload, &PYTHON, context.size(150, 6));
    compare(context, table, name, ours, peers)
}

pub fn java(context: &Context, table: &mut Table) -> Result<()> {
    let name = "1,000 stress rounds, Java, two jobs";
    let (workload, limit) = (&built(context, &JAVA)?, time_limit(context));
    let ours = context.judge_subject(3, |judge| stress(workload, &JAVA, judge, &[limit]));
    let cold = Subject::new("`--start cold`", context.repeats(3), || {
        stress(workload, &JAVA, &context.judge, &[limit, "--start=cold"])
    });
    compare(context, table, name, ours, [cold])
}

/// With real starts, a thousand rounds of Python or Java would take a minute.
fn time_limit(context: &Context) -> &'static str {
    if context.is_quick {
        "--runs=6"
    } else {
        "--for=4s"
    }
}

fn scaled(seconds: f64, rounds: usize) -> f64 {
    seconds * ROUNDS as f64 / rounds as f64
}

/// Every judge has built the programs.
fn built<'a>(context: &'a Context, programs: &Programs) -> Result<Workload<'a>> {
    let mut workload = Workload::new(context, "stress", programs)?;
    workload.solutions = vec![programs[0].0];
    // As loose files: in `solutions/`, they would be taken for a workspace.
    let loose = context.empty_folder("loose")?;
    for (name, text) in programs {
        context::write(&loose.join(name), text)?;
    }
    for judge in context.judges() {
        stress(&workload, programs, judge, &["--runs=1"])?;
    }
    Ok(workload)
}

fn stress(workload: &Workload, programs: &Programs, judge: &Judge, flags: &[&str]) -> Result<f64> {
    let [solution, reference, generator] = programs.map(|(name, _)| name);
    let arguments = [
        "stress",
        solution,
        "--against",
        reference,
        "--generator",
        generator,
    ];
    let mut command = workload.bare_judge_command(judge, &arguments);
    command.current_dir(workload.context.path("loose"));
    let run = Run::of(command.arg("--jobs=2").args(flags))?;
    let report = run.json()?;
    let rounds = report["runs"].as_u64().unwrap_or(0) as usize;
    Ok(scaled(
        run.seconds_if(rounds > 0 && report["found"].is_null())?,
        rounds,
    ))
}

fn peers<'a>(workload: &'a Workload, programs: &'a Programs, rounds: usize) -> Vec<Subject<'a>> {
    let mut peers = Vec::new();
    if Peer::Oj.is_installed() {
        let repeats = workload.context.repeats(3);
        peers.push(Subject::new("oj", repeats, move || {
            oj(workload, programs, rounds)
        }));
    }
    if Peer::Bt.is_installed() {
        peers.push(Subject::new("bt", 1, || bt(workload, programs)));
    }
    peers
}

/// `oj` stops only at a finding, so the generator counts the rounds and plants one in the last.
fn oj(workload: &Workload, programs: &Programs, rounds: usize) -> Result<f64> {
    let [solution, reference, generator] = programs.map(|(name, _)| workload.program(name));
    let tally = workload.folder.join("tally");
    fs::write(&tally, "")?;
    context::empty(&workload.folder.join("test"))?;
    let mut command = Peer::Oj.command(workload);
    command.args([
        "generate-input",
        "-j",
        "2",
        &format!("--hack-actual={solution}"),
        &format!("--hack-expected={reference}"),
    ]);
    let run = Run::of(command.arg(format!("{generator} tally {rounds}")))?;
    let done = tally.metadata()?.len() as usize;
    let seconds = run.seconds_if(done >= rounds && Peer::Oj.rejected(&run))?;
    Ok(scaled(seconds, done))
}

/// `bt` runs for a time, so its rounds are counted. Its start and its builds are left out.
fn bt(workload: &Workload, programs: &Programs) -> Result<f64> {
    let [_, reference, generator] = programs.map(|(name, _)| name);
    let (package, seconds) = (
        Peer::Bt.package(workload.context),
        workload.context.size(5, 1),
    );
    let rules = format!(
        "solution: /generators/{reference}\ndata: {{secret: {{data: {{pair: '{generator} {{seed}}'}}}}}}\n"
    );
    Peer::Bt.write_package(workload)?;
    context::write(&package.join("generators/generators.yaml"), rules)?;
    for (name, text) in &programs[1..] {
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
    let done = run.count(&format!(": {generator} "));
    run.seconds_if(done > 0 && run.count("Found 0 test cases") == 1)?;
    Ok(scaled(seconds as f64, done))
}
