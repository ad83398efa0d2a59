//! `judge doctor`.

mod toolchains;

use super::context::cache_size;
use super::{Context, Exit, output};
use crate::compile::Toolchains;
use crate::discover;
use crate::model::Result;
use crate::report::style::{CAUTION, GOOD, STRONG, paint};
use crate::report::text::one_line;
use crate::report::words;
use crate::sandbox::{Confinement, Features, HardLimit};

const SCREEN_LINES: usize = 24;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show only these languages: where each tool is, or how to install it
    #[arg(value_name = "LANGUAGE")]
    languages: Vec<String>,
    /// The confinement to report on
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: Confinement,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let languages = discover::languages(&context.folder)?;
    let toolchains = Toolchains::new(&context.cache);
    let lines = if args.languages.is_empty() {
        let machine = machine(args.sandbox, context)?;
        let room = SCREEN_LINES.saturating_sub(machine.len());
        [toolchains::summary(&languages, &toolchains, room), machine].concat()
    } else {
        toolchains::details(&args.languages, &languages, &toolchains)?
    };
    output::print(|out| writeln!(out, "{}", lines.join("\n")))?;
    context.cache.scratch()?;
    Ok(Exit::Success)
}

/// The sections on the sandbox, spares and the cache.
fn machine(sandbox: Confinement, context: &Context) -> Result<Vec<String>> {
    let mut lines = vec![paint(STRONG, "The sandbox keeps a solution from")];
    let limits = ("passing its time, memory and output limits", true);
    let features = Features::select(sandbox)?;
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

    lines.push(paint(STRONG, "Spares"));
    lines.push(if features.allows_spares() {
        let effect = "Python and static C, C++ and Rust programs can skip their start-up";
        format!("  {}  {effect}", paint(GOOD, "available"))
    } else {
        let needs = "they need x86-64, Linux 6.12 and the whole sandbox";
        format!("  {}  {needs}", paint(CAUTION, "unavailable"))
    });

    let cache = one_line(&context.cache.root().to_string_lossy());
    lines.push(paint(STRONG, "Cache"));
    lines.push(format!(
        "  {cache}, at most {}",
        words::memory(cache_size()? / 1024)
    ));
    Ok(lines)
}
