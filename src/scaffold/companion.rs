//! Imports problems from the Competitive Companion browser extension. What it sends is untrusted:
//! sizes are bounded, and no field is used as a path without being checked.

use std::path::Path;

use serde::Deserialize;

use super::{CreatedProblem, FirstSolution, NewProblem, check_name, is_taken, workspace_root};
use crate::discover::{CASES, FileName, PROBLEM_FILE, ProblemConfig, units};
use crate::model::{CaseText, Error, Result};

const MAX_SAMPLES: usize = 1000;
const MAX_NAME_BYTES: usize = 60;
const MAX_TEXT_CHARS: usize = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionProblem {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In mebibytes.
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

/// A contest arrives as `size` problems that share an `id`.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

/// The outcome of importing a problem.
pub struct Import {
    pub name: String,
    /// `None` if the problem had been imported before.
    pub created: Option<CreatedProblem>,
    pub samples: usize,
    pub warnings: Vec<String>,
}

impl CompanionProblem {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let fault = |cause| Error::new(cause, "send it with Competitive Companion");
        let mut received: Self = serde_json::from_slice(body)
            .map_err(|error| fault(format!("this is not a problem: {error}")))?;
        if received.tests.len() > MAX_SAMPLES {
            return Err(fault(format!("there are more than {MAX_SAMPLES} samples")));
        }
        for text in [&mut received.name].into_iter().chain(&mut received.url) {
            *text = text.chars().take(MAX_TEXT_CHARS).collect();
        }
        Ok(received)
    }

    /// Creates the problem under an unused name, unless the same problem is there already.
    pub fn import(&self, folder: &Path, solution: &FirstSolution) -> Result<Import> {
        let (root, slug) = (workspace_root(folder), slug(&self.name));
        let mut import = Import {
            name: slug.clone(),
            created: None,
            samples: self.samples().len(),
            warnings: Vec::new(),
        };
        let mut number = 1;
        while check_name(&import.name).is_err() || is_taken(&root, &import.name)? {
            if self.is_stored_in(&root.join(CASES).join(&import.name)) {
                return Ok(import);
            }
            number += 1;
            import.name = format!("{slug}-{number}");
        }
        let samples = self.samples().iter();
        let new_problem = NewProblem {
            name: import.name.clone(),
            settings: self.settings(&mut import.warnings),
            solution: solution.clone(),
            samples: Vec::from_iter(
                samples.map(|sample| CaseText::new(&*sample.input, &*sample.output)),
            ),
        };
        let created = super::create_problem(&root, &new_problem)?;
        if self.samples().len() < self.tests.len() {
            super::create_file(
                &created.settings.with_file_name("statement.md"),
                self.transcripts().as_bytes(),
            )?;
        }
        import.created = Some(created);
        Ok(import)
    }

    /// An interactive problem's tests are the two sides of a dialogue, and no input with its answer.
    fn samples(&self) -> &[Sample] {
        if self.interactive == Some(true) {
            &[]
        } else {
            &self.tests
        }
    }

    fn transcripts(&self) -> String {
        let indented = |text: &str| {
            text.lines()
                .map(|line| format!("    {line}").trim_end().to_owned() + "\n")
                .collect::<String>()
        };
        let transcripts = self.tests.iter().map(|test| {
            format!(
                "The judge says:\n\n{}\nA solution says:\n\n{}\n",
                indented(&test.input),
                indented(&test.output)
            )
        });
        transcripts.collect()
    }

    fn is_stored_in(&self, folder: &Path) -> bool {
        ProblemConfig::read(folder.join(PROBLEM_FILE)).is_ok_and(|config| {
            config.keys.title.as_ref() == Some(&self.name) && config.keys.url == self.url
        })
    }

    /// The settings that are valid in `problem.toml`. Each invalid one becomes a warning.
    fn settings(&self, warnings: &mut Vec<String>) -> Vec<(&'static str, String)> {
        let time = self.time_limit.map(|limit| format!("{limit}ms"));
        let memory = self.memory_limit.map(|limit| format!("{limit}MiB"));
        let checked = [
            ("title", Some(Ok(self.name.clone()))),
            ("url", self.url.clone().map(Ok)),
            (
                "time_limit",
                time.map(|text| units::parse_time(&text).and(Ok(text))),
            ),
            (
                "memory_limit",
                memory.map(|text| units::parse_size(&text).and(Ok(text))),
            ),
            ("input_file", self.input.as_ref().and_then(Stream::file)),
            ("output_file", self.output.as_ref().and_then(Stream::file)),
        ];
        let mut settings = Vec::new();
        for (key, value) in checked {
            match value {
                Some(Ok(value)) => settings.push((key, value)),
                Some(Err(reason)) => warnings.push(format!("{key} is not set: {reason}")),
                None => {}
            }
        }
        if self.interactive == Some(true) {
            let advice = "it is interactive, so it has no cases: any sample dialogue is in its \
                statement.md. Play it with `judge exec`, or write its tools/interactor to judge it";
            warnings.push(advice.to_owned());
        }
        settings
    }
}

impl Stream {
    fn file(&self) -> Option<Result<String, String>> {
        match (self.r#type.as_str(), &self.file_name) {
            ("stdin" | "stdout", _) => None,
            ("file", Some(name)) => Some(FileName::try_from(name.clone()).map(|name| name.0)),
            _ => Some(Err("no exact file name is given".to_owned())),
        }
    }
}

/// `A. Two Sum` is `a-two-sum`.
fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let slug = words.join("-");
    match slug[..slug.floor_char_boundary(MAX_NAME_BYTES)].trim_end_matches('-') {
        "" => "problem".to_owned(),
        slug => slug.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn any_title_gives_a_plain_folder_name(title in "([./\\\\\0 İß-]|.){0,80}") {
            prop_assert!(check_name(&slug(&title)).is_ok());
        }
    }
}
