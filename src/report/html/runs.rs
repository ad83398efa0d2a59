//! The details of each run, as JSON for the page's script to show when a cell is chosen.

use std::collections::HashMap;

use serde_json::json;

use crate::model::{Award, CaseResult, Detail, Report, SolutionResult, Verdict};
use crate::report::rerun::{RerunCommand, command};
use crate::report::text::{is_control, printable};
use crate::report::{json, words};

/// `{"texts": [..], "runs": [[label, text, label, text, ..], ..]}`, with a run for each cell.
/// Runs hold indices into `texts`, as every solution repeats the same inputs and answers.
pub fn json(report: &Report, rerun: &RerunCommand) -> serde_json::Result<String> {
    let mut texts = Vec::new();
    let mut indices = HashMap::new();
    let mut index_of = |text: String| {
        *indices.entry(text).or_insert_with_key(|text| {
            texts.push(printable(text));
            texts.len() - 1
        })
    };
    let mut runs: Vec<Vec<usize>> = Vec::new();
    for solution in report.solutions() {
        for case in &solution.cases {
            let fields = fields(solution, case, rerun).into_iter();
            let parts = fields.filter_map(|(label, text)| Some([label.to_owned(), text?]));
            runs.push(parts.flatten().map(&mut index_of).collect());
        }
    }
    let data = serde_json::to_string(&json!({"texts": texts, "runs": runs}))?;
    // Without a `<`, nothing can end the script element.
    Ok(json::escaped(&data, |character| {
        character == '<' || is_control(character)
    }))
}

type Field = (&'static str, Option<String>);

fn fields(solution: &SolutionResult, case: &CaseResult, rerun: &RerunCommand) -> Vec<Field> {
    let cached = if case.cached { " (cached)" } else { "" };
    let has_run = case.verdict != Verdict::Skipped;
    let mut fields = vec![
        ("Solution", Some(solution.name.clone())),
        ("Used", has_run.then(|| words::usage(case) + cached)),
        ("Message", case.message.clone()),
        ("Award", case.award.map(award)),
    ];
    fields.extend(case.detail.iter().flat_map(|detail| detail_fields(detail)));
    let rerun_words = rerun.words(&solution.target, Some(&case.name));
    fields.push(("Rerun", Some(command(&rerun_words))));
    fields
}

fn detail_fields(detail: &Detail) -> [Field; 8] {
    let difference = detail.difference.as_ref();
    let unless_interactive = |text: &String| detail.transcript.is_none().then(|| text.clone());
    [
        ("Crash", detail.crash.as_ref().map(words::crash)),
        ("Input", Some(detail.input.clone())),
        ("Expected", unless_interactive(&detail.expected)),
        ("Actual", unless_interactive(&detail.output)),
        (
            "First difference",
            difference.map(crate::report::human::plain_difference),
        ),
        (
            "Hint",
            difference
                .and_then(|difference| difference.hint)
                .map(|hint| words::hint(hint).to_owned()),
        ),
        ("Transcript", detail.transcript.clone()),
        (
            "Standard error",
            Some(detail.stderr.clone()).filter(|text| !text.is_empty()),
        ),
    ]
}

fn award(award: Award) -> String {
    match award {
        Award::Points(points) => format!("{} points", words::number(points)),
        Award::Share(share) => format!("{}%", words::number(share * 100.0)),
    }
}
