//! Many tiny cases of a method: what the runtime's start and the driver cost.

use std::time::Instant;

use super::compare;
use crate::Result;
use crate::context::Context;
use crate::table::Table;
use crate::timing::Subject;
use crate::workload::{Case, Program, Workload};

const PYTHON: Program = ("total.py", include_str!("../programs/total.py"));
const JAVA: Program = ("Total.java", include_str!("../programs/Total.java"));

fn total(number: usize) -> Case {
    (format!("[{number},3,4]\n"), format!("{}\n", number + 7))
}

fn totals(context: &Context, program: Program, cases: usize) -> Result<Workload<'_>> {
    let mut workload = Workload::new(context, "method", &[program])?;
    workload.signature = Some("total(numbers: int[]) -> int");
    workload.warm_up(total(0), &[])?;
    workload.set_cases((1..=cases).map(total))?;
    Ok(workload)
}

pub fn python(context: &Context, table: &mut Table) -> Result<()> {
    let name = "200 tiny cases of a Python method, one job";
    let workload = totals(context, PYTHON, context.size(200, 4))?;
    let bare = Subject::new("a bare interpreter", context.repeats(5), || {
        let mut command = workload.command(&context.python);
        command.args(["-S", "-c", "pass"]);
        let started = Instant::now();
        for _ in 0..workload.cases {
            if !command.status()?.success() {
                return Err("the interpreter failed".into());
            }
        }
        Ok(started.elapsed().as_secs_f64())
    });
    let judge = workload.judge(&["--fresh", "--jobs=1"]);
    compare(context, table, name, judge, [bare])
}

pub fn java(context: &Context, table: &mut Table) -> Result<()> {
    let name = "100 tiny cases of a Java method, two jobs";
    let workload = totals(context, JAVA, context.size(100, 2))?;
    let judge = workload.judge(&["--fresh", "--jobs=2"]);
    compare(context, table, name, judge, [])
}
