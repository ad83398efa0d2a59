//! Renders results and events, with a module for each format.

mod changes;
mod error;
#[cfg(test)]
mod fixtures;
pub mod html;
mod human;
mod json;
mod junit;
pub mod lab;
mod list;
mod markdown;
mod omissions;
mod progress;
mod rerun;
#[cfg(test)]
mod schema_tests;
mod snapshot;
mod spreadsheet;
pub mod style;
mod summary;
mod survey;
pub mod text;
pub mod words;

use std::io::{self, Write};

use crate::model::Report;

pub use error::write_error;
pub use human::screen::Screen;
pub use list::write_list;
pub use progress::Progress;
pub use rerun::RerunCommand;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    /// A grid of verdicts, and each unexpected failure explained
    #[default]
    Human,
    /// Everything that was measured, for scripts and for `judge merge`
    Json,
    /// Verdicts only, the same bytes on every machine
    Snapshot,
    /// JUnit XML, for CI dashboards
    Junit,
    /// Tables, for a job summary
    Markdown,
    /// One page that works offline
    Html,
    /// A row for each solution, or for each author of a survey
    Csv,
}

impl ReportFormat {
    /// Whether the format also shows the input and output of cases that passed.
    pub fn shows_every_case(self) -> bool {
        self == Self::Html
    }
}

/// Only `Human` has styles, which the caller's stream strips where they are not wanted.
pub fn write(
    format: ReportFormat,
    report: &Report,
    rerun: &RerunCommand,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        ReportFormat::Human => write_lines(&human::lines(report, rerun), out),
        ReportFormat::Json => json::write(report, out),
        ReportFormat::Snapshot => write_lines(&snapshot::lines(report), out),
        ReportFormat::Junit => out.write_all(junit::document(report, rerun).as_bytes()),
        ReportFormat::Markdown => write_lines(&markdown::lines(report, rerun), out),
        ReportFormat::Csv => spreadsheet::write(report, out),
        ReportFormat::Html => out.write_all(html::document(report, rerun)?.as_bytes()),
    }
}

/// Every run in full.
pub fn write_runs(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    write_lines(&human::runs::lines(report), out)
}

/// What matters most of a report, in the room that `screen` has.
pub fn write_screen(
    report: &Report,
    rerun: &RerunCommand,
    screen: &Screen,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_lines(&screen.lines(report, rerun), out)
}

/// Writes all lines at once, so that a line-buffered stream makes one system call.
fn write_lines(lines: &[String], out: &mut dyn Write) -> io::Result<()> {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    out.write_all(text.as_bytes())
}
