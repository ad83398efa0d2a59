//! What a submission declares: by its folder, in `submissions.yaml`, or in a DOMjudge comment.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::yaml::YamlValue;
use crate::model::{Error, Expectation, Result, Rule, Scope, Verdict};
use crate::store::{text, walk};

/// The format has no MLE or OLE: it counts both as run-time errors.
const CRASHES: [Verdict; 3] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
];

/// What `submissions.yaml` says of the submissions, or of the cases, that one glob matches.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Declaration {
    pub language: Option<String>,
    pub entrypoint: Option<String>,
    use_for_time_limit: Option<YamlValue>,
    permitted: Option<Vec<VerdictCode>>,
    required: Option<Vec<VerdictCode>>,
    score: Option<Score>,
    message: Option<String>,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
    #[serde(rename = "model_solution")]
    _model_solution: IgnoredAny,
    /// Declarations for only some cases, keyed by a glob over cases and groups.
    #[serde(flatten)]
    pub scoped: BTreeMap<String, Declaration>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum VerdictCode {
    Ac,
    Wa,
    Tle,
    Rte,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a score must be a number, or a list of two")]
enum Score {
    Exactly(f64),
    Between(f64, f64),
}

impl Declaration {
    /// `base`, with the keys that are set here in place of its own.
    pub fn apply_to(&self, base: Rule) -> Rule {
        let score = self.score.map(|score| match score {
            Score::Exactly(score) => (score, score),
            Score::Between(lowest, highest) => (lowest, highest),
        });
        let mut rule = Rule {
            permitted: self.permitted.as_deref().map_or(base.permitted, verdicts),
            required: self.required.as_deref().map_or(base.required, verdicts),
            score: score.or(base.score),
            message: self.message.clone().or(base.message),
            ..base
        };
        match self.use_for_time_limit.as_ref().and_then(YamlValue::text) {
            Some("lower") => rule
                .permitted
                .retain(|verdict| *verdict != Verdict::TimeLimit),
            Some("upper") => rule.required = vec![Verdict::TimeLimit],
            _ => {}
        }
        rule
    }

    pub fn opts_out_of_time_limit(&self) -> bool {
        let value = self.use_for_time_limit.as_ref().and_then(YamlValue::text);
        value.is_some_and(|value| ["false", "no", "off"].contains(&&*value.to_lowercase()))
    }

    pub fn scoped_rules(&self) -> impl Iterator<Item = Rule> {
        self.scoped.iter().map(|(glob, declaration)| Rule {
            scope: Some(Scope::new(glob)),
            ..declaration.apply_to(Rule::default())
        })
    }
}

fn verdicts(codes: &[VerdictCode]) -> Vec<Verdict> {
    let expanded = codes.iter().flat_map(|code| match code {
        VerdictCode::Ac => &[Verdict::Accepted][..],
        VerdictCode::Wa => &[Verdict::WrongAnswer],
        VerdictCode::Tle => &[Verdict::TimeLimit],
        VerdictCode::Rte => &CRASHES,
    });
    expanded.copied().collect()
}

/// What the folder `submissions/NAME` declares. Only a scoring problem has a `best_score`.
pub fn of_folder(name: &str, is_legacy: bool, best_score: Option<f64>) -> Option<Expectation> {
    use Verdict::{TimeLimit, WrongAnswer};
    Some(match name {
        "time_limit_exceeded" if is_legacy => Expectation::of("TLE", &[TimeLimit], &[WrongAnswer]),
        "run_time_error" if is_legacy => Expectation::of("RE", &CRASHES, &Verdict::FAILURES),
        "run_time_error" => Expectation::of("RE", &CRASHES, &[]),
        "brute_force" => Expectation::of(
            "TLE/RE",
            &verdicts(&[VerdictCode::Tle, VerdictCode::Rte]),
            &[],
        ),
        "partially_accepted" if best_score.is_none() => return Expectation::of_folder("rejected"),
        "partially_accepted" => Expectation {
            label: "partial".to_owned(),
            rules: vec![Rule {
                short_of: best_score,
                ..Rule::default()
            }],
        },
        _ => return Expectation::of_folder(name),
    })
}

/// The format's name for a folder that a contest has spelt in its own way, such as `time_limit`.
pub fn standard_folder(name: &str) -> Option<&'static str> {
    let letters = name.to_lowercase().replace(['_', '-', '.'], "");
    Some(match letters.trim_end_matches("exceeded") {
        "accepted" | "ac" | "correct" => "accepted",
        "wronganswer" | "wronganswers" | "wrong" | "wa" => "wrong_answer",
        "timelimit" | "timeout" | "tooslow" | "tle" | "tl" => "time_limit_exceeded",
        "runtimeerror" | "runerror" | "rte" | "re" => "run_time_error",
        "memorylimit" | "mle" => "memory_limit_exceeded",
        "partiallyaccepted" | "partial" => "partially_accepted",
        "bruteforce" => "brute_force",
        "rejected" => "rejected",
        _ => return None,
    })
}

/// What a submission declares in a comment like `@EXPECTED_RESULTS@: CORRECT, TIMELIMIT`, in any of
/// its files.
pub fn of_comment(path: &Path) -> Result<Option<Expectation>> {
    let inside = walk::children(path).unwrap_or_default().into_iter();
    let mut files = [path.to_owned()]
        .into_iter()
        .chain(inside.map(|file| file.path));
    // A file that cannot be read is reported when it is built.
    let Some(line) = files.find_map(|file| {
        let source = text::read(&file, 1 << 20).ok()?;
        Some(
            source
                .split_once("@EXPECTED_RESULTS@:")?
                .1
                .lines()
                .next()?
                .to_uppercase(),
        )
    }) else {
        return Ok(None);
    };
    let words = line.split(|c: char| !c.is_alphabetic() && c != '-' && c != '_');
    let mut listed = Vec::new();
    for word in words.filter(|word| word.contains(char::is_alphabetic)) {
        listed.extend_from_slice(match &*word.replace('_', "-") {
            "CORRECT" | "ACCEPTED" => &[Verdict::Accepted],
            "WRONG-ANSWER" | "NO-OUTPUT" => &[Verdict::WrongAnswer],
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[Verdict::TimeLimit],
            "OUTPUT-LIMIT" => &[Verdict::OutputLimit],
            "RUN-ERROR" | "RUN-TIME-ERROR" => &[Verdict::RuntimeError, Verdict::MemoryLimit],
            // No solution may fail to compile, so only the other results in the list count.
            "COMPILER-ERROR" if line.contains(',') => &[],
            _ => {
                let cause = format!("the expected result `{word}` is not supported");
                let fix = "use CORRECT, WRONG-ANSWER, TIMELIMIT, RUN-ERROR or OUTPUT-LIMIT";
                return Err(Error::at(path, cause, fix));
            }
        });
    }
    let shown = listed
        .iter()
        .filter(|verdict| **verdict != Verdict::MemoryLimit);
    let label: Vec<_> = shown.map(|verdict| verdict.code()).collect();
    let may_pass = listed.contains(&Verdict::Accepted);
    let required = if may_pass { &[][..] } else { &listed };
    Ok((!listed.is_empty()).then(|| Expectation::of(&label.join("/"), required, &listed)))
}
