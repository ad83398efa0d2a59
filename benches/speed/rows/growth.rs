//! Whether `judge growth` names the known complexity of the Stone Game solutions.

use crate::Result;
use crate::race::Run;
use crate::site::Site;
use crate::table::Goal::AtLeast;
use crate::table::Table;
use crate::workload::Workload;

/// Each with its class, and the measures that must show it.
const KNOWN: [(&str, &str, &[&str]); 4] = [
    ("stone-game/dp_cpp_port.rs", "n^2", &["time", "memory"]),
    ("stone-game/dp_java_port.rs", "n^2", &["time", "memory"]),
    ("stone-game/proof.rs", "1", &["time"]),
    ("stone-game-margin/linear.rs", "n", &["time"]),
];

pub fn classes(site: &Site, table: &mut Table) -> Result<()> {
    let (workload, runs) = (Workload::new(site, "growth", &[])?, site.repeats(10));
    for (target, class, measures) in KNOWN {
        let mut right = 0;
        for _ in 0..runs {
            let mut command = workload.bare_judge_command(&["growth", target]);
            let run = Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR")))?;
            let report = run.json()?;
            let found = measures
                .iter()
                .filter_map(|measure| report["solutions"][0][measure]["class"].as_str());
            let found: Vec<_> = found.collect();
            eprintln!("  {target}: {} in {:.1} s", found.join(", "), run.seconds);
            right += usize::from(found == vec![class; measures.len()]);
        }
        table.value(
            &format!(
                "Growth of `{target}`: `{class}` in {}",
                measures.join(" and ")
            ),
            [&format!("{right} of {runs} runs"), ""],
            (100 * right) as f64 / runs as f64,
            "%",
            AtLeast(90.0, None),
        );
    }
    Ok(())
}
