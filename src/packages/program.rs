//! A package's programs, and whether we can run them.

use crate::compile::{EXECUTABLE, identify, no_language, shebang};
use crate::model::{Error, Expectation, Languages, Protocol, Result, Solution, Source, Tool};
use crate::store::{text, walk};

/// The name of the program's language, or why it cannot be run.
///
/// A file in no known language is run only if it is a shell script. Another script, or a binary,
/// may need an interpreter or a platform that this machine lacks, and would get RE instead of SKIP.
pub fn language(source: &Source, languages: &Languages) -> Result<String, String> {
    let language = identify(source, languages)?;
    let is_shell_script = || {
        let extension = source.path.extension();
        extension.is_none_or(|extension| extension == "sh" || extension == "bash")
            && shebang(&source.path).is_some()
    };
    let is_named = source.language.is_some() || languages.of_file(&source.path).is_some();
    match language.name != EXECUTABLE || is_named || is_shell_script() {
        true => Ok(language.name.clone()),
        false => Err(no_language(source)),
    }
}

pub fn solution(
    name: String,
    source: Source,
    expectation: Expectation,
    languages: &Languages,
) -> Solution {
    Solution {
        name,
        target: walk::as_text(&source.path),
        // A broken link is no reason to skip: its build fails.
        skip: language(&source, languages)
            .err()
            .filter(|_| source.path.exists()),
        source,
        expectation,
        author: None,
        sets_time_limit: false,
    }
}

/// Checks a program without which nothing can be judged, such as a checker. Fails if it cannot run.
pub fn essential(source: Source, languages: &Languages) -> Result<Source> {
    match language(&source, languages) {
        Ok(_) => Ok(source),
        Err(reason) => Err(Error::at(
            source.path,
            format!("the problem needs this program, but {reason}"),
            "see docs/languages.md",
        )),
    }
}

/// Whether a checker's source shows that it takes `--group` and `--testset`. Checkers that do not,
/// those with an older testlib among them, answer extra arguments with a verdict.
pub fn asks_for_group(checker: &Tool) -> bool {
    let path = &checker.source.path;
    let files = match path.is_dir() {
        true => Vec::from_iter(
            walk::children(path)
                .into_iter()
                .flatten()
                .map(|file| file.path),
        ),
        false => vec![path.clone()],
    };
    let own = files.iter().filter(|file| !file.ends_with("testlib.h"));
    let mut texts = own.filter_map(|file| text::read(file, text::MAX_SOURCE_SIZE).ok());
    checker.protocol == Protocol::Testlib
        && texts.any(|text| {
            let signs: &[_] = match text.contains("registerTestlibCmd") {
                true => &["checker.group(", "checker.testset("],
                false => &["\"--group\"", "'--group'", "= --group", "--group)"],
            };
            signs.iter().any(|sign| text.contains(sign))
        })
}

pub fn tool(source: Source, protocol: Protocol) -> Tool {
    Tool {
        source,
        protocol,
        arguments: Vec::new(),
    }
}
