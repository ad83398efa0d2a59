//! The solution that a new problem starts with: a stub, or a pasted one.

use std::path::Path;

use crate::discover::{Defaults, suggest};
use crate::languages;
use crate::model::{AtPath, Error, Language, Languages, Result, Signature, Type};
use crate::store::text;
use crate::store::walk;

const DEFAULT_LANGUAGE: &str = "rust";

/// C has no driver, and so no folder in `languages/` to hold its stub.
const C_PROGRAM: &str = "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n";

#[derive(Clone)]
pub struct FirstSolution {
    pub file_name: String,
    pub content: Vec<u8>,
    pub signature: Option<Signature>,
}

impl FirstSolution {
    pub fn stub(
        language: Option<&str>,
        signature: Option<Signature>,
        defaults: &Defaults,
    ) -> Result<Self> {
        let name = language
            .or(defaults.language.as_deref())
            .unwrap_or(DEFAULT_LANGUAGE);
        let language = find_language(name, &defaults.languages)?;
        let file_name = format!("solution.{}", language.extensions[0]);
        // A template is a whole program, so a function starts from the language's own stub.
        for (name, path) in defaults.templates.iter().filter(|_| signature.is_none()) {
            if find_language(name, &defaults.languages)? == language {
                let content = text::read_bytes(path, text::MAX_SOURCE_SIZE)?;
                return Ok(Self {
                    file_name,
                    content,
                    signature,
                });
            }
        }
        let content = match language.dialect {
            Some(dialect) => languages::stub(dialect, signature.as_ref()),
            None if language.name == "c" => C_PROGRAM.to_owned(),
            None => String::new(),
        };
        Ok(Self {
            file_name,
            content: content.into_bytes(),
            signature,
        })
    }

    /// Keeps `content`, read from `path`, unchanged. If no `signature` is given, one is inferred
    /// from a lone function; a whole program gets none.
    pub fn pasted(
        path: &Path,
        content: Vec<u8>,
        language: Option<&str>,
        signature: Option<Signature>,
        languages: &Languages,
    ) -> Result<Self> {
        let by_extension = languages.of_file(path);
        let language = match language {
            Some(name) => find_language(name, languages)?,
            None => by_extension.ok_or_else(|| {
                let fix = "name it with --lang, as in --lang cpp";
                Error::at(path, "cannot tell which language this is", fix)
            })?,
        };
        let file_name = match walk::name_of(path) {
            name if by_extension == Some(language) && !name.starts_with('.') => name,
            _ => format!("solution.{}", language.extensions[0]),
        };
        let cleaned = text::clean(&content).at_path(path)?;
        let signature = match signature {
            Some(given) => Some(given),
            None => {
                signature_of(language, &file_name, &cleaned).map_err(|error| error.in_file(path))?
            }
        };
        Ok(Self {
            file_name,
            content,
            signature,
        })
    }
}

fn signature_of(language: &Language, file_name: &str, source: &[u8]) -> Result<Option<Signature>> {
    let Some(dialect) = language.dialect else {
        return Ok(None);
    };
    let is_program = languages::has_entry_point(dialect, source);
    match languages::infer_signature(dialect, source) {
        Ok(signature) => {
            // A program that reads its own input may well have helper functions.
            let prepared = languages::prepare(dialect, file_name, source, &[], Some(&signature));
            let is_untyped = signature.innermost_types().contains(&&Type::Json);
            let is_function = prepared.map_or(is_untyped, |source| source.is_function);
            Ok((!is_program || is_function).then_some(signature))
        }
        Err(_) if is_program => Ok(None),
        Err(reason) => Err(Error::new(
            format!("cannot work out the signature: {reason}"),
            "give it, as in --signature 'twoSum(nums: int[], target: int) -> int[]'",
        )),
    }
}

/// Finds a language by its name or by an extension: `python`, `py`, `C++`.
fn find_language<'a>(word: &str, languages: &'a Languages) -> Result<&'a Language> {
    let has_extension = |language: &&Language| !language.extensions.is_empty();
    let choices = || languages.iter().filter(has_extension);
    let lower = word.to_lowercase();
    let named = choices().find(|language| language.name.to_lowercase() == lower);
    let found = named.or_else(|| choices().find(|language| language.extensions.contains(&lower)));
    found.ok_or_else(|| {
        let fix = suggest(word, choices().map(|language| language.name.as_str()));
        Error::new(format!("there is no language `{word}`"), fix)
    })
}
