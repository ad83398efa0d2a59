//! Which of the files that are passed over look like a solution or a case, and so must be reported.
//! These are guesses: they decide what a report names, and never what is judged.

use std::io::Read;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::programs::{MISPLACED_CASE, reason_to_pass_over};
use crate::model::{Data, Languages};
use crate::store::text;
use crate::store::walk::{self, Entry, Kind};

/// The stems of files that any folder of code may have.
const PROJECT_FILES: &str = "readme license licence copying authors changelog todo notes statement \
    editorial makefile gnumakefile justfile dockerfile cmakelists requirements";
const ARCHIVES: &str = "zip gz tgz tar xz bz2 7z rar";
/// Documents in which people hand in code, and whose text we do not read.
const DOCUMENTS: &str = "ipynb jar doc docx rtf";
/// The extensions that test data has, besides those that mean an input or an answer.
const DATA: &str = "txt dat data json csv res tst test bin";

static CODE: LazyLock<Regex> = LazyLock::new(|| {
    let call = r"\b(?:main|input|print\w*!?|scanf|write(?:ln)?|console\.log) ?\(";
    let line = r"(?m)^\s*(?:#include|using namespace|(?:def|fn|func) \w+ ?\(|class Solution)";
    Regex::new(&format!("{call}|{line}")).expect("the pattern is valid")
});

/// For an entry among solutions that is not a program.
pub fn looks_like_a_solution(entry: &Entry) -> bool {
    if !entry.is_folder() {
        return may_hold_a_solution(entry);
    }
    let is_own = |folder: &Entry| {
        !walk::is_installation(&folder.path) && folder.file_name() != "node_modules"
    };
    let mut contents = is_own(entry)
        .then(|| walk::tree(&entry.path, is_own))
        .into_iter()
        .flatten()
        .flatten();
    contents.any(|file| !file.is_folder() && may_hold_a_solution(&file))
}

fn may_hold_a_solution(file: &Entry) -> bool {
    let name = file.file_name().to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    if has_word(PROJECT_FILES, stem) || name.ends_with(['~', '#']) {
        return false;
    }
    match reason_to_pass_over(extension) {
        _ if has_word(ARCHIVES, extension) || has_word(DOCUMENTS, extension) => true,
        Some(MISPLACED_CASE) => true,
        Some(_) => has_word("txt md markdown", extension) && CODE.is_match(&start_of(file)),
        None => !start_of(file).trim().is_empty(),
    }
}

/// Whether a file could be an input or an answer, as far as its kind goes: no source, picture,
/// archive or backup.
pub fn may_be_test_data(file: &Entry, languages: &Languages) -> bool {
    let name = file.file_name().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_other_kind = reason_to_pass_over(extension).is_some_and(|kind| kind != MISPLACED_CASE)
        || has_word(ARCHIVES, extension)
        || name.ends_with(['~', '#'])
        || languages.is_source(&file.path);
    has_word(DATA, extension) || !is_other_kind
}

pub fn is_archive(file: &Entry) -> bool {
    let extension = file.file_name().rsplit_once('.');
    extension.is_some_and(|(_, extension)| has_word(ARCHIVES, &extension.to_lowercase()))
}

/// Whether a name has a word such as `samples` or `testdata`.
pub fn is_named_for_tests(name: &str) -> bool {
    let name = name.to_lowercase();
    ["test", "sample", "example", "case", "data"]
        .iter()
        .any(|word| name.contains(word))
}

fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn start_of(file: &Entry) -> String {
    let mut start = Vec::new();
    if file.kind == Kind::File {
        let data = Data::File(file.path.clone());
        let _ =
            text::open(&data, false).and_then(|text| text.take(16 << 10).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).into_owned()
}
