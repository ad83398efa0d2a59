//! GitHub's Markdown, for a job summary: the outcome, each failure, then a table per problem.

use super::RerunCommand;
use super::human::plain_explanation;
use super::summary::{Status, Summary, failures, headline, peak_memory, peak_time, remarks, runs};
use super::survey::{self, Survey};
use super::text::one_line;
use super::words;
use crate::model::{ProblemResult, Report, SolutionResult};

/// GitHub drops a job summary of over 1 MiB. The tables still name every failure.
const MAX_FAILURES_EXPLAINED: usize = 50;

pub fn lines(report: &Report, rerun: &RerunCommand) -> Vec<String> {
    let summary = Summary::of(report);
    let mut blocks = vec![vec![format!("**{}**: {summary}", summary.status().label())]];
    for (status, line) in [
        super::omissions::lines(report),
        super::changes::lines(report),
    ]
    .concat()
    {
        blocks.push(vec![format!("**{}**: {}", status.label(), escape(&line))]);
    }
    let mut failed = failures(report);
    for (problem, solution) in failed.by_ref().take(MAX_FAILURES_EXPLAINED) {
        blocks.push(vec![format!(
            "### FAIL {}",
            escape(&headline(problem, solution))
        )]);
        blocks.push(fenced(plain_explanation(solution, rerun)));
    }
    if let more @ 1.. = failed.count() {
        blocks.push(vec![format!(
            "The tables show {}.",
            words::count(more, "more failure")
        )]);
    }
    let survey = report.is_survey().then(|| Survey::of(report));
    blocks.extend(survey.as_ref().map(survey_table));
    for problem in &report.problems {
        let heading = escape(&words::heading(problem));
        blocks.push(vec![format!(
            "### {heading} ({})",
            words::cases_and_limits(problem)
        )]);
        blocks.push(if survey.is_some() {
            pass_rate_table(problem)
        } else {
            table(problem)
        });
    }
    blocks.join(&String::new())
}

struct ColumnSpec {
    heading: &'static str,
    alignment: &'static str,
    cell: fn(&SolutionResult) -> String,
}

impl ColumnSpec {
    const fn left(heading: &'static str, cell: fn(&SolutionResult) -> String) -> Self {
        Self {
            heading,
            alignment: ":--",
            cell,
        }
    }

    const fn right(heading: &'static str, cell: fn(&SolutionResult) -> String) -> Self {
        Self {
            heading,
            alignment: "--:",
            cell,
        }
    }
}

const COLUMNS: [ColumnSpec; 9] = [
    ColumnSpec::left("Solution", |solution| solution.name.clone()),
    ColumnSpec::left("Verdict", |solution| solution.verdict.to_string()),
    ColumnSpec::left("Declared", |solution| solution.expected.clone()),
    ColumnSpec::right("Passed", passed),
    ColumnSpec::right("Time", peak_time),
    ColumnSpec::right("Memory", peak_memory),
    ColumnSpec::right("Score", |solution| {
        words::score(solution).unwrap_or_default()
    }),
    ColumnSpec::left("Groups", |solution| {
        Vec::from_iter(solution.groups.iter().map(words::group)).join(", ")
    }),
    ColumnSpec::left("Notes", notes),
];

fn table(problem: &ProblemResult) -> Vec<String> {
    let is_used = |column: &&ColumnSpec| {
        problem
            .solutions
            .iter()
            .any(|solution| !(column.cell)(solution).is_empty())
    };
    let columns: Vec<_> = COLUMNS.iter().filter(is_used).collect();
    let row = |first: &str, cells: Vec<String>| format!("| {first} | {} |", cells.join(" | "));
    let mut rows = vec![
        row(
            "Result",
            columns
                .iter()
                .map(|column| column.heading.to_owned())
                .collect(),
        ),
        row(
            ":--",
            columns
                .iter()
                .map(|column| column.alignment.to_owned())
                .collect(),
        ),
    ];
    for solution in &problem.solutions {
        let status = match Status::of(solution) {
            Status::Fail => "**FAIL**",
            status => status.label(),
        };
        let cells = columns
            .iter()
            .map(|column| escape(&(column.cell)(solution)));
        rows.push(row(status, cells.collect()));
    }
    rows
}

