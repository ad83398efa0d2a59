//! What discovery found, and what it passed over.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::style::{CAUTION, QUIET, STRONG, paint};
use super::text::{COLUMNS, hang, labelled, one_line, pad, paragraph, width, wrap};
use super::words::count;
use crate::model::{Problem, REPORT_SCHEMA, Solution};

/// Longer names push their own row along, and leave the others be.
const NAME_COLUMNS: usize = 44;
const MOST_CASES_NAMED: usize = 200;

pub fn write_list(problems: &[Problem], json: bool, out: &mut dyn Write) -> io::Result<()> {
    if json {
        let problems: Vec<_> = problems.iter().map(as_json).collect();
        return super::json::write(&json!({"schema": REPORT_SCHEMA, "problems": problems}), out);
    }
    let sections: Vec<_> = problems.iter().map(section).collect();
    super::write_lines(&sections.join(&String::new()), out)
}

fn as_json(problem: &Problem) -> Value {
    let solutions = problem.solutions.iter().map(|solution| {
        json!({
            "name": solution.name,
            "target": solution.target,
            "language": solution.source.language,
            "expected": solution.expectation.label,
            "skip": solution.skip,
        })
    });
    let passed_over = problem.passed_over.iter();
    let passed_over =
        passed_over.map(|file| json!({"path": file.path.to_string_lossy(), "reason": file.reason}));
    json!({
        "name": problem.name,
        "cases": Value::from_iter(problem.cases.iter().map(|case| case.name.as_str())),
        "solutions": Value::from_iter(solutions),
        "passed_over": Value::from_iter(passed_over),
    })
}

fn section(problem: &Problem) -> Vec<String> {
    let name = wrap(&one_line(&problem.name), COLUMNS);
    let mut lines: Vec<_> = name.iter().map(|line| paint(STRONG, line)).collect();
    let subheading = |text: &str| format!("  {}", paint(QUIET, text));

    lines.push(subheading(&count(problem.solutions.len(), "solution")));
    let names = problem
        .solutions
        .iter()
        .map(|solution| width(&one_line(&solution.name)));
    let name_columns = names.max().unwrap_or(0).min(NAME_COLUMNS);
    for solution in &problem.solutions {
        lines.extend(solution_lines(solution, name_columns));
    }

    lines.push(subheading(&count(problem.cases.len(), "case")));
    lines.extend(labelled("    ", &case_names(problem)));

    if !problem.passed_over.is_empty() {
        lines.push(subheading("passed over"));
    }
    for file in &problem.passed_over {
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

fn case_names(problem: &Problem) -> String {
    let named = problem.cases.iter().take(MOST_CASES_NAMED);
    let mut names: Vec<_> = named.map(|case| one_line(&case.name)).collect();
    if let more @ 1.. = problem.cases.len() - names.len() {
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::plain;
    use super::*;
    use crate::model::{Case, Data, Expectation, PassedOver, Source};

    fn problem() -> Problem {
        let solution = |name: &str, language: Option<&str>, skip: Option<&str>| Solution {
            name: name.to_owned(),
            target: format!("sum/{name}"),
            source: Source {
                language: language.map(str::to_owned),
                ..Source::at(name)
            },
            expectation: Expectation::accepted(),
            sets_time_limit: true,
            skip: skip.map(str::to_owned),
        };
        let case = |name| Case::stored(name, Data::bytes(""), Data::bytes(""));
        Problem {
            name: "sum".to_owned(),
            cases: vec![case("sample/1"), case("big")],
            solutions: vec![
                solution("a.rs", Some("rust"), None),
                solution("lazy.hs", None, Some("no language has the extension .hs")),
            ],
            passed_over: vec![PassedOver {
                path: "solutions/util.h".into(),
                reason: "a header".to_owned(),
            }],
            ..Problem::default()
        }
    }

    #[test]
    fn the_list_says_what_was_passed_over_and_why() {
        let text = plain(|out| write_list(&[problem()], false, out));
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
        let text = plain(|out| write_list(&[problem()], true, out));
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
