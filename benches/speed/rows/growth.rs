//! Whether `judge growth` names the known complexity of the Stone Game solutions.

use std::time::Instant;

use crate::Result;
use crate::context::Context;
use crate::table::Table;
use crate::timing::Run;
use crate::workload::Workload;

/// Each with its class, and the measures that must show it.
const KNOWN: [(&str, &str, &[&str]); 4] = [
    ("stone-game/dp_cpp_port.rs", "n^2", &["time", "memory"]),
    ("stone-game/dp_java_port.rs", "n^2", &["time", "memory"]),
    ("stone-game/proof.rs", "1", &["time"]),
    ("stone-game-margin/linear.rs", "n", &["time"]),
];

pub fn classes(context: &Context, table: &mut Table) -> Result<()> {
    let workload = Workload::new(context, "growth", &[])?;
    for (target, class, measures) in KNOWN {
        let (started, mut runs, mut right) = (Instant::now(), 0, 0);
        while runs < context.repeats(10) && started.elapsed() < context.budget {
            runs += 1;
            let mut command = workload.bare_judge_command(&context.judge, &["growth", target]);
            let run = Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR")))?;
            let report = run.json()?;
            let found = measures
                .iter()
                .filter_map(|measure| report["solutions"][0][measure]["class"].as_str());
            let found: Vec<_> = found.collect();
            eprintln!("  {target}: {} in {:.1} s", found.join(", "), run.seconds);
            right += usize::from(found == vec![class; measures.len()]);
        }
        let measures = measures.join(" and ");
        table.line([
            &format!("Growth of `{target}`: `{class}` in {measures}"),
            "",
            "",
            "",
            &format!("{right} of {runs} runs"),
        ]);
    }
    Ok(())
}
