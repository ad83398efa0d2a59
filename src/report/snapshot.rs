//! Verdicts only, the same bytes on every machine.

use super::text::one_line;
use crate::model::{Report, SolutionResult, Verdict};

pub fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &report.problems {
        for solution in &problem.solutions {
            let heading = format!("{}/{}: {}", problem.name, solution.name, outcome(solution));
            lines.push(one_line(&heading));
            if !solution.machine_dependent {
                let cases = solution.cases.iter();
                lines.extend(
                    cases.map(|case| format!("  {:<4} {}", case.verdict, one_line(&case.name))),
                );
            }
        }
    }
    let errors = report.errors.0.iter();
    lines.extend(errors.map(|error| one_line(&format!("{}: not judged", error.name))));
    lines
}

fn outcome(solution: &SolutionResult) -> String {
    use Verdict::{CompileError, JudgeError, Skipped};
    let (verdict, declared) = (solution.verdict, &solution.expected);
    match (solution.as_expected, solution.machine_dependent) {
        (false, _) if matches!(verdict, CompileError | JudgeError | Skipped) => verdict.to_string(),
        // Which limit is hit first, and on which case, depends on the machine.
        (true, true) => format!("{declared}, as declared"),
        (false, true) => format!("not as declared ({declared})"),
        (true, false) if verdict == Verdict::Accepted => verdict.to_string(),
        (true, false) => format!("{verdict}, as declared"),
        (false, false) => format!("{verdict}, not as declared ({declared})"),
    }
}

#[cfg(test)]
mod tests {
    use super::super::ReportFormat;
    use super::super::fixtures::{declared, problem, render, report, solution};

    #[test]
    fn there_is_a_row_for_each_case() {
        let solutions = vec![
            solution("a.rs", ".."),
            solution("b.rs", ".R"),
            declared("WA", "wrong_answer/c.rs", "w."),
            declared("TLE", "time_limit_exceeded/d.rs", ".t"),
        ];
        let text = render(
            ReportFormat::Snapshot,
            &report(vec![problem("sum", solutions)]),
        );
        insta::assert_snapshot!(text, @r"
        sum/a.rs: AC
          AC   sample/1
          AC   sample/2
        sum/b.rs: RE, not as declared (AC)
          AC   sample/1
          RE   sample/2
        sum/wrong_answer/c.rs: WA, as declared
          WA   sample/1
          AC   sample/2
        sum/time_limit_exceeded/d.rs: TLE, as declared
        ");
    }

    #[test]
    fn a_faster_machine_gives_the_same_text() {
        let text = |letters, score| {
            let mut big = declared("MLE", "big.rs", letters);
            big.score = Some(score);
            render(
                ReportFormat::Snapshot,
                &report(vec![problem("sum", vec![big])]),
            )
        };
        assert_eq!(text(".tm", 10.0), "sum/big.rs: MLE, as declared\n");
        assert_eq!(text("..m", 40.0), "sum/big.rs: MLE, as declared\n");
    }
}
