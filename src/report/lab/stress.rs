//! The report of `judge stress`.

use std::io::{self, Write};

use serde::Serialize;

use super::with_commas;
use crate::lab::stress::{Finding, Origin, Stress, Stressed, Validity};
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
    pub reference: Option<&'a str>,
    /// The case that was shrunk, in place of a search.
    pub from: Option<&'a str>,
    pub signature: Option<&'a Signature>,
    /// One for each solution.
    pub saved: &'a [Saved],
}

/// What `--save` did.
#[derive(Clone, Default)]
pub struct Saved {
    /// The input files that were written.
    pub files: Vec<String>,
    /// The existing cases that already have the failing input.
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
    search_ms: f64,
    /// The first solution that failed, or else the first.
    #[serde(flatten)]
    first: SolutionJson<'a>,
    /// Left out if there is only one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solutions: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    name: &'a str,
    runs: u64,
    skipped: u64,
    unanswered: u64,
    largest_size: u64,
    found: Option<FindingJson<'a>>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    verdict: Verdict,
    seed: Option<u64>,
    size: Option<u64>,
    case: Option<&'a str>,
    input: String,
    expected: String,
    output: String,
    message: Option<&'a str>,
    original: String,
    validated: bool,
    unchecked: Vec<&'a str>,
    fully_shrunk: bool,
    saved: &'a [String],
}

impl StressReport<'_> {
    fn json(&self) -> StressJson<'_> {
        let solutions = &self.stress.solutions;
        let first = solutions.iter().position(|it| it.found.is_some());
        let listed = (0..solutions.len()).filter(|_| solutions.len() > 1);
        StressJson {
            schema: REPORT_SCHEMA,
            search_ms: self.stress.time.as_micros() as f64 / 1e3,
            first: self.solution_json(first.unwrap_or(0)),
            solutions: listed.map(|index| self.solution_json(index)).collect(),
        }
    }

    fn solution_json(&self, index: usize) -> SolutionJson<'_> {
        let stressed = &self.stress.solutions[index];
        let found = stressed.found.as_ref().map(|found| {
            let (seed, size, case) = match &found.origin {
                Origin::Generated { seed, size } => (Some(*seed), Some(*size), None),
                Origin::Case(name) => (None, None, Some(name.as_str())),
            };
            FindingJson {
                verdict: found.smallest.result.verdict,
                seed,
                size,
                case,
                input: lossless(&found.smallest.input),
                expected: lossless(&found.smallest.answer),
                output: lossless(&found.smallest.output),
                message: found.smallest.result.message.as_deref(),
                original: lossless(&found.original.input),
                validated: self.stress.validity == Validity::Checked,
                unchecked: self.unchecked().collect(),
                fully_shrunk: found.is_fully_shrunk,
                saved: &self.saved[index].files,
            }
        });
        SolutionJson {
            name: &stressed.name,
            runs: stressed.runs,
            skipped: stressed.skipped,
            unanswered: stressed.unanswered,
            largest_size: stressed.largest_size,
            found,
        }
    }

    fn unchecked(&self) -> impl Iterator<Item = &str> {
        let lines = match &self.stress.validity {
            Validity::Partial(lines) => &lines[..],
            Validity::Checked | Validity::Unknown => &[],
        };
        lines.iter().map(|line| line.text.as_str())
    }

    /// The solutions that passed come first, one line each.
    fn lines(&self) -> Vec<String> {
        let (solutions, mut lines) = (&self.stress.solutions, Vec::new());
        for stressed in solutions.iter().filter(|it| it.found.is_none()) {
            let heading = format!(
                "{}: no failure {}",
                stressed.name,
                self.extent(stressed, "in")
            );
            lines.extend(headline(&paint(GOOD, "  ok"), &heading));
        }
        for (stressed, saved) in solutions.iter().zip(self.saved) {
            if let Some(found) = &stressed.found {
                lines.extend((!lines.is_empty()).then(String::new));
                lines.extend(self.finding(stressed, found, saved));
            }
        }
        lines
    }

    fn finding(&self, stressed: &Stressed, found: &Finding, saved: &Saved) -> Vec<String> {
        let verdict = found.smallest.result.verdict;
        let heading = format!(
            "{}: {verdict} {}",
            stressed.name,
            self.extent(stressed, "after")
        );
        let mut lines = headline(&paint(BAD, "FAIL"), &heading);
        lines.push(String::new());
        lines.extend(self.explanation(found));
        lines.extend(field("found by", paragraph(&origin(found), VALUE_COLUMNS)));
        if found.may_have_left_the_rules {
            lines.extend(field("original", self.input(&found.original.input)));
        }
        let note = match self.stress.validity {
            Validity::Checked => None,
            Validity::Partial(_) => Some("this input may break a rule that nothing checks:"),
            Validity::Unknown => Some("validity was not checked: no constraints, and no validator"),
        };
        let rules = self
            .unchecked()
            .flat_map(|rule| hang("? ", paragraph(&one_line(rule), VALUE_COLUMNS - 2)));
        lines.extend(field(
            "note",
            note.map(|it| paint(CAUTION, it)).into_iter().chain(rules),
        ));
        let which = if found.may_have_left_the_rules {
            " (the original)"
        } else {
            ""
        };
        let known = saved
            .known
            .iter()
            .map(|name| format!("already, as the case {name}"));
        let saved = saved.files.iter().cloned().chain(known);
        lines.extend(field("saved", saved.map(|entry| one_line(&entry) + which)));
        lines
    }

    /// `after 46 rounds against proof.rs (31 ms, 2 invalid inputs skipped)`.
    fn extent(&self, stressed: &Stressed, preposition: &str) -> String {
        let against = (self.reference).map_or(String::new(), |name| format!(" against {name}"));
        if let Some(case) = self.from {
            return format!("on {case}{against}");
        }
        let mut remarks = words::time(self.stress.time.as_secs_f64() * 1e3);
        if stressed.found.is_none() && stressed.largest_size > 0 {
            remarks += &format!(", sizes up to {}", with_commas(stressed.largest_size));
        }
        for (count, noun) in [
            (stressed.skipped, "invalid input"),
            (stressed.unanswered, "unanswered input"),
        ] {
            if count > 0 {
                remarks += &format!(", {} skipped", words::count(count as usize, noun));
            }
        }
        let noun = if stressed.runs == 1 {
            "round"
        } else {
            "rounds"
        };
        format!(
            "{preposition} {} {noun}{against} ({remarks})",
            with_commas(stressed.runs)
        )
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
    let mut text = match &found.origin {
        Origin::Generated { seed, size } => format!("seed {seed}, size {size}"),
        Origin::Case(name) => format!("the case {}", one_line(name)),
    };
    if after < before {
        let [before, after] = [before, after].map(|bytes| with_commas(bytes as u64));
        text += &format!("; shrunk from {before} bytes to {after}");
    }
    if !found.is_fully_shrunk {
        text += "; shrinking was cut short (see --shrink-for)";
    }
    text
}
