//! Whether the judge reports the memory and the time that a program is known to use.

use crate::Result;
use crate::context::Context;
use crate::table::{Table, figure};
use crate::timing::Run;
use crate::workload::Workload;

pub fn memory_and_time(context: &Context, table: &mut Table) -> Result<()> {
    let program = ("spend.c", include_str!("../programs/spend.c"));
    let mut workload = Workload::new(context, "accuracy", &[program])?;
    for (name, input, field, scale, truth, unit) in [
        (
            "touches 100 MiB",
            "100 0",
            "memory_kib",
            1024.0,
            100.0,
            "MiB",
        ),
        ("burns 500 ms", "0 500", "cpu_ms", 1.0, 500.0, "ms"),
    ] {
        workload.set_cases(vec![(input.into(), "done".into()); context.repeats(5)])?;
        let run = Run::of(&mut workload.judge_command(&context.judge, &["--fresh", "--jobs=1"]))?;
        run.seconds_if_successful()?;
        let report = run.json()?;
        let cases = report["problems"][0]["solutions"][0]["cases"].as_array();
        let readings = cases
            .into_iter()
            .flatten()
            .filter_map(|case| Some(case[field].as_f64()? / scale));
        let error = |reading: f64| 100.0 * (reading - truth).abs() / truth;
        let worst = readings.max_by(|one, other| error(*one).total_cmp(&error(*other)));
        let worst = worst.ok_or("no case was judged")?;
        table.line([
            &format!("A program that {name}: the worst reading"),
            &format!("{} {unit}", figure(worst)),
            "",
            "",
            &format!("{}% off", figure(error(worst))),
        ]);
    }
    Ok(())
}
