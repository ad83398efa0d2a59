//! Reusing results, and never a stale one.
//!
//! **The rule.** A result is reused only if running again would be the very same run:
//!
//! - the same judge, down to the binary;
//! - the same program: its sources, all that they import, its flags and its toolchain;
//! - the same [`Conditions`]: limits, comparison, sandbox, checkers, interactor and the rest;
//! - the same input, answer and case options.
//!
//! All of these count by content, never by size or date. They are hashed as whole structures, and
//! a trial is given nothing else, so a setting that is added later joins the key by itself.
//!
//! Results are kept only from a solution that got what it declares, and a case on which a solution
//! failed last time is run again, first, whatever is kept. A case file that changes during its run
//! leaves no result. A looser limit does not keep a result valid: it is just another key.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::Conditions;
use crate::check::CaseData;
use crate::compile::Program;
use crate::model::{
    Answer, Award, Case, CaseResult, Data, Detail, Input, Result, Solution, Verdict,
};
use crate::store::{Cache, Digest, Stamp, text};

/// A file up to this size is read once, then hashed and run from memory.
const SMALL: u64 = 64 * 1024;

/// A case's files, about to be used.
pub struct Loaded<'a> {
    case: &'a Case,
    input: Data,
    answer: Data,
}

/// The key of a case that has a large file, worked out once, and the files' stamps just before.
pub type Fingerprint = OnceLock<Option<(Digest, Vec<Option<Stamp>>)>>;

impl<'a> Loaded<'a> {
    /// An input or an answer that is still to be made is taken as empty.
    pub fn new(case: &'a Case, conditions: &Conditions) -> Result<Self> {
        let nothing = Data::bytes([]);
        let input = if let Input::Stored(data) = &case.input {
            data
        } else {
            &nothing
        };
        let answer = if let Answer::Stored(data) = &case.answer {
            data
        } else {
            &nothing
        };
        let verbatim = conditions
            .sample(&case.name, input, answer, case.options.as_deref())
            .verbatim;
        let load =
            |data| load_if_small(data, verbatim).map_err(|error| CaseData::fault(data, error));
        Ok(Self {
            case,
            input: load(input)?,
            answer: load(answer)?,
        })
    }

    pub fn sample(&self, conditions: &Conditions) -> CaseData<'_> {
        conditions.sample(
            &self.case.name,
            &self.input,
            &self.answer,
            self.case.options.as_deref(),
        )
    }

    pub fn is_in_memory(&self) -> bool {
        self.files().next().is_none()
    }

    /// `None` if a file cannot be read, or has changed since the key was first asked for.
    pub fn key(&self, fingerprint: &Fingerprint) -> Option<Digest> {
        let key = || {
            let contents = self.parts().map(|data| Digest::of_data(data).ok());
            Some(Digest::of(&(
                contents.collect::<Option<Vec<_>>>()?,
                &self.case.options,
            )))
        };
        if self.is_in_memory() {
            return key();
        }
        let stamps: Vec<_> = self.files().map(Stamp::of).collect();
        let (key, original) = fingerprint
            .get_or_init(|| Some((key()?, stamps.clone())))
            .as_ref()?;
        (*original == stamps).then_some(*key)
    }

    fn parts(&self) -> impl Iterator<Item = &Data> {
        let extra = self.case.options.iter().flat_map(|options| &options.files);
        [&self.input, &self.answer]
            .into_iter()
            .chain(extra.map(|(_, data)| data))
    }

    fn files(&self) -> impl Iterator<Item = &std::path::Path> {
        self.parts().filter_map(Data::path)
    }
}

fn load_if_small(data: &Data, verbatim: bool) -> std::io::Result<Data> {
    let Data::File(path) = data else {
        return Ok(data.clone());
    };
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    if size > SMALL {
        return Ok(data.clone());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(Data::bytes(if verbatim {
        bytes
    } else {
        text::clean(&bytes)?
    }))
}

#[derive(Serialize, Deserialize)]
struct Kept {
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: Option<String>,
    award: Option<Award>,
    detail: Option<Box<Detail>>,
}

/// What is known of one solution from earlier runs.
pub struct Memory {
    results_key: Digest,
    results: HashMap<Digest, Kept>,
    /// By the solution's path, so that it outlasts an edit.
    failures_key: Digest,
    failures: HashSet<String>,
}

impl Memory {
    pub fn load(
        cache: &Cache,
        solution: &Solution,
        program: &Program,
        conditions: &Conditions,
    ) -> Self {
        let results_key = Digest::of(&(
            "results",
            judge_identity(),
            program,
            conditions,
            &solution.expectation.label,
        ));
        let failures_key = Digest::of(&("failures", solution.source.path.as_os_str()));
        Self {
            results_key,
            results: cache.load(results_key).unwrap_or_default(),
            failures_key,
            failures: cache.load(failures_key).unwrap_or_default(),
        }
    }

    pub fn failed_last_time(&self, case: &str) -> bool {
        self.failures.contains(case)
    }

    pub fn recall(&self, case: &str, key: Digest, with_detail: bool) -> Option<CaseResult> {
        let kept = self
            .results
            .get(&key)
            .filter(|_| !self.failed_last_time(case))?;
        let with_detail = with_detail || kept.verdict != Verdict::Accepted;
        (kept.detail.is_some() || !with_detail).then(|| CaseResult {
            cpu_ms: kept.cpu_ms,
            wall_ms: kept.wall_ms,
            memory_kib: kept.memory_kib,
            cached: true,
            message: kept.message.clone(),
            award: kept.award,
            detail: kept.detail.clone().filter(|_| with_detail),
            ..CaseResult::bare(case, kept.verdict)
        })
    }

    /// Keeps results, as they were before grading. Earlier ones stay only after a `partial` run.
    pub fn save_results(&self, cache: &Cache, results: &[(Digest, CaseResult)], partial: bool) {
        if results.iter().all(|(_, result)| result.cached) {
            return;
        }
        let new = results.iter().map(|(key, result)| {
            let CaseResult {
                verdict,
                cpu_ms,
                wall_ms,
                memory_kib,
                award,
                ..
            } = *result;
            let (message, detail) = (result.message.clone(), result.detail.clone());
            (
                *key,
                Kept {
                    verdict,
                    cpu_ms,
                    wall_ms,
                    memory_kib,
                    message,
                    award,
                    detail,
                },
            )
        });
        let new: Vec<_> = new.collect();
        let mut all: HashMap<_, _> = self.results.iter().filter(|_| partial).collect();
        all.extend(new.iter().map(|(key, kept)| (key, kept)));
        cache.save(self.results_key, &all);
    }

    pub fn save_failures(&self, cache: &Cache, results: &[CaseResult]) {
        let mut failures = self.failures.clone();
        for result in results
            .iter()
            .filter(|result| result.verdict != Verdict::Skipped)
        {
            if result.unexpected {
                failures.insert(result.name.clone());
            } else {
                failures.remove(&result.name);
            }
        }
        if failures != self.failures {
            cache.save(self.failures_key, &failures);
        }
    }
}

/// Another build of the judge might judge differently.
pub fn judge_identity() -> (&'static str, Option<Stamp>) {
    static STAMP: OnceLock<Option<Stamp>> = OnceLock::new();
    let stamp = STAMP.get_or_init(|| Stamp::of(&std::env::current_exe().ok()?));
    (env!("CARGO_PKG_VERSION"), *stamp)
}
