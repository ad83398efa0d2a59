//! `judge clean`.

use super::{Context, Exit, output};
use crate::model::Result;
use crate::report::{text, words};

pub fn run(context: &Context) -> Result<Exit> {
    let freed = words::memory(context.cache.clean()? / 1024);
    let place = text::printable(&context.cache.root().to_string_lossy());
    output::print(|out| writeln!(out, "Freed {freed} in {place}"))?;
    Ok(Exit::Success)
}
