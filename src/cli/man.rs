//! `judge man`: one manual page for all commands, from the same text as `--help`.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::{Cli, Context, Exit, output};
use crate::model::Result;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Context) -> Result<Exit> {
    output::print(write_page)?;
    Ok(Exit::Success)
}

fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut judge = Cli::command().disable_help_subcommand(true);
    judge.build();
    let page = Man::new(judge.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    for command in judge
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        write_section(command, out)?;
    }
    if judge
        .get_after_help()
        .or(judge.get_after_long_help())
        .is_some()
    {
        page.render_extra_section(out)?;
    }
    Ok(())
}

/// What would be the command's own page, with its sections as subsections.
fn write_section(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut roff = Vec::new();
    page.render_synopsis_section(&mut roff)?;
    page.render_description_section(&mut roff)?;
    page.render_options_section(&mut roff)?;
    let subsections = String::from_utf8_lossy(&roff).replace("\n.SH ", "\n.SS ");
    write!(out, ".SH \"judge {}\"\n{subsections}", command.get_name())
}
