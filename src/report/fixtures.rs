//! Made-up results, for testing the views without running anything.

use std::io::{self, Write};

use super::{ReportFormat, RerunCommand};
use crate::model::*;

/// Text with every character that could act as markup in a terminal, HTML, XML or Markdown.
pub const HOSTILE: &str =
    "</script><img src=x onerror=alert(1)>]]>|`*&\"'\x1b[2J\0\r\n\u{9b}\u{202e}\u{ffff}石子";

/// Captures what `write` prints, without styles.
pub fn plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut out = anstream::StripStream::new(Vec::new());
    write(&mut out).unwrap();
    String::from_utf8(out.into_inner()).unwrap()
}

/// Renders `report`, styles included.
pub fn render(format: ReportFormat, report: &Report) -> String {
    let mut out = Vec::new();
    super::write(format, report, &RerunCommand::default(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn report(problems: Vec<ProblemResult>) -> Report {
    Report::of(problems)
}

pub fn problem(name: &str, mut solutions: Vec<SolutionResult>) -> ProblemResult {
    for solution in &mut solutions {
        solution.target = format!("{name}/{}", solution.name);
    }
    ProblemResult {
        name: name.to_owned(),
        title: None,
        group_order: Vec::new(),
        time_limit_ms: 1000.0,
        memory_limit_kib: 256 * 1024,
        solutions,
    }
}

/// A solution that should be accepted, with a case for each letter as the grid shows them.
pub fn solution(name: &str, letters: &str) -> SolutionResult {
    declared("AC", name, letters)
}

pub fn declared(expected: &str, name: &str, letters: &str) -> SolutionResult {
    let cases: Vec<_> = letters.chars().enumerate().map(case).collect();
    let mut verdicts = cases.iter().map(|case| case.verdict);
    let failure = verdicts.find(|&verdict| verdict != Verdict::Accepted);
    let as_expected =
        !cases.iter().any(|case| case.unexpected) && (expected == "AC") == failure.is_none();
    SolutionResult {
        name: name.to_owned(),
        target: name.to_owned(),
        author: None,
        source_digest: None,
        language: Some("rust".to_owned()),
        expected: expected.to_owned(),
        verdict: failure.unwrap_or(Verdict::Accepted),
        as_expected,
        fails_run: !as_expected,
        machine_dependent: ["TLE", "MLE"].contains(&expected),
        score: None,
        max_score: None,
        message: None,
        note: None,
        warnings: None,
        groups: Vec::new(),
        cases,
    }
}

fn case((index, letter): (usize, char)) -> CaseResult {
    let (verdict, cpu_ms, memory_kib) = match letter.to_ascii_uppercase() {
        'W' => (Verdict::WrongAnswer, 0.4, 1900),
        'T' => (Verdict::TimeLimit, 1004.0, 9000),
        'M' => (Verdict::MemoryLimit, 130.0, 263_000),
        'R' => (Verdict::RuntimeError, 0.4, 1900),
        'J' => (Verdict::JudgeError, 0.4, 1900),
        '-' => (Verdict::Skipped, 0.0, 0),
        _ => (Verdict::Accepted, 0.4 + (index % 50) as f64, 1900),
    };
    let folder = if index < 2 { "sample" } else { "random" };
    CaseResult {
        unexpected: letter.is_ascii_uppercase(),
        cpu_ms,
        wall_ms: cpu_ms + 0.25,
        memory_kib,
        ..CaseResult::bare(&format!("{folder}/{}", index + 1), verdict)
    }
}

/// A solution that never ran: its verdict is CE or SKIP.
pub fn unbuilt(name: &str, verdict: Verdict, message: &str) -> SolutionResult {
    SolutionResult {
        verdict,
        as_expected: false,
        fails_run: verdict != Verdict::Skipped,
        message: Some(message.to_owned()),
        ..solution(name, "")
    }
}

/// Gives the solution's first unexpected case a message and a detail.
pub fn explained(
    mut solution: SolutionResult,
    message: Option<&str>,
    detail: Detail,
) -> SolutionResult {
    let case = solution
        .cases
        .iter_mut()
        .find(|case| case.unexpected)
        .unwrap();
    case.message = message.map(str::to_owned);
    case.detail = Some(Box::new(detail));
    solution
}

pub fn snippet(before: &str, token: &str, after: &str) -> Option<Snippet> {
    Some(Snippet {
        before: before.to_owned(),
        token: token.to_owned(),
        after: after.to_owned(),
    })
}

pub fn difference(expected: Option<Snippet>, actual: Option<Snippet>) -> Difference {
    Difference {
        line: 1,
        token: 2,
        expected,
        actual,
        more_lines: 0,
        hint: None,
    }
}

/// A failure of each kind, beside solutions that pass.
pub fn failures() -> Report {
    let input = Detail {
        input: "4\n5 3 4 5\n".to_owned(),
        ..Detail::default()
    };
    let wrong = Detail {
        expected: "1 True 7\n".to_owned(),
        output: "1  true 7\n".to_owned(),
        difference: Some(Difference {
            more_lines: 3,
            hint: Some(Hint::OnlyLetterCase),
            ..difference(snippet("1 ", "True", " 7"), snippet("1  ", "true", " 7"))
        }),
        ..input.clone()
    };
    let crashed = Detail {
        stderr: "reading\n\tat line 3\n".to_owned(),
        crash: Some(Crash {
            cause: "index out of range".to_owned(),
            file: Some("crash.cpp".to_owned()),
            line: Some(12),
        }),
        ..input.clone()
    };
    let stuck = Detail {
        transcript: Some("< 4\n> take left\n< 3\n".to_owned()),
        ..input
    };
    let compiler = "error: expected `;`\n  |\n3 |     let x = 1\n  |              ^\n";
    let solutions = vec![
        solution("good.rs", "........"),
        explained(solution("shout.py", ".WWWWWRW"), None, wrong),
        explained(
            solution("crash.cpp", "..R-----"),
            Some("ended by SIGSEGV"),
            crashed,
        ),
        explained(
            solution("stuck.c", "T......."),
            Some("idle; is the output flushed?"),
            stuck,
        ),
        unbuilt("typo.rs", Verdict::CompileError, compiler),
        unbuilt(
            "Main.java",
            Verdict::Skipped,
            "javac was not found; install a JDK",
        ),
        declared("WA", "wrong_answer/greedy.rs", "..w..w.."),
        SolutionResult {
            message: Some("no case got WA".to_owned()),
            ..declared("WA", "wrong_answer/lucky.rs", "........")
        },
    ];
    report(vec![problem("sum", solutions)])
}

/// Groups, scores, a note and cached results; all is as declared.
pub fn scored() -> Report {
    let score = |mut solution: SolutionResult, large: Verdict, points: f64| {
        let group = |name: &str, verdict, score, most| GroupResult {
            name: name.to_owned(),
            verdict,
            score,
            max_score: Some(most),
        };
        solution.groups = vec![
            group("small", Verdict::Accepted, 40.0, 40.0),
            group("large", large, points, 60.0),
        ];
        SolutionResult {
            score: Some(40.0 + points),
            max_score: Some(100.0),
            ..solution
        }
    };
    let mut linear = score(
        solution("linear.rs", &".".repeat(24)),
        Verdict::Accepted,
        60.0,
    );
    linear.cases.iter_mut().for_each(|case| case.cached = true);
    linear.note = Some("judged as a function".to_owned());
    let slow = declared(
        "TLE",
        "time_limit_exceeded/quadratic.rs",
        &(".".repeat(20) + "tttt"),
    );
    let mut problem = problem("margin", vec![linear, score(slow, Verdict::TimeLimit, 0.0)]);
    problem.title = Some("Best Margin".to_owned());
    report(vec![problem])
}

/// The other reports together, with long, hostile text appended to every string.
pub fn hostile() -> Report {
    fn append_hostile_text(value: &mut serde_json::Value, key: &str) {
        use serde_json::Value;
        match value {
            Value::String(text) if !["verdict", "hint"].contains(&key) => {
                *text += &HOSTILE.repeat(2)
            }
            Value::Array(items) => items
                .iter_mut()
                .for_each(|item| append_hostile_text(item, key)),
            Value::Object(fields) => fields
                .iter_mut()
                .for_each(|(key, field)| append_hostile_text(field, key)),
            _ => {}
        }
    }
    let both = report([failures().problems, scored().problems].concat());
    let mut value = serde_json::to_value(both).unwrap();
    append_hostile_text(&mut value, "");
    serde_json::from_value(value).unwrap()
}
