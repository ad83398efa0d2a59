//! `judge doctor`.

use super::context::cache_size;
use super::{Context, Exit, output};
use crate::compile::Toolchains;
use crate::discover;
use crate::model::Result;
use crate::report::style::{CAUTION, GOOD, STRONG, paint};
use crate::report::text::{one_line, pad};
use crate::report::words;
use crate::sandbox::{Confinement, Features, HardLimit};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The confinement to report on
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: Confinement,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let toolchains = Toolchains::new(&context.cache);
    let mut lines = vec![paint(STRONG, "Toolchains")];
    for language in discover::languages(&context.folder)?
        .iter()
        .filter(|language| !language.tools.is_empty())
    {
        let (status, facts) = match toolchains.find(language) {
            Ok(toolchain) => {
                let version = toolchain.version.lines().take(1).map(String::from);
                let place = toolchain.tool.iter().map(|tool| tool.display().to_string());
                (
                    paint(GOOD, "found  "),
                    version.chain(place).collect::<Vec<_>>(),
                )
            }
            Err(advice) => (
                paint(CAUTION, "missing"),
                advice.split("; ").map(String::from).collect(),
            ),
        };
        let facts: Vec<_> = facts.iter().map(|fact| one_line(fact)).collect();
        lines.push(format!(
            "  {} {status} {}",
            pad(&one_line(&language.name), 10),
            facts.join(&format!("\n{:21}", ""))
        ));
    }

    lines.extend([
        String::new(),
        paint(STRONG, "The sandbox keeps a solution from"),
    ]);
    let limits = ("passing its time, memory and output limits", true);
    let features = Features::select(args.sandbox)?;
    for (protection, is_enforced) in [limits].into_iter().chain(features.protections()) {
        let status = if is_enforced {
            paint(GOOD, "enforced    ")
        } else {
            paint(CAUTION, "not enforced")
        };
        lines.push(format!("  {status}  {protection}"));
    }
    for limit in HardLimit::all_low() {
        let label = paint(CAUTION, "too low     ");
        lines.push(format!("  {label}  {limit}: {}", HardLimit::FIX));
    }

    lines.extend([String::new(), paint(STRONG, "Spares")]);
    lines.push(if features.allows_spares() {
        let effect = "static C, C++ and Rust programs can skip their start-up";
        format!("  {}  {effect}", paint(GOOD, "available"))
    } else {
        let needs = "they need x86-64, Linux 6.12 and the whole sandbox";
        format!("  {}  {needs}", paint(CAUTION, "unavailable"))
    });

    let cache = one_line(&context.cache.root().to_string_lossy());
    lines.extend([String::new(), paint(STRONG, "Cache")]);
    lines.push(format!(
        "  {cache}, at most {}",
        words::memory(cache_size()? / 1024)
    ));
    output::print(|out| writeln!(out, "{}", lines.join("\n")))?;
    context.cache.scratch()?;
    Ok(Exit::Success)
}
