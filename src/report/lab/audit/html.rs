//! The audit as one HTML page: each source, with its holes marked.

use maud::{Markup, PreEscaped, html};

use super::{
    TALLY_HEADINGS, figures, is_strong, notes, outcome, shown_input, slip, summary, timing_lines,
};
use crate::lab::audit::{Audit, Hole, MutatedSolution};
use crate::report::html::page;
use crate::report::text::{one_line, printable};
use crate::store::text::lossless;

pub fn document(audits: &[Audit]) -> String {
    let (class, status) = if is_strong(audits) {
        ("strong", "ok")
    } else {
        ("weak", "WEAK")
    };
    let body = html! {
        style { (PreEscaped(include_str!("audit.css"))) }
        main {
            h1 { span class=(class) { (status) } " " (summary(audits)) }
            @for audit in audits { (problem(audit)) }
        }
    };
    page("judge audit", &body)
}

fn problem(audit: &Audit) -> Markup {
    html! {
        h2 { (one_line(&audit.name)) }
        @for finding in &audit.findings {
            div.finding {
                b { (finding.kind.name()) } " " (one_line(&finding.message))
                @if let Some(input) = &finding.input { pre { (printable(&shown_input(audit, input))) } }
                div.quiet {
                    @match audit.saved_as(finding.fixed_by) {
                        Some(name) => { "Saved as " (one_line(name)) }
                        None => { "Fix: " (one_line(&finding.fix)) }
                    }
                }
            }
        }
        p.quiet { @for line in timing_lines(audit) { (one_line(&line)) br; } }
        @for note in notes(audit) { p.quiet { "Note: " (one_line(&note)) } }
        @if !audit.solutions.is_empty() {
            table.tally {
                thead { tr { th scope="col" { "solution" } @for heading in TALLY_HEADINGS { th.figure scope="col" { (heading) } } } }
                tbody {
                    @for solution in &audit.solutions {
                        tr { th scope="row" { (one_line(&solution.name)) } @for count in figures(solution.tally) { td.figure { (count) } } }
                    }
                }
            }
        }
        @for solution in audit.solutions.iter().filter(|it| !it.holes.is_empty()) {
            h3 { (one_line(&solution.name)) }
            (listing(audit, solution))
        }
    }
}

fn listing(audit: &Audit, solution: &MutatedSolution) -> Markup {
    let mut offset = 0;
    let lines = solution
        .source
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| {
            offset += line.len() + 1;
            (offset - line.len() - 1, line)
        });
    html! {
        table.listing {
            @for ((start, line), number) in lines.zip(1..) {
                @let holes = Vec::from_iter(solution.holes.iter().filter(|hole| hole.line == number));
                tr { th scope="row" { (number) } td { pre { (marked(line, start, &holes)) } } }
                @for hole in holes {
                    tr { th {} td { div.hole {
                        b { (one_line(&slip(solution, hole))) } ". On this input it gets " (one_line(&outcome(hole))) "."
                        @if let Some(name) = audit.saved_as(hole.closed_by) { span.quiet { " Saved as " (one_line(name)) "." } }
                        pre { (printable(&shown_input(audit, &hole.input))) }
                    } } }
                }
            }
        }
    }
}

/// A line that starts at the offset `start`, with what its holes change highlighted.
fn marked(line: &[u8], start: usize, holes: &[&Hole]) -> Markup {
    let is_marked = |at: usize| holes.iter().any(|hole| hole.span.contains(&(start + at)));
    let offsets = Vec::from_iter(0..line.len());
    html! {
        @for run in offsets.chunk_by(|&one, &next| is_marked(one) == is_marked(next)) {
            @let text = one_line(&lossless(&line[run[0]..][..run.len()]).replace('\t', "    "));
            @if is_marked(run[0]) { mark { (text) } } @else { (text) }
        }
    }
}
