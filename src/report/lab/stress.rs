//! The report of `judge stress`.

use std::io::{self, Write};

use serde::Serialize;

use super::with_commas;
use crate::lab::stress::{Finding, Stress};
use crate::model::{REPORT_SCHEMA, Signature, Verdict};
use crate::notation;
use crate::report::human::{case_fields, data_lines, field};
use crate::report::style::{BAD, CAUTION, GOOD, QUIET, STRONG, paint};
use crate::report::text::{COLUMNS, clip, hang, lines_of, one_line, paragraph};
use crate::report::{json, words, write_lines};
use crate::store::text::lossless;

/// The width left beside a field's label.
const VALUE_COLUMNS: usize = COLUMNS - 14;
/// More than `judge run` shows, since a shrunk input is meant to be read whole.
const INPUT_LINES: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum StressFormat {
    /// The smallest failing input, explained
    Human,
    /// The same for scripts, with nothing cut short
    Json,
}

pub struct StressReport<'a> {
    pub stress: &'a Stress,
    pub solution: &'a str,
    pub reference: Option<&'a str>,
    pub signature: Option<&'a Signature>,
    pub saved: &'a Saved,
}

/// What `--save` did.
#[derive(Default)]
pub struct Saved {
    /// The input files that were written.
    pub files: Vec<String>,
    /// The existing cases that already have one of the failing inputs.
    pub known: Vec<String>,
}

pub fn write(format: StressFormat, report: &StressReport, out: &mut dyn Write) -> io::Result<()> {
    match format {
        StressFormat::Human => write_lines(&report.lines(), out),
        StressFormat::Json => json::write(&report.json(), out),
    }
}

#[derive(Serialize)]
struct StressJson<'a> {
    schema: u32,
    runs: u64,
    skipped: u64,
    largest_size: u64,
    search_ms: f64,
    found: Option<FindingJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    verdict: Verdict,
    seed: u64,
    size: u64,
    input: String,
    expected: String,
    output: String,
    message: Option<&'a str>,
    original: String,
    validated: bool,
    fully_shrunk: bool,
    saved: &'a [String],
}

impl StressReport<'_> {
    fn json(&self) -> StressJson<'_> {
        let found = self.stress.found.as_ref().map(|found| FindingJson {
            verdict: found.smallest.result.verdict,
            seed: found.seed,
            size: found.size,
            input: lossless(&found.smallest.input),
            expected: lossless(&found.smallest.answer),
            output: lossless(&found.smallest.output),
            message: found.smallest.result.message.as_deref(),
            original: lossless(&found.original.input),
            validated: self.stress.is_validated,
            fully_shrunk: found.is_fully_shrunk,
            saved: &self.saved.files,
        });
        StressJson {
            schema: REPORT_SCHEMA,
            runs: self.stress.runs,
            skipped: self.stress.skipped,
            largest_size: self.stress.largest_size,
            search_ms: self.stress.time.as_micros() as f64 / 1e3,
            found,
        }
    }

    fn lines(&self) -> Vec<String> {
        let Some(found) = &self.stress.found else {
            let heading = format!("{}: no failure in {}", self.solution, self.rounds());
            return headline(&paint(GOOD, "  ok"), &heading);
        };
        let verdict = found.smallest.result.verdict;
        let heading = format!("{}: {verdict} after {}", self.solution, self.rounds());
        let mut lines = headline(&paint(BAD, "FAIL"), &heading);
        lines.push(String::new());
        lines.extend(self.explanation(found));
        lines.extend(field("found by", paragraph(&origin(found), VALUE_COLUMNS)));
        if !self.stress.is_validated {
            if found.original.input != found.smallest.input {
                lines.extend(field("original", self.input(&found.original.input)));
            }
            let note = paint(CAUTION, "validity was not checked: there is no validator");
            lines.extend(field("note", [note]));
        }
        let Saved { files, known } = self.saved;
        let known = known
            .iter()
            .map(|name| format!("already, as the case {name}"));
        let saved = files.iter().cloned().chain(known);
        lines.extend(field("saved", saved.map(|entry| one_line(&entry))));
        lines
    }

    /// `46 rounds against proof.rs (31 ms, 2 invalid inputs skipped)`.
    fn rounds(&self) -> String {
        let Stress { runs, skipped, .. } = *self.stress;
        let noun = if runs == 1 { "round" } else { "rounds" };
        let against = (self.reference).map_or(String::new(), |name| format!(" against {name}"));
        let mut remarks = words::time(self.stress.time.as_secs_f64() * 1e3);
        if self.stress.found.is_none() {
            remarks += &format!(", sizes up to {}", with_commas(self.stress.largest_size));
        }
        if skipped > 0 {
            remarks += &format!(
                ", {} skipped",
                words::count(skipped as usize, "invalid input")
            );
        }
        format!("{} {noun}{against} ({remarks})", with_commas(runs))
    }

    /// Explains the failing case as `judge run` would, but shows more of its input.
    fn explanation(&self, found: &Finding) -> Vec<String> {
        let case = &found.smallest.result;
        let mut lines = case_fields(case);
        let brief = field(
            "input",
            data_lines(case.detail.as_ref().map_or("", |detail| &detail.input)),
        );
        if let Some(start) = lines.iter().position(|line| *line == brief[0]) {
            let whole = field("input", self.input(&found.smallest.input));
            lines.splice(start..start + brief.len(), whole);
        }
        lines
    }

    fn input(&self, plain: &[u8]) -> Vec<String> {
        let typed = self
            .signature
            .and_then(|signature| notation::show_input(signature, plain));
        let text = typed.unwrap_or_else(|| lossless(plain));
        let mut lines: Vec<_> = lines_of(&text).take(INPUT_LINES + 1).collect();
        let is_cut = lines.len() > INPUT_LINES
            || lines.iter().any(|line| clip(line, VALUE_COLUMNS) != *line);
        lines.truncate(INPUT_LINES);
        let mut lines: Vec<_> = lines.iter().map(|line| clip(line, VALUE_COLUMNS)).collect();
        lines.extend(is_cut.then(|| paint(QUIET, "… --save or --format json gives all of it")));
        lines
    }
}

fn headline(badge: &str, heading: &str) -> Vec<String> {
    let lines = paragraph(&one_line(heading), COLUMNS - 6);
    let lines = lines.iter().map(|line| paint(STRONG, line));
    hang(&format!("{badge}  "), lines)
}

fn origin(found: &Finding) -> String {
    let (before, after) = (found.original.input.len(), found.smallest.input.len());
    let mut text = format!("seed {}, size {}", found.seed, found.size);
    if after < before {
        let [before, after] = [before, after].map(|bytes| with_commas(bytes as u64));
        text += &format!("; shrunk from {before} bytes to {after}");
    }
    if !found.is_fully_shrunk {
        text += "; shrinking was cut short (see --shrink-for)";
    }
    text
}
