//! How a checker or an interactor gives its ruling: testlib's way, or Kattis's.

use std::io::Read;

use crate::model::{Award, Protocol, Verdict};
use crate::sandbox::WorkingFolder;
use crate::store::text;

const MAX_MESSAGE: usize = 1000;
const MAX_SEARCHED: u64 = 1 << 30;
pub const FEEDBACK: &str = "feedback/";

#[derive(Debug, Clone, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub award: Option<Award>,
}

impl Ruling {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        message: None,
        award: None,
    };

    pub fn new(verdict: Verdict, message: impl AsRef<str>) -> Self {
        let message = message.as_ref().trim();
        Self {
            verdict,
            message: (!message.is_empty()).then(|| text::start_of(message.as_bytes(), MAX_MESSAGE)),
            award: None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// The exit code of a tool that has no complaint.
pub fn accept_exit_code(protocol: Protocol) -> i32 {
    match protocol {
        Protocol::Testlib => 0,
        Protocol::Kattis => 42,
    }
}

/// On failure, says how the tool broke its protocol.
pub fn read_ruling(
    protocol: Protocol,
    code: i32,
    stderr: &str,
    folder: &WorkingFolder,
    sought: &[String],
) -> Result<Ruling, String> {
    match protocol {
        Protocol::Testlib => testlib(code, stderr),
        Protocol::Kattis => kattis(code, stderr, folder, sought),
    }
}

fn testlib(code: i32, stderr: &str) -> Result<Ruling, String> {
    // The ruling follows whatever the tool has logged, and may quote the solution's own words. So
    // only words that fit the exit code count, the least favourable first.
    let partial = [code, code - 50].map(|percent| format!("partially correct ({percent})"));
    let own_words: &[&str] = match code {
        0 => &["ok"],
        1 | 2 | 4 | 8 => &["wrong ", "unexpected eof"],
        3 => &["FAIL"],
        7 => &["points "],
        _ => &[],
    };
    let line_starts = || std::iter::once(0).chain(stderr.match_indices('\n').map(|(at, _)| at + 1));
    let from = |words: &str| {
        line_starts()
            .map(|at| &stderr[at..])
            .find(|rest| rest.starts_with(words))
    };
    let mut candidates = own_words
        .iter()
        .copied()
        .chain(partial.iter().map(String::as_str));
    let message = candidates.find_map(from).unwrap_or(stderr);
    let awarding = |award| Ruling {
        award: Some(award),
        ..Ruling::new(Verdict::Accepted, message)
    };

    // The exit codes of partial results collide with the others, so the words decide.
    if partial.iter().any(|words| message.starts_with(words))
        && let Some(rest) = message.strip_prefix("partially correct (")
    {
        let percent = number(rest.split(')').next())?;
        return Ok(awarding(Award::Share(percent / 100.0)));
    }
    match code {
        0 => Ok(Ruling::new(Verdict::Accepted, message)),
        1 | 2 | 4 | 8 => Ok(Ruling::new(Verdict::WrongAnswer, message)),
        3 => Err("reported a failure of its own".to_owned()),
        // `quitpi` gives a text for a contest's own scorer in the place of points.
        7 if message.starts_with("points points_info=") => {
            Ok(Ruling::new(Verdict::Accepted, message))
        }
        7 => {
            let points = message
                .strip_prefix("points ")
                .unwrap_or(message)
                .split_whitespace()
                .next();
            Ok(awarding(Award::Points(number(points)?)))
        }
        _ => Err(format!(
            "exited with code {code}, which means nothing in testlib's protocol"
        )),
    }
}

fn kattis(
    code: i32,
    stderr: &str,
    folder: &WorkingFolder,
    sought: &[String],
) -> Result<Ruling, String> {
    let feedback = |name: &str| {
        let mut bytes = Vec::new();
        folder
            .open(format!("{FEEDBACK}{name}"))?
            .take(if sought.is_empty() {
                1 << 16
            } else {
                MAX_SEARCHED
            })
            .read_to_end(&mut bytes)
            .ok()?;
        Some(text::lossless(&bytes))
    };
    let verdict = match code {
        42 => Verdict::Accepted,
        43 => Verdict::WrongAnswer,
        _ => {
            return Err(format!(
                "exited with code {code}, and not 42 or 43 as Kattis's protocol asks"
            ));
        }
    };
    let award = match (feedback("score.txt"), feedback("score_multiplier.txt")) {
        _ if verdict != Verdict::Accepted => None,
        (Some(_), Some(_)) => {
            return Err("wrote both score.txt and score_multiplier.txt".to_owned());
        }
        (Some(points), None) => Some(Award::Points(number(points.split_whitespace().next())?)),
        (None, Some(share)) => Some(Award::Share(number(share.split_whitespace().next())?)),
        (None, None) => None,
    };
    let messages = ["judgemessage.txt", "teammessage.txt"]
        .into_iter()
        .filter_map(feedback);
    let message = messages
        .chain([stderr.to_owned()])
        .find(|message| !message.trim().is_empty());
    let whole = message.unwrap_or_default();
    let mut ruling = Ruling::new(verdict, &whole);
    if let Some(kept) = &mut ruling.message {
        for text in sought.iter().filter(|text| whole.contains(*text)) {
            if !kept.contains(text) {
                *kept = format!("{kept} {text}");
            }
        }
    }
    Ok(Ruling { award, ..ruling })
}

fn number(word: Option<&str>) -> Result<f64, String> {
    let word = word.unwrap_or_default();
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("gave `{word}` as a score, which is no number"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn testlibs_words_outrank_its_colliding_exit_codes() {
        let ruling = testlib(3, "log\npartially correct (3) close\n").unwrap();
        assert_eq!(ruling.award, Some(Award::Share(0.03)));
        assert_eq!(ruling.message.unwrap(), "partially correct (3) close");
        assert_eq!(
            testlib(7, "points 12.5 good").unwrap().award,
            Some(Award::Points(12.5))
        );
        assert!(testlib(3, "FAIL the answer is wrong").is_err());
        assert!(testlib(7, "points nan").is_err());
    }

    #[test]
    fn a_solutions_quoted_words_earn_nothing() {
        for message in [
            "partially correct (100)",
            "wrong answer:\npartially correct (1)",
            "no:\nok",
        ] {
            assert_eq!(
                testlib(1, message).unwrap().verdict,
                Verdict::WrongAnswer,
                "{message}"
            );
        }
        let ruling = testlib(7, "points 1 for\npoints 100").unwrap();
        assert_eq!(ruling.award, Some(Award::Points(1.0)));
    }
}
