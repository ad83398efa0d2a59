//! Cases as people type them: pasted examples, and values in the notation of a signature.

use std::io::Read;
use std::path::Path;

use super::naming::without_txt;
use crate::model::{Answer, Case, CaseText, Data, Input, MIB, Result, Signature};
use crate::notation;
use crate::store::text;
use crate::store::walk::{Entry, Kind};

const SIZE_LIMIT: u64 = 256 * MIB;

pub fn is_named_examples(entry: &Entry) -> bool {
    entry.file_name().eq_ignore_ascii_case("examples.txt")
}

/// Whether this is a `.txt` file that opens with the label of an example.
pub fn starts_with_example(entry: &Entry) -> bool {
    let mut start = Vec::new();
    let file = Data::File(entry.path.clone());
    entry.kind == Kind::File
        && without_txt(&entry.name).is_some()
        && (text::open(&file, false))
            .and_then(|file| file.take(256).read_to_end(&mut start))
            .is_ok()
        && opens_with_label(&String::from_utf8_lossy(&start))
}

fn opens_with_label(text: &str) -> bool {
    let text = text.trim_start();
    let label = text.split([':', '：', '\n']).next().unwrap_or(text);
    let label = label.trim_matches(|c: char| !c.is_alphabetic());
    [
        "example",
        "examples",
        "input",
        "sample input",
        "示例",
        "输入",
    ]
    .contains(&label.to_lowercase().as_str())
}

/// Adapts a signature to the forms in the folder's `examples.txt`, as `judge add` does to a paste.
/// A fault in the file is reported when its cases are read.
pub fn fit_to_examples(signature: Signature, folder: &Path) -> Signature {
    match text::read(&folder.join("examples.txt"), MIB) {
        Ok(examples) => notation::fit_signature(&signature, &examples, notation::Fit::Forms),
        Err(_) => signature,
    }
}

pub fn read_examples(entry: &Entry, signature: Option<&Signature>) -> Result<Vec<Case>> {
    let text = text::read(&entry.path, SIZE_LIMIT)?;
    let examples = split_examples(&text, signature).map_err(|error| error.in_file(&entry.path))?;
    let group = without_txt(&entry.name).unwrap_or(&entry.name);
    let is_label = |line: &str| {
        let words = line
            .trim_start_matches(|c: char| !c.is_alphabetic())
            .to_lowercase();
        words.trim_start_matches("sample ").starts_with("input")
    };
    let labels: Vec<_> = text
        .lines()
        .zip(1..)
        .filter(|(line, _)| is_label(line))
        .collect();
    let has_one_each = labels.len() == examples.len();
    let case = |(CaseText { input, answer }, number): (CaseText, usize)| Case {
        origin: Some((
            entry.path.clone(),
            has_one_each.then(|| labels[number - 1].1),
        )),
        ..Case::stored(
            format!("{group}/{number}"),
            Data::bytes(input),
            Data::bytes(answer),
        )
    };
    Ok(examples.into_iter().zip(1..).map(case).collect())
}

/// Each input and answer of a pasted text. A blank text has none.
fn split_examples(text: &str, signature: Option<&Signature>) -> Result<Vec<CaseText>> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    }
    if let Some(signature) = signature {
        return notation::examples_to_plain(signature, text);
    }
    examples_as_typed(text, None)
}

/// A signature only checks the values here, and does not convert them.
pub fn examples_as_typed(text: &str, signature: Option<&Signature>) -> Result<Vec<CaseText>> {
    let examples = notation::examples_as_typed(signature, text)?.into_iter();
    let texts =
        examples.map(|example| CaseText::new(as_lines(example.input), as_lines(example.output)));
    Ok(texts.collect())
}

fn as_lines(mut text: String) -> Vec<u8> {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.into_bytes()
}

/// Converts a case's files from typed values to the plain form that programs read.
pub fn to_plain(case: &mut Case, signature: &Signature) -> Result<()> {
    if let Input::Stored(data) = &mut case.input {
        let (path, mut line) = (data.path().map(Path::to_owned), None);
        convert(data, |text| {
            line = (!text.trim_end().contains('\n')).then_some(1);
            notation::input_to_plain(signature, text)
        })?;
        case.origin = path.map(|path| (path, line)).or(case.origin.take());
    }
    if let Answer::Stored(data) = &mut case.answer {
        convert(data, |text| notation::answer_to_plain(signature, text))?;
    }
    Ok(())
}

fn convert(data: &mut Data, to_plain: impl FnOnce(&str) -> Result<Vec<u8>>) -> Result<()> {
    let Some(path): Option<&Path> = data.path() else {
        return Ok(());
    };
    let text = text::read_strict(path, SIZE_LIMIT)?;
    let plain = to_plain(&text).map_err(|error| error.in_file(path))?;
    // A large file that is plain already need not be held in memory.
    let is_large_and_plain = plain.len() as u64 > MIB / 16
        && plain == text.as_bytes()
        && path
            .metadata()
            .is_ok_and(|metadata| metadata.len() == plain.len() as u64);
    if !is_large_and_plain {
        *data = Data::bytes(plain);
    }
    Ok(())
}
