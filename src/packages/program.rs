//! A package's programs, and whether we can run them.

use crate::compile::{EXECUTABLE, identify, no_language, shebang};
use crate::model::{Error, Expectation, Languages, Protocol, Result, Solution, Source, Tool};
use crate::store::walk;

/// The name of the program's language, or why it cannot be run.
///
/// Of the files that are runnable only by their content, a package's shell scripts alone are run.
/// Any other could need an interpreter or a system that we lack, and would get RE, not SKIP.
pub fn language(source: &Source, languages: &Languages) -> Result<String, String> {
    let language = identify(source, languages)?;
    let is_shell_script = || {
        let extension = source.path.extension();
        extension.is_none_or(|it| it == "sh" || it == "bash") && shebang(&source.path).is_some()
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
        skip: language(&source, languages).err(),
        source,
        expectation,
        sets_time_limit: false,
    }
}

/// Fails for a program that nothing can be judged without, if it cannot be run.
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

pub fn tool(source: Source, protocol: Protocol) -> Tool {
    Tool {
        source,
        protocol,
        arguments: Vec::new(),
    }
}
