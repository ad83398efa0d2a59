//! The report of `judge audit`.

mod html;
mod human;
mod json;
mod markdown;

use std::io::{self, Write};
use std::ops::Range;

use crate::lab::audit::{Audit, Hole, MutatedSolution, Run, Tally};
use crate::model::Verdict;
use crate::notation;
use crate::report::{words, write_lines};
use crate::store::text::{lossless, start_of};

/// How much of an input is shown, except in JSON.
const INPUT_BYTES: usize = 400;
const TALLY_HEADINGS: [&str; 4] = ["mutants", "caught", "holes", "undecided"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum AuditFormat {
    /// Each finding and each hole, explained
    Human,
    /// The same for scripts, with nothing cut short
    Json,
    /// One page that shows each source with its holes marked
    Html,
    /// For a job summary
    Markdown,
}

pub fn write(format: AuditFormat, audits: &[Audit], out: &mut dyn Write) -> io::Result<()> {
    match format {
        AuditFormat::Human => write_lines(&human::lines(audits), out),
        AuditFormat::Json => json::write(audits, out),
        AuditFormat::Html => out.write_all(html::document(audits).as_bytes()),
        AuditFormat::Markdown => write_lines(&markdown::lines(audits), out),
    }
}

fn is_strong(audits: &[Audit]) -> bool {
    audits.iter().all(|audit| audit.weaknesses_left() == 0)
}

/// `1 finding, 9 holes in 84 mutants; --save adds 4 cases`.
fn summary(audits: &[Audit]) -> String {
    let sum = |count: fn(&Audit) -> usize| audits.iter().map(count).sum::<usize>();
    let mut text = format!(
        "{}, {} in {}",
        words::count(sum(|it| it.findings.len()), "finding"),
        words::count(sum(|it| it.tally().holes), "hole"),
        words::count(sum(|it| it.tally().total), "mutant"),
    );
    let saved = sum(|audit| {
        audit
            .new_cases
            .iter()
            .filter(|it| it.saved_as.is_some())
            .count()
    });
    let savable = sum(|audit| {
        if audit.doubt.is_none() {
            audit.new_cases.len()
        } else {
            0
        }
    });
    if saved > 0 {
        text += &format!("; saved {}", words::count(saved, "case"));
        match sum(Audit::weaknesses_left) {
            0 => text += ", which fix all of that",
            left => text += &format!(", which leaves {left} to fix"),
        }
    } else if savable > 0 {
        text += &format!("; --save adds {}", words::count(savable, "case"));
    }
    if audits.iter().any(|audit| !audit.is_complete) {
        text += "; the search was cut short";
    }
    text
}

fn notes(audit: &Audit) -> Vec<String> {
    let mut notes = audit.notes.clone();
    notes.extend(
        audit
            .doubt
            .iter()
            .map(|why| format!("the inputs may be invalid, since {why}")),
    );
    if !audit.is_complete {
        let tried = words::count(audit.inputs, "input");
        notes.push(format!("the search was cut short after {tried}; see --for"));
    }
    notes
}

/// The runs that bound the time limit, and the limit that they suggest.
fn timing_lines(audit: &Audit) -> Vec<String> {
    let Some(timing) = &audit.timing else {
        return Vec::new();
    };
    let describe = |label: &str, run: &Run| {
        let over = if run.was_stopped { "over " } else { "" };
        format!(
            "{label}: {over}{}, {} on {}",
            words::time(run.cpu_ms),
            run.solution,
            run.case
        )
    };
    let seconds = |milliseconds: f64| format!("{} s", words::number(milliseconds / 1e3));
    let advice = match timing.suggested_ms {
        _ if !audit.new_cases.is_empty() => "the new cases are not timed yet".to_owned(),
        Some(limit) => format!("{} would do", seconds(limit)),
        None => "none would be safe".to_owned(),
    };
    let too_slow = timing
        .fastest_too_slow
        .iter()
        .map(|run| describe("fastest too slow", run));
    let limit = format!("the limit is {}; {advice}", seconds(timing.limit_ms));
    [describe("slowest accepted", &timing.slowest_accepted)]
        .into_iter()
        .chain(too_slow)
        .chain([limit])
        .collect()
}

fn figures(tally: Tally) -> [usize; 4] {
    [tally.total, tally.caught, tally.holes, tally.undecided]
}

/// The start of an input, as a person would type it.
fn shown_input(audit: &Audit, plain: &[u8]) -> String {
    let typed =
        (audit.signature.as_ref()).and_then(|signature| notation::show_input(signature, plain));
    start_of(
        typed
            .as_ref()
            .map_or(plain, String::as_bytes)
            .trim_ascii_end(),
        INPUT_BYTES,
    )
}

fn original_text(solution: &MutatedSolution, hole: &Hole) -> String {
    lossless(&solution.source[hole.span.clone()])
}

/// The line on which a hole starts, without its end.
fn line_span(solution: &MutatedSolution, hole: &Hole) -> Range<usize> {
    let (before, after) = solution.source.split_at(hole.span.start);
    let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
    start..before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len())
}

fn source_line(solution: &MutatedSolution, hole: &Hole) -> String {
    lossless(solution.source[line_span(solution, hole)].trim_ascii())
}

/// ``a wrong comparison: `>=` for `>` ``.
fn slip(solution: &MutatedSolution, hole: &Hole) -> String {
    let quote = |code: &str| {
        let words: Vec<_> = code.split_whitespace().collect();
        format!("`{}`", start_of(words.join(" ").as_bytes(), 48))
    };
    let (kind, was) = (hole.slip.describe(), quote(&original_text(solution, hole)));
    match (hole.now.as_str(), hole.places) {
        ("{}" | "pass", _) => format!("{kind}: {was}"),
        (now, 1) => format!("{kind}: {} for {was}", quote(now)),
        (now, places) => format!("{kind}: {} for {was}, in all {places} places", quote(now)),
    }
}

/// What the mutant does on the hole's input: `WA: 2, not 1`.
fn outcome(hole: &Hole) -> String {
    let (result, verdict) = (&hole.result, hole.result.verdict);
    let brief = |text: &str| match text.trim() {
        "" => "nothing".to_owned(),
        text => start_of(
            Vec::from_iter(text.split_whitespace()).join(" ").as_bytes(),
            24,
        ),
    };
    match (&result.message, &result.detail) {
        (Some(message), _) => format!("{verdict}: {}", message.lines().next().unwrap_or_default()),
        (None, Some(detail)) if verdict == Verdict::WrongAnswer => {
            let (actual, expected) = (brief(&detail.output), brief(&detail.expected));
            match &detail.difference {
                Some(difference) if actual == expected => {
                    format!("{verdict} at {}", words::position(difference))
                }
                _ => format!("{verdict}: {actual}, not {expected}"),
            }
        }
        (None, _) => verdict.to_string(),
    }
}
