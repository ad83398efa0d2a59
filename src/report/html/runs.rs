//! The details of each run, as JSON for the page's script to show when a cell is chosen.

use std::collections::HashMap;

use serde_json::json;

use crate::model::{Award, CaseResult, Detail, Report, SolutionResult, Verdict};
use crate::report::rerun::{RerunCommand, command};
use crate::report::summary::{grid_letter, runs};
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
    let mut add = |fields: Vec<Field>| {
        let parts = fields
            .into_iter()
            .filter_map(|(label, text)| Some([label.to_owned(), text?]));
        runs.push(parts.flatten().map(&mut index_of).collect());
    };
    let is_survey = report.is_survey();
    for solution in report.solutions() {
        match is_survey {
            true => add(survey_fields(solution)),
            false => solution
                .cases
                .iter()
                .for_each(|case| add(fields(solution, case, rerun))),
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

/// A survey has a cell for each solution, which shows its first failure.
fn survey_fields(solution: &SolutionResult) -> Vec<Field> {
    let letters: String = solution.cases.iter().map(grid_letter).collect();
    let failure = runs(solution).find(|case| case.verdict != Verdict::Accepted && !case.advisory);
    let mut fields = vec![
        ("Solution", Some(solution.target.clone())),
        ("Cases", Some(letters).filter(|it| !it.is_empty())),
        (
            "First failure",
            failure.map(|case| format!("{} on {}", case.verdict, case.name)),
        ),
        (
            "Message",
            failure
                .map_or(&solution.message, |case| &case.message)
                .clone(),
        ),
    ];
    fields.extend(
        failure
            .iter()
            .flat_map(|case| &case.detail)
            .flat_map(|detail| detail_fields(detail)),
    );
    fields
}

fn detail_fields(detail: &Detail) -> [Field; 9] {
    let difference = detail.difference.as_ref();
    let unless_interactive = |text: &String| detail.transcript.is_none().then(|| text.clone());
    [
        ("Crash", detail.crash.as_ref().map(words::crash)),
        ("Needs", detail.overrun.map(words::overrun)),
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