fn survey_table(survey: &Survey) -> Vec<String> {
    let row = |first: &str, cells: Vec<String>, solved: &str, score: &str| {
        let score = if survey.is_scored() {
            format!(" {score} |")
        } else {
            String::new()
        };
        format!("| {first} | {} | {solved} |{score}", cells.join(" | "))
    };
    let problems = || survey.problems.iter();
    let mut rows = vec![
        row(
            "Author",
            problems().map(|it| escape(&it.name)).collect(),
            "Solved",
            "Score",
        ),
        row(
            ":--",
            problems().map(|_| ":--".to_owned()).collect(),
            "--:",
            "--:",
        ),
    ];
    for own in &survey.rows {
        let cells = own.cells.iter().map(|it| survey::cell(*it)).collect();
        rows.push(row(
            &escape(own.author),
            cells,
            &own.solved().to_string(),
            &words::number(own.score()),
        ));
    }
    rows.push(row(
        "**Solved by**",
        (0..survey.problems.len())
            .map(|it| survey.solvers(it))
            .collect(),
        "",
        "",
    ));
    rows
}

fn pass_rate_table(problem: &ProblemResult) -> Vec<String> {
    let head = ["| Case | Passed by | Rate |", "| :-- | --: | --: |"].map(String::from);
    let rates = survey::pass_rates(problem).into_iter();
    let rows = rates.map(|it| {
        format!(
            "| {} | {}/{} | {}% |",
            escape(it.case),
            it.passed,
            it.tried,
            it.percent()
        )
    });
    head.into_iter().chain(rows).collect()
}

fn passed(solution: &SolutionResult) -> String {
    match solution.cases.len() {
        0 => String::new(),
        cases => format!("{}/{cases}", survey::passed(solution)),
    }
}

fn notes(solution: &SolutionResult) -> String {
    let cached = runs(solution).any(|case| case.cached).then_some("cached");
    Vec::from_iter(remarks(solution).chain(cached)).join("; ")
}

/// Escapes Markdown and HTML, for text inside a line or a table cell.
pub fn escape(text: &str) -> String {
    let characters: Vec<_> = one_line(text).chars().collect();
    let is_alphanumeric = |at: usize| {
        characters
            .get(at)
            .is_some_and(|near| near.is_alphanumeric())
    };
    let mut escaped = String::new();
    for (at, &character) in characters.iter().enumerate() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // An underscore inside a word, as in `wrong_answer`, is not emphasis.
            '_' if at > 0 && is_alphanumeric(at - 1) && is_alphanumeric(at + 1) => {
                escaped.push('_')
            }
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '|' | '#' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A code block whose fence is longer than any run of backticks in it.
pub fn fenced(text: String) -> Vec<String> {
    let longest = text.split(|character| character != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    vec![format!("{fence}text"), text, fence]
}

#[cfg(test)]
mod tests {
    use super::super::ReportFormat;
    use super::super::fixtures::*;
    use super::*;

    #[test]
    fn failures_come_before_the_tables() {
        let mut report = scored();
        report
            .problems
            .push(problem("sum", vec![solution("a.rs", ".R")]));
        insta::assert_snapshot!(render(ReportFormat::Markdown, &report), @r"
        **FAIL**: 1 failed, 1 accepted, 1 rejected as declared (50 runs, 24 cached)

        ### FAIL sum/a.rs: RE on sample/2

        ```text
               rerun  judge sum/a.rs --case sample/2
        ```

        ### margin · Best Margin (24 cases, 1 s, 256 MiB)

        | Result | Solution | Verdict | Declared | Passed | Time | Memory | Score | Groups | Notes |
        | :-- | :-- | :-- | :-- | --: | --: | --: | --: | :-- | :-- |
        | ok | linear.rs | AC | AC | 24/24 | 23 ms | 1.9 MiB | 100/100 | small 40/40, large 60/60 | judged as a function; cached |
        | ok | time_limit_exceeded/quadratic.rs | TLE | TLE | 20/24 | 1.00 s | 8.8 MiB | 40/100 | small 40/40, large 0/60 (TLE) |  |

        ### sum (2 cases, 1 s, 256 MiB)

        | Result | Solution | Verdict | Declared | Passed | Time | Memory |
        | :-- | :-- | :-- | :-- | --: | --: | --: |
        | **FAIL** | a.rs | RE | AC | 1/2 | 0.4 ms | 1.9 MiB |
        ");
    }

    #[test]
    fn markup_in_a_name_is_escaped() {
        let escaped = escape("a_b _c_ <b>&lt; \\| `x` ![i](u)\n# \0");
        assert_eq!(
            escaped,
            r"a_b \_c\_ &lt;b&gt;&amp;lt; \\\| \`x\` !\[i\](u)\\n\# \\x00"
        );
    }

    #[test]
    fn output_cannot_close_its_code_block() {
        assert_eq!(
            fenced("````\n<b>".to_owned()),
            ["`````text", "````\n<b>", "`````"]
        );
    }
}
