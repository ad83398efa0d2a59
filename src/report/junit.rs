//! JUnit XML: a suite per problem and, as under `cargo test`, a test per solution.

use maud::{Markup, html};

use super::RerunCommand;
use super::human::plain_explanation;
use super::summary::{Status, failure_summary, peak_memory, peak_time, remarks, runs};
use super::text::{one_line, printable};
use super::words;
use crate::model::{ProblemResult, Report, SolutionResult, Unjudged, UnusedFile, Verdict};

/// HTML's escapes, which maud applies, are valid in XML too. XML cannot hold most control
/// characters at all, so those are spelled out.
pub fn document(report: &Report, rerun: &RerunCommand) -> String {
    let mut all = Totals::of(report.solutions());
    all.tests += report.errors.0.len();
    all.errors += report.errors.0.len();
    let suites = html! {
        testsuites name="judge" tests=(all.tests) failures=(all.failures) errors=(all.errors) time=(all.time) {
            @for problem in &report.problems { "\n" (suite(problem, rerun)) }
            @for error in &report.errors.0 { "\n" (unjudged(error)) }
            @if !report.passed_over.is_empty() { "\n" (passed_over(&report.passed_over)) }
            "\n"
        }
    };
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n",
        suites.into_string()
    )
}

fn suite(problem: &ProblemResult, rerun: &RerunCommand) -> Markup {
    let (name, totals) = (one_line(&problem.name), Totals::of(&problem.solutions));
    html! {
        testsuite name=(name) tests=(totals.tests) failures=(totals.failures) errors=(totals.errors)
            skipped=(totals.skipped) time=(totals.time) {
            @for solution in &problem.solutions {
                "\n"
                testcase name=(one_line(&solution.name)) classname=(name) time=(Totals::of([solution]).time) {
                    (outcome(solution, rerun))
                    system-out { (printable(&system_out(solution))) }
                }
            }
            "\n"
        }
    }
}

fn unjudged(error: &Unjudged) -> Markup {
    let name = one_line(&error.name);
    let text = printable(&format!("{}\nfix: {}", error.error(), error.fix));
    html! {
        testsuite name=(name) tests="1" failures="0" errors="1" skipped="0" time="0" {
            testcase name="problem" classname=(name) time="0" {
                error type="not judged" message=(super::omissions::headline(error)) { (text) }
            }
        }
    }
}

fn passed_over(files: &[UnusedFile]) -> Markup {
    html! {
        testsuite name="passed over" tests="0" failures="0" errors="0" skipped="0" time="0" {
            system-out {
                @for file in files { (one_line(&file.path)) ": " (one_line(&file.reason)) "\n" }
            }
        }
    }
}

fn outcome(solution: &SolutionResult, rerun: &RerunCommand) -> Markup {
    let message = one_line(&failure_summary(solution));
    let explanation = || plain_explanation(solution, rerun);
    match (Status::of(solution), solution.verdict) {
        (Status::Ok, _) => html! {},
        (Status::Skip, _) => {
            html! { skipped message=[solution.message.as_deref().map(one_line)] {} }
        }
        (Status::Fail, Verdict::JudgeError) => {
            html! { error type="JE" message=(message) { (explanation()) } }
        }
        (Status::Fail, verdict) => {
            html! { failure type=(verdict) message=(message) { (explanation()) } }
        }
    }
}

fn system_out(solution: &SolutionResult) -> String {
    let mut lines = vec![format!(
        "{}, declared {}",
        solution.verdict, solution.expected
    )];
    if let ran @ 1.. = runs(solution).count() {
        let (time, memory) = (peak_time(solution), peak_memory(solution));
        lines.push(format!(
            "{}, at most {time} and {memory}",
            words::count(ran, "run")
        ));
    }
    lines.extend(words::score(solution).map(|score| format!("score {score}")));
    lines.extend(solution.groups.iter().map(words::group));
    lines.extend(remarks(solution).map(str::to_owned));
    lines.join("\n")
}

#[derive(Default)]
struct Totals {
    tests: usize,
    failures: usize,
    errors: usize,
    skipped: usize,
    /// In seconds.
    time: String,
}

impl Totals {
    fn of<'a>(solutions: impl IntoIterator<Item = &'a SolutionResult>) -> Self {
        let mut totals = Self::default();
        let mut milliseconds = 0.0;
        for solution in solutions {
            totals.tests += 1;
            match (Status::of(solution), solution.verdict) {
                (Status::Ok, _) => {}
                (Status::Skip, _) => totals.skipped += 1,
                (Status::Fail, Verdict::JudgeError) => totals.errors += 1,
                (Status::Fail, _) => totals.failures += 1,
            }
            milliseconds += runs(solution).map(|case| case.wall_ms).sum::<f64>();
        }
        totals.time = format!("{:.3}", milliseconds / 1e3);
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::*;
    use super::super::{ReportFormat, text};
    use super::*;

    #[test]
    fn only_an_undeclared_failure_fails_a_test() {
        let solutions = vec![
            solution("a.rs", ".W"),
            solution("b.rs", "J"),
            declared("WA", "c.rs", "w."),
            unbuilt("D.java", Verdict::Skipped, "no JDK"),
        ];
        let xml = render(
            ReportFormat::Junit,
            &report(vec![problem("sum", solutions)]),
        );
        insta::assert_snapshot!(xml, @r#"
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="judge" tests="4" failures="1" errors="1" time="0.004">
        <testsuite name="sum" tests="4" failures="1" errors="1" skipped="1" time="0.004">
        <testcase name="a.rs" classname="sum" time="0.001"><failure type="WA" message="WA on sample/2">       rerun  judge sum/a.rs --case sample/2</failure><system-out>WA, declared AC
        2 runs, at most 0.4 ms and 1.9 MiB</system-out></testcase>
        <testcase name="b.rs" classname="sum" time="0.001"><error type="JE" message="JE on sample/1">       rerun  judge sum/b.rs --case sample/1</error><system-out>JE, declared AC
        1 run, at most 0.4 ms and 1.9 MiB</system-out></testcase>
        <testcase name="c.rs" classname="sum" time="0.002"><system-out>WA, declared WA
        2 runs, at most 1.4 ms and 1.9 MiB</system-out></testcase>
        <testcase name="D.java" classname="sum" time="0.000"><skipped message="no JDK"></skipped><system-out>SKIP, declared AC
        no JDK</system-out></testcase>
        </testsuite>
        </testsuites>
        "#);
    }

    #[test]
    fn hostile_text_stays_text() {
        let report = hostile();
        let xml = render(ReportFormat::Junit, &report);
        let document = roxmltree::Document::parse(&xml).unwrap();
        let tests = document
            .descendants()
            .filter(|node| node.has_tag_name("testcase"));
        let names: Vec<_> = tests.map(|test| test.attribute("name").unwrap()).collect();
        let expected = report
            .solutions()
            .map(|solution| text::one_line(&solution.name));
        assert_eq!(names, Vec::from_iter(expected));
        assert!(!xml.contains("<img"));
    }
}
