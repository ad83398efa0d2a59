//! The output of `judge list`: the solutions and cases that were found, and the files that were
//! ignored.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::style::{CAUTION, QUIET, STRONG, paint};
use super::text::{COLUMNS, hang, labelled, one_line, pad, paragraph, width, wrap};
use super::words::count;
use crate::model::{Errors, REPORT_SCHEMA, SelectedProblem, Solution};

/// The widest that the name column gets. A longer name shifts only its own row.
const NAME_COLUMNS: usize = 44;
const MAX_CASES_NAMED: usize = 200;

pub fn write_list(
    problems: &[SelectedProblem],
    errors: &Errors,
    json: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if json {
        let problems: Vec<_> = problems.iter().map(as_json).collect();
        let mut list = json!({"schema": REPORT_SCHEMA, "problems": problems});
        if !errors.is_empty() {
            list["errors"] = json!(errors);
        }
        return super::json::write(&list, out);
    }
    let sections: Vec<_> = problems.iter().map(section).collect();
    super::write_lines(&sections.join(&String::new()), out)
}

fn as_json(selected: &SelectedProblem) -> Value {
    let solutions = selected.solutions().iter().map(|solution| {
        json!({
            "name": solution.name,
            "target": solution.target,
            "language": solution.source.language,
            "expected": solution.expectation.label,
            "skip": solution.skip,
        })
    });
    let passed_over = selected.diagnostics.passed_over.iter();
    let passed_over =
        passed_over.map(|file| json!({"path": file.path.to_string_lossy(), "reason": file.reason}));
    json!({
        "name": selected.problem.name,
        "cases": Value::from_iter(selected.cases().iter().map(|case| case.name.as_str())),
        "solutions": Value::from_iter(solutions),
        "passed_over": Value::from_iter(passed_over),
    })
}

fn section(selected: &SelectedProblem) -> Vec<String> {
    let name = wrap(&one_line(&selected.problem.name), COLUMNS);
    let mut lines: Vec<_> = name.iter().map(|line| paint(STRONG, line)).collect();
    let subheading = |text: &str| format!("  {}", paint(QUIET, text));

    lines.push(subheading(&count(selected.solutions().len(), "solution")));
    let names = selected
        .solutions()
        .iter()
        .map(|solution| width(&one_line(&solution.name)));
    let name_columns = names.max().unwrap_or(0).min(NAME_COLUMNS);
    for solution in selected.solutions() {
        lines.extend(solution_lines(solution, name_columns));
    }

    lines.push(subheading(&count(selected.cases().len(), "case")));
    lines.extend(labelled("    ", &case_names(selected)));

    if !selected.diagnostics.passed_over.is_empty() {
        lines.push(subheading("passed over"));
    }
    for file in &selected.diagnostics.passed_over {
        lines.extend(labelled("    ", &one_line(&file.path.to_string_lossy())));
        lines.extend(labelled("      ", &file.reason));
    }
    lines
}

fn solution_lines(solution: &Solution, name_columns: usize) -> Vec<String> {
    let row = format!(
        "{}  {}  {}",
        pad(&one_line(&solution.name), name_columns),
        pad(solution.source.language.as_deref().unwrap_or("-"), 10),
        solution.expectation.label,
    );
    let mut lines = labelled("    ", &row);
    if let Some(reason) = &solution.skip {
        let label = format!("      {} ", paint(CAUTION, "skipped:"));
        lines.extend(hang(&label, paragraph(reason, COLUMNS - width(&label))));
    }
    lines
}

fn case_names(selected: &SelectedProblem) -> String {
    let named = selected.cases().iter().take(MAX_CASES_NAMED);
    let mut names: Vec<_> = named.map(|case| one_line(&case.name)).collect();
    if let more @ 1.. = selected.cases().len() - names.len() {
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::plain;
    use super::*;
    use crate::model::{Case, Data, Expectation, PassedOver, Problem, Source};

    fn problem() -> SelectedProblem {
        let solution = |name: &str, language: Option<&str>, skip: Option<&str>| Solution {
            name: name.to_owned(),
            target: format!("sum/{name}"),
            source: Source {
                language: language.map(str::to_owned),
                ..Source::at(name)
            },
            expectation: Expectation::accepted(),
            author: None,
            sets_time_limit: true,
            skip: skip.map(str::to_owned),
        };
        let case = |name| Case::stored(name, Data::bytes(""), Data::bytes(""));
        let mut selected = SelectedProblem {
            problem: Problem {
                name: "sum".to_owned(),
                cases: vec![case("sample/1"), case("big")],
                ..Problem::default()
            },
            ..SelectedProblem::default()
        };
        selected.selection.solutions = vec![
            solution("a.rs", Some("rust"), None),
            solution("lazy.hs", None, Some("no language has the extension .hs")),
        ];
        selected.diagnostics.passed_over = vec![PassedOver::new("solutions/util.h", "a header")];
        selected
    }

    #[test]
    fn the_list_says_what_was_passed_over_and_why() {
        let text = plain(|out| write_list(&[problem()], &Errors::default(), false, out));
        insta::assert_snapshot!(text, @r"
        sum
          2 solutions
            a.rs     rust        AC
            lazy.hs  -           AC
              skipped: no language has the extension .hs
          2 cases
            sample/1, big
          passed over
            solutions/util.h
              a header
        ");
    }

    #[test]
    fn the_json_list_has_every_field() {
        let text = plain(|out| write_list(&[problem()], &Errors::default(), true, out));
        let expected = json!({"schema": 1, "problems": [{
            "name": "sum",
            "cases": ["sample/1", "big"],
            "solutions": [
                {"name": "a.rs", "target": "sum/a.rs", "language": "rust",
                 "expected": "AC", "skip": null},
                {"name": "lazy.hs", "target": "sum/lazy.hs", "language": null,
                 "expected": "AC", "skip": "no language has the extension .hs"},
            ],
            "passed_over": [{"path": "solutions/util.h", "reason": "a header"}],
        }]});
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);
    }
}
