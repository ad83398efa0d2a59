//! Which language a program is in.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use super::stage::MAX_FILES;
use super::toolchain::is_program;
use crate::model::{Language, Languages, Source};

/// On failure, says why there is none.
pub fn identify<'a>(source: &Source, languages: &'a Languages) -> Result<&'a Language, String> {
    let language = match &source.language {
        Some(name) => languages.named(name),
        None if source.path.is_dir() => of_folder(&source.path, languages),
        None => (languages.of_file(&source.path)).or_else(|| {
            languages
                .named("executable")
                .filter(|_| is_executable(&source.path))
        }),
    };
    language.ok_or_else(|| {
        let name = source
            .language
            .clone()
            .unwrap_or_else(|| source.file_name());
        format!("no language is known for {name}; add one under [languages] in judge.toml")
    })
}

/// That of its manifest, or else the one that most of its files are in.
fn of_folder<'a>(folder: &Path, languages: &'a Languages) -> Option<&'a Language> {
    let has = |name: &str| folder.join(name).is_file();
    let marked = languages
        .iter()
        .find(|language| language.manifest.as_deref().is_some_and(has));
    marked
        .or_else(|| languages.named("scripts").filter(|_| has("build")))
        .or_else(|| {
            let entries = WalkDir::new(folder)
                .sort_by_file_name()
                .into_iter()
                .flatten();
            let mut votes = BTreeMap::<_, usize>::new();
            for language in entries
                .take(2 * MAX_FILES)
                .filter_map(|entry| languages.of_file(entry.path()))
            {
                *votes.entry(&language.name).or_default() += 1;
            }
            languages.named(votes.into_iter().max_by_key(|(_, count)| *count)?.0)
        })
}

fn is_executable(path: &Path) -> bool {
    let mut start = [0; 2];
    let mut read = || std::fs::File::open(path)?.read_exact(&mut start);
    is_program(path) || (path.is_file() && read().is_ok() && start == *b"#!")
}
