//! Which other files a source may need. Naming too many is harmless: the compiler chooses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::model::{Language, pattern};

/// How far above a source its search path may start, as in `Path(__file__).parent.parent`.
const MAX_LEVELS_UP: usize = 3;

pub struct Imports<'a> {
    imports: Vec<(Regex, &'a [String])>,
    /// The patterns for a class that is used, and for one that is declared.
    classes: Option<[Regex; 2]>,
    search_path: Option<Regex>,
}

impl<'a> Imports<'a> {
    pub fn of(language: &'a Language) -> Self {
        let (imports, classes) = (language.imports.iter(), language.classes.as_ref());
        Self {
            imports: imports
                .map(|import| (pattern(&import.pattern), &import.files[..]))
                .collect(),
            classes: classes.map(|classes| [pattern(&classes.used), pattern(&classes.declared)]),
            search_path: language.search_path.as_deref().map(pattern),
        }
    }

    /// Paths and globs, to be looked for beside `importer` and in the library.
    pub fn names(&self, importer: &Path, content: &[u8]) -> BTreeSet<String> {
        let content = logical_lines(content);
        let stem = importer.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = BTreeSet::new();
        for (pattern, templates) in &self.imports {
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

    /// The classes that a source uses and does not declare.
    pub fn foreign_classes(&self, content: &[u8]) -> BTreeSet<String> {
        let Some([used, declared]) = &self.classes else {
            return BTreeSet::new();
        };
        &first_groups(used, content) - &first_groups(declared, content)
    }

    pub fn declares(&self, content: &[u8], class: &str) -> bool {
        let mut classes = self.classes.iter();
        classes.any(|[_, declared]| first_groups(declared, content).contains(class))
    }

    /// The folders that a source may add to its search path, nearest first. We cannot evaluate its
    /// expressions, so we try the strings in them from its own folder and from those above.
    pub fn search_folders(&self, importer: &Path, content: &[u8]) -> Vec<PathBuf> {
        let Some(search_path) = &self.search_path else {
            return Vec::new();
        };
        let content = logical_lines(content);
        let mut paths = BTreeSet::new();
        for line in content.lines().filter(|line| search_path.is_match(line)) {
            let strings = line.split(['"', '\'']).skip(1).step_by(2);
            paths.insert(PathBuf::from_iter(strings.clone()));
            // As in `folder + "/lib"`.
            paths.insert(strings.map(|text| text.trim_start_matches('/')).collect());
        }
        let bases = importer.ancestors().skip(1).take(1 + MAX_LEVELS_UP);
        let folders = bases.flat_map(|base| paths.iter().map(|path| base.join(path)));
        // Installed packages hold more than source, and a partial copy would hide them.
        let is_own = |folder: &PathBuf| {
            folder.parent().is_some() && !folder.to_string_lossy().ends_with("-packages")
        };
        let folders = folders.filter_map(|folder| folder.canonicalize().ok());
        folders
            .filter(|path| path.is_dir() && is_own(path))
            .collect()
    }
}

/// The text, with each line that ends in a backslash joined to the next.
fn logical_lines(content: &[u8]) -> String {
    String::from_utf8_lossy(content).replace("\\\n", "")
}

fn first_groups(pattern: &Regex, content: &[u8]) -> BTreeSet<String> {
    let content = String::from_utf8_lossy(content);
    let matches = pattern.captures_iter(&content);
    let groups = matches.filter_map(|groups| Some(groups.get(1)?.as_str().to_owned()));
    groups.collect()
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
