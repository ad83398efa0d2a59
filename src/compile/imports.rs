//! Which other files a source may need. Naming too many is harmless: the compiler chooses.

use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::Regex;

use crate::model::{Language, pattern};

pub struct Imports<'a>(Vec<(Regex, &'a [String])>);

impl<'a> Imports<'a> {
    pub fn of(language: &'a Language) -> Self {
        let imports = language.imports.iter();
        Self(
            imports
                .map(|import| (pattern(&import.pattern), &import.files[..]))
                .collect(),
        )
    }

    /// Paths and globs, to be looked for beside `importer` and in the library.
    pub fn names(&self, importer: &Path, content: &[u8]) -> BTreeSet<String> {
        let content = String::from_utf8_lossy(content);
        let stem = importer.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = BTreeSet::new();
        for (pattern, templates) in &self.0 {
            let matches = content.lines().flat_map(|line| pattern.captures_iter(line));
            for name in matches.filter_map(|groups| Some(groups.get(1)?.as_str())) {
                let words = name
                    .split([' ', '\t', '.', ','])
                    .filter(|word| !word.is_empty());
                for template in *templates {
                    let path = (template.replace("{stem}", &stem))
                        .replace("{dotted}", &name.replace('.', "/"))
                        .replace("{name}", name);
                    names.extend(words.clone().map(|word| path.replace("{word}", word)));
                }
            }
        }
        names
    }
}

/// The folders that a compiler is told to search, which are as good as a library.
pub fn include_folders(flags: &[String]) -> impl Iterator<Item = &str> {
    values_of(&["-I", "-isystem", "-iquote", "-idirafter"], flags)
}

/// The headers that a compiler is told to read first.
pub fn forced_includes(flags: &[String]) -> impl Iterator<Item = &str> {
    values_of(&["-include", "-imacros"], flags)
}

/// A value is joined to its option, or is the next word.
fn values_of<'a>(options: &'a [&str], flags: &'a [String]) -> impl Iterator<Item = &'a str> {
    flags.iter().enumerate().filter_map(|(index, flag)| {
        match options
            .iter()
            .find_map(|option| flag.strip_prefix(option))?
        {
            "" => flags.get(index + 1).map(String::as_str),
            value => Some(value),
        }
    })
}
