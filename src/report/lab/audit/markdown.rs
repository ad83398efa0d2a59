//! The audit as GitHub's Markdown.

use super::{
    TALLY_HEADINGS, figures, is_strong, notes, outcome, shown_input, slip, source_line, summary,
    timing_lines,
};
use crate::lab::audit::Audit;
use crate::report::markdown::{escape, fenced};
use crate::report::text::printable;

pub fn lines(audits: &[Audit]) -> Vec<String> {
    let status = if is_strong(audits) { "ok" } else { "WEAK" };
    let mut blocks = vec![vec![format!("**{status}**: {}", summary(audits))]];
    for audit in audits {
        blocks.push(vec![format!("### {}", escape(&audit.name))]);
        let saved = |index| {
            audit
                .saved_as(index)
                .map(|name| format!("Saved as {}.", escape(name)))
        };
        for finding in &audit.findings {
            let remedy = saved(finding.fixed_by)
                .unwrap_or_else(|| format!("Fix: {}.", escape(&finding.fix)));
            blocks.push(vec![format!(
                "**{}**: {}. {remedy}",
                finding.kind.name(),
                escape(&finding.message)
            )]);
            blocks.extend(
                finding
                    .input
                    .iter()
                    .map(|it| fenced(printable(&shown_input(audit, it)))),
            );
        }
        blocks.push(table(audit));
        blocks.push(
            timing_lines(audit)
                .iter()
                .map(|line| format!("- {}", escape(line)))
                .collect(),
        );
        for (solution, hole) in audit.holes() {
            let place = escape(&format!("{}:{}", solution.name, hole.line));
            let [slip, outcome] = [slip(solution, hole), outcome(hole)].map(|it| escape(&it));
            let saved = saved(hole.closed_by).unwrap_or_default();
            blocks.push(vec![
                format!("**{place}**: {slip}. It gets {outcome}. {saved}")
                    .trim_end()
                    .to_owned(),
            ]);
            let shown = format!(
                "{}\n\ninput:\n{}",
                source_line(solution, hole),
                shown_input(audit, &hole.input)
            );
            blocks.push(fenced(printable(&shown)));
        }
        blocks.push(
            notes(audit)
                .iter()
                .map(|note| format!("- Note: {}", escape(note)))
                .collect(),
        );
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join(&String::new())
}

fn table(audit: &Audit) -> Vec<String> {
    if audit.solutions.is_empty() {
        return Vec::new();
    }
    let row = |name: &str, cells: [String; 4]| format!("| {name} | {} |", cells.join(" | "));
    let head = [
        row("solution", TALLY_HEADINGS.map(String::from)),
        row(":--", ["--:"; 4].map(String::from)),
    ];
    let rows = audit.solutions.iter().map(|it| {
        row(
            &escape(&it.name),
            figures(it.tally).map(|count| count.to_string()),
        )
    });
    head.into_iter().chain(rows).collect()
}
