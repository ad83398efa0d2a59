//! One input with its answer.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Comparison, Data, Source};

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    /// Its path without extension, with `/` between groups: `sample/1`.
    pub name: String,
    /// With a signature, stored inputs and answers are already in the plain form.
    pub input: Input,
    pub answer: Answer,
    pub options: Option<Arc<CaseOptions>>,
    /// The file of an input that is held in memory, with its line there if that is known.
    pub origin: Option<(PathBuf, Option<usize>)>,
}

impl Case {
    pub fn stored(name: impl Into<String>, input: Data, answer: Data) -> Self {
        Self {
            name: name.into(),
            input: Input::Stored(input),
            answer: Answer::Stored(answer),
            options: None,
            origin: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Stored(Data),
    Generated(Box<GeneratorCall>),
    /// Made from the problem's description, within the rules of the case's group.
    Described {
        seed: u64,
        size: u64,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct GeneratorCall {
    pub generator: Source,
    pub arguments: Vec<String>,
    /// For a generator that writes files, not standard output: the names this case may have.
    pub file_names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    Stored(Data),
    /// What the problem's reference solution prints.
    FromReference,
}

/// What a package may set for a single case.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize)]
pub struct CaseOptions {
    /// In place of the problem's.
    pub comparison: Option<Comparison>,
    /// For checkers and the interactor, after the tool's own arguments.
    pub checker_arguments: Vec<String>,
    /// One list for each of the problem's validators, in their order.
    pub validator_arguments: Vec<Vec<String>>,
    /// The groups that validators are told of with `--group`, one run for each.
    pub validator_groups: Vec<String>,
    /// Texts that solutions declare the checker to say. They survive the cutting of its message.
    pub sought_messages: Vec<String>,
    pub solution_arguments: Vec<String>,
    /// Files to put in the solution's working folder, by their path in it.
    pub files: Vec<(PathBuf, Data)>,
    /// The SHA-256, in hex, that a generated input and answer must have.
    pub input_sha256: Option<String>,
    pub answer_sha256: Option<String>,
}

/// The contents of a case's two files.
#[derive(Debug, Clone, PartialEq)]
pub struct CaseText {
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
}

impl CaseText {
    pub fn new(input: impl Into<Vec<u8>>, answer: impl Into<Vec<u8>>) -> Self {
        Self {
            input: input.into(),
            answer: answer.into(),
        }
    }
}
