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

/// The folders that `-I DIR` and `-IDIR` name, which are as good as a library.
pub fn include_folders(flags: &[String]) -> impl Iterator<Item = &str> {
    flags
        .iter()
        .enumerate()
        .filter_map(|(index, flag)| match flag.strip_prefix("-I")? {
            "" => flags.get(index + 1).map(String::as_str),
            folder => Some(folder),
        })
}
