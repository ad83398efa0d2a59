//! The audit for a person at a terminal.

use anstyle::Style;

use super::{
    TALLY_HEADINGS, figures, is_strong, notes, outcome, shown_input, slip, source_line, summary,
    timing_lines,
};
use crate::lab::audit::{Audit, Finding, Hole, MutatedSolution};
use crate::report::human::{data_lines, field};
use crate::report::style::{BAD, CAUTION, GOOD, QUIET, STRONG, paint};
use crate::report::text::{
    COLUMNS, clip, clip_start, labelled, one_line, pad, pad_start, paragraph, width,
};

/// The width left beside a field's label.
const VALUE_COLUMNS: usize = COLUMNS - 14;

pub fn lines(audits: &[Audit]) -> Vec<String> {
    let mut sections = Vec::new();
    for audit in audits {
        sections.push(vec![paint(STRONG, &clip(&one_line(&audit.name), COLUMNS))]);
        sections.extend(
            audit
                .holes()
                .map(|(solution, hole)| hole_lines(audit, solution, hole)),
        );
        sections.extend(
            audit
                .findings
                .iter()
                .map(|finding| finding_lines(audit, finding)),
        );
        sections.push(table(&audit.solutions));
        sections.push(labelled(
            &badge(QUIET, "time"),
            &Vec::from_iter(timing_lines(audit).iter().map(|it| one_line(it))).join("\n"),
        ));
        sections.push(
            notes(audit)
                .iter()
                .flat_map(|note| labelled(&badge(QUIET, "note"), note))
                .collect(),
        );
    }
    let badge = if is_strong(audits) {
        badge(GOOD, "ok")
    } else {
        badge(BAD, "WEAK")
    };
    sections.push(labelled(&badge, &summary(audits)));
    sections.retain(|section| !section.is_empty());
    sections.join(&String::new())
}

fn badge(style: Style, word: &str) -> String {
    pad_start(&paint(style, word), 4) + "  "
}

fn text_field(label: &str, text: &str) -> Vec<String> {
    field(label, paragraph(text, VALUE_COLUMNS))
}

fn hole_lines(audit: &Audit, solution: &MutatedSolution, hole: &Hole) -> Vec<String> {
    let place = format!(
        "{}:{}",
        clip_start(&one_line(&solution.name), 30),
        hole.line
    );
    let code = clip(
        &one_line(&source_line(solution, hole)),
        COLUMNS - 8 - width(&place),
    );
    [
        vec![format!(
            "{}{}  {code}",
            badge(CAUTION, "hole"),
            paint(STRONG, &place)
        )],
        text_field("slip", &slip(solution, hole)),
        field("input", data_lines(&shown_input(audit, &hole.input))),
        text_field("gets", &outcome(hole)),
        text_field("saved", audit.saved_as(hole.closed_by).unwrap_or_default()),
    ]
    .concat()
}

fn finding_lines(audit: &Audit, finding: &Finding) -> Vec<String> {
    let heading = format!("{}: {}", finding.kind.name(), finding.message);
    let input = finding
        .input
        .iter()
        .flat_map(|it| data_lines(&shown_input(audit, it)));
    let remedy = match audit.saved_as(finding.fixed_by) {
        Some(name) => text_field("saved", name),
        None => text_field("fix", &finding.fix),
    };
    [
        labelled(&badge(CAUTION, "weak"), &heading),
        field("input", input),
        remedy,
    ]
    .concat()
}

fn table(solutions: &[MutatedSolution]) -> Vec<String> {
    let name = |solution: &MutatedSolution| clip_start(&one_line(&solution.name), 38);
    let Some(widest) = solutions.iter().map(|it| width(&name(it))).max() else {
        return Vec::new();
    };
    let row = |name: &str, cells: [String; 4]| {
        let cells = cells.iter().zip(TALLY_HEADINGS);
        let cells: String = cells
            .map(|(cell, heading)| pad_start(cell, heading.len() + 2))
            .collect();
        format!("      {}{cells}", pad(name, widest.max("solution".len())))
    };
    let rows = solutions
        .iter()
        .map(|it| row(&name(it), figures(it.tally).map(|count| count.to_string())));
    let headings = paint(QUIET, &row("solution", TALLY_HEADINGS.map(String::from)));
    [headings].into_iter().chain(rows).collect()
}
