//! Validating a million numbers: a description against a testlib validator.

use std::fmt::Write;

use super::compare;
use crate::Result;
use crate::context::{self, Context};
use crate::table::Table;
use crate::timing::{Run, Subject};
use crate::workload::{Program, Workload};

const SOLUTION: Program = ("add.cpp", include_str!("../programs/add.cpp"));

/// Only the last rule is broken. So each tool shows that it got that far, and the judge neither
/// runs a solution nor remembers the case as valid.
const SETTINGS: &str = r#"
input = "N\nA_1 ... A_N"
constraints = "1 <= N <= 10^6\n1 <= A_i <= 10^9\nN is odd"
"#;

pub fn million_numbers(context: &Context, table: &mut Table) -> Result<()> {
    let count = context.size(1_000_000, 10) as u64;
    let mut input = format!("{count}\n1");
    for index in 1..count {
        write!(input, " {}", 1 + index * 2_654_435_761 % 1_000_000_000)?;
    }
    let mut workload = Workload::new(context, "validation", &[SOLUTION])?;
    workload.set_cases([(input + "\n", "0\n".to_owned())])?;
    context::write(&workload.folder.join("cases/problem.toml"), SETTINGS)?;
    let workload = &workload;

    let ours = Subject::new("judge", context.repeats(9), || {
        let run = Run::of(&mut workload.judge_command(&context.judge, &[]))?;
        run.seconds_if(run.count("which breaks `N is odd`") > 0)
    });
    let mut others = Vec::new();
    if let Some(header) = std::env::var_os("JUDGE_BENCH_TESTLIB") {
        let source = include_str!("../programs/validator.cpp");
        context::write(&workload.folder.join("validator.cpp"), source)?;
        std::fs::copy(header, workload.folder.join("testlib.h"))?;
        let build = ["-O2", "-o", "validator", "validator.cpp"];
        Run::of(workload.command("g++").args(build))?.seconds_if_successful()?;
        others.push(Subject::new("testlib", context.repeats(9), || {
            let script = "exec ./validator < cases/1.in";
            let run = Run::of(workload.command("sh").args(["-c", script]))?;
            run.seconds_if(run.count("N is even") == 1)
        }));
    }
    compare(context, table, "Validating a million numbers", ours, others)
}
