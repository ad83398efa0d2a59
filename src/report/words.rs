//! Formats the numbers and phrases that all reports share.

use crate::model::{
    CaseResult, Crash, Difference, GroupResult, Hint, Overrun, ProblemResult, SolutionResult,
    Verdict,
};

pub fn time(milliseconds: f64) -> String {
    match milliseconds {
        ..9.95 => format!("{milliseconds:.1} ms"),
        ..999.5 => format!("{milliseconds:.0} ms"),
        ..9995.0 => format!("{:.2} s", milliseconds / 1e3),
        _ => format!("{:.1} s", milliseconds / 1e3),
    }
}

pub fn memory(kib: u64) -> String {
    let mib = kib as f64 / 1024.0;
    match mib {
        ..9.95 => format!("{mib:.1} MiB"),
        ..999.5 => format!("{mib:.0} MiB"),
        _ => format!("{:.1} GiB", mib / 1024.0),
    }
}

/// Formats `value` with at most three decimals, and no trailing zeros.
pub fn number(value: f64) -> String {
    if value.abs() >= 1e12 {
        return format!("{value:.3e}");
    }
    // Adding zero turns -0 into 0.
    ((value * 1e3).round() / 1e3 + 0.0).to_string()
}

/// `1 case`, `2 cases`.
pub fn count(how_many: usize, noun: &str) -> String {
    let ending = if how_many == 1 { "" } else { "s" };
    format!("{how_many} {noun}{ending}")
}

pub fn points(score: f64, out_of: Option<f64>) -> String {
    match out_of {
        Some(max) => format!("{}/{}", number(score), number(max)),
        None => number(score),
    }
}

pub fn score(solution: &SolutionResult) -> Option<String> {
    Some(points(solution.score?, solution.max_score))
}

/// `small 40/40`, `large 0/60 (TLE)`.
pub fn group(group: &GroupResult) -> String {
    let scored = format!("{} {}", group.name, points(group.score, group.max_score));
    match group.verdict {
        Verdict::Accepted => scored,
        verdict => format!("{scored} ({verdict})"),
    }
}

/// The time and memory of one run: `12 ms of CPU in 13 ms, 1.9 MiB`.
pub fn usage(case: &CaseResult) -> String {
    let (cpu, wall) = (time(case.cpu_ms), time(case.wall_ms));
    format!("{cpu} of CPU in {wall}, {}", memory(case.memory_kib))
}

/// `12 cases, 1.5 s, 256 MiB`.
pub fn cases_and_limits(problem: &ProblemResult) -> String {
    let sizes = problem
        .solutions
        .iter()
        .map(|solution| solution.cases.len());
    let limits = format!(
        "{} s, {} MiB",
        number(problem.time_limit_ms / 1e3),
        number(problem.memory_limit_kib as f64 / 1024.0),
    );
    match sizes.max() {
        None | Some(0) => limits,
        Some(cases) => format!("{}, {limits}", count(cases, "case")),
    }
}

/// The problem's name, followed by its title if that differs.
pub fn heading(problem: &ProblemResult) -> String {
    match &problem.title {
        Some(title) if *title != problem.name => format!("{} · {title}", problem.name),
        _ => problem.name.clone(),
    }
}

pub fn folder_of(case: &CaseResult) -> &str {
    case.name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn base_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn position(difference: &Difference) -> String {
    let position = format!("line {}, token {}", difference.line, difference.token);
    match difference.more_lines {
        0 => position,
        1 => format!("{position}; 1 more line differs"),
        more => format!("{position}; {more} more lines differ"),
    }
}

pub fn hint(hint: Hint) -> &'static str {
    match hint {
        Hint::NoOutput => "no output at all; is the answer printed to standard output?",
        Hint::OnlyLayout => "only the layout differs; --compare tokens ignores it",
        Hint::OnlyLetterCase => "only the letter case differs; --ignore-case ignores it",
        Hint::OnlyRounding => "only float rounding differs; see --float-tolerance",
        Hint::OnlyOrder => "only the order differs; see --compare any-order",
        Hint::OnlyInnerOrder => {
            "only the order in inner lists differs; see compare.any_inner_order"
        }
        Hint::SeveralAnswers => "several answers are right, so this one may be too: add a checker",
    }
}

pub fn overrun(Overrun { verdict, cpu_ms }: Overrun) -> String {
    match verdict {
        Verdict::TimeLimit => format!("more than {}", time(cpu_ms)),
        _ => format!("{}, and then gets {verdict}", time(cpu_ms)),
    }
}

pub fn crash(crash: &Crash) -> String {
    match (&crash.file, crash.line) {
        (Some(file), Some(line)) => format!("{file}:{line}: {}", crash.cause),
        (Some(file), None) => format!("{file}: {}", crash.cause),
        (None, Some(line)) => format!("line {line}: {}", crash.cause),
        (None, None) => crash.cause.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_their_width_where_the_unit_changes() {
        let times = [0.04, 9.96, 999.4, 999.6, 9996.0].map(time);
        assert_eq!(times, ["0.0 ms", "10 ms", "999 ms", "1.00 s", "10.0 s"]);
        let sizes = [1900, 10_200, 262_144, 1_048_576].map(memory);
        assert_eq!(sizes, ["1.9 MiB", "10 MiB", "256 MiB", "1.0 GiB"]);
        let numbers = [100.0, 100.0 / 3.0, -0.0001, 1e300].map(number);
        assert_eq!(numbers, ["100", "33.333", "0", "1.000e300"]);
    }
}
