//! One file to submit: a program with what it uses of the user's library inlined.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::frontend::Bundle;
use crate::model::{Dialect, Language};

/// The files of a program and of its library, by their absolute paths.
pub struct Sources {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The file to start from, or a package's manifest.
    pub main: PathBuf,
    /// The program's other files that its compiler is given.
    pub units: Vec<PathBuf>,
    /// The binary of a package that has several.
    pub entry: Option<String>,
    pub library: Vec<PathBuf>,
    /// The headers, modules and crates that the site has, by the starts of their names.
    pub kept: Vec<String>,
}

pub struct Bundler {
    /// The bundle's language, where that is not the program's.
    pub language: Option<&'static str>,
    pub bundle: Bundle,
}

impl Bundler {
    pub fn of(language: &Language) -> Option<Self> {
        let has_extension = |wanted| language.extensions.iter().any(|it| it == wanted);
        let (dialect, language) = match language.manifest.as_deref() {
            Some("Cargo.toml") => (Dialect::Rust, Some("rust")),
            // C has the preprocessor of C++.
            _ if has_extension("c") => (Dialect::Cpp, None),
            _ => (language.dialect?, None),
        };
        let bundle = super::frontend(dialect).bundler()?;
        Some(Self { language, bundle })
    }
}

impl Sources {
    /// Whether `name`, such as `atcoder/dsu`, is or lies in one of the kept names.
    pub fn is_kept(&self, name: impl AsRef<Path>) -> bool {
        let name = name.as_ref();
        let matches =
            |kept: &String| name.starts_with(kept) || name.with_extension("") == Path::new(kept);
        self.kept.iter().any(matches)
    }

    /// The library's files that the site has, by their names there.
    pub fn kept_files(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().filter_map(|(path, content)| {
            let mut names = self
                .library
                .iter()
                .filter_map(|folder| path.strip_prefix(folder).ok());
            Some((names.find(|name| self.is_kept(name))?, &content[..]))
        })
    }

    /// The file that `name` means from `folder`.
    pub(super) fn find(&self, folder: &Path, name: impl AsRef<Path>) -> Option<&Path> {
        let mut path = PathBuf::new();
        for component in folder.join(name).components() {
            match component {
                Component::ParentDir => drop(path.pop()),
                other => path.push(other),
            }
        }
        self.files.get_key_value(&path).map(|(path, _)| &**path)
    }
}
