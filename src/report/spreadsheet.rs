//! CSV: a row for each solution, or in a survey for each author.

use std::io::{self, Write};

use super::summary::{Status, runs};
use super::survey::{Survey, is_scored, passed};
use super::text::one_line;
use super::words;
use crate::model::Report;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let rows = if report.is_survey() {
        authors(&Survey::of(report))
    } else {
        solutions(report)
    };
    // Without a BOM, Excel reads the file in the system's legacy encoding.
    if !rows.iter().flatten().all(|cell| cell.is_ascii()) {
        out.write_all("\u{FEFF}".as_bytes())?;
    }
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    writer.flush()
}

/// A user's text, which a spreadsheet must not take for a formula.
fn name(text: &str) -> String {
    let text = one_line(text);
    let is_formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Where the list separator is a semicolon, one in the text starts a cell.
    let text = text.replace(';', "; ").replace(";  ", "; ");
    if is_formula { format!("'{text}") } else { text }
}

fn figure(value: Option<f64>) -> String {
    value.map(words::number).unwrap_or_default()
}

fn solutions(report: &Report) -> Vec<Vec<String>> {
    let headings =
        "problem solution result verdict declared passed cases score max_score cpu_ms memory_kib";
    let mut rows = vec![headings.split(' ').map(String::from).collect()];
    for problem in &report.problems {
        rows.extend(problem.solutions.iter().map(|it| {
            vec![
                name(&problem.name),
                name(&it.name),
                Status::of(it).label().to_owned(),
                it.verdict.to_string(),
                name(&it.expected),
                passed(it).to_string(),
                it.cases.len().to_string(),
                figure(it.score),
                figure(it.max_score),
                figure(runs(it).map(|case| case.cpu_ms).reduce(f64::max)),
                figure(runs(it).map(|case| case.memory_kib as f64).reduce(f64::max)),
            ]
        }));
    }
    rows
}

/// Verdicts and counts have columns of their own, since a spreadsheet reads `3/5` as a date.
fn authors(survey: &Survey) -> Vec<Vec<String>> {
    let mut headings = vec!["author".to_owned()];
    for problem in survey.problems {
        let measure = if is_scored(problem) {
            "score"
        } else {
            "passed"
        };
        headings.extend([
            name(&problem.name),
            name(&format!("{} {measure}", problem.name)),
        ]);
    }
    headings.push("solved".to_owned());
    headings.extend(survey.is_scored().then(|| "score".to_owned()));
    let rows = survey.rows.iter().map(|row| {
        let mut cells = vec![name(row.author)];
        for (problem, solution) in survey.problems.iter().zip(&row.cells) {
            let measure = solution.map(|it| {
                if is_scored(problem) {
                    it.score.unwrap_or_default()
                } else {
                    passed(it) as f64
                }
            });
            cells.extend([
                solution
                    .map(|it| it.verdict.to_string())
                    .unwrap_or_default(),
                figure(measure),
            ]);
        }
        cells.push(row.solved().to_string());
        cells.extend(survey.is_scored().then(|| words::number(row.score())));
        cells
    });
    [headings].into_iter().chain(rows).collect()
}
