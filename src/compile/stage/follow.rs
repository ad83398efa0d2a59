//! Adds to the copy whatever its sources import, and what that imports in turn.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Gatherer, MAX_FILES, normalise};
use crate::compile::imports::{Imports, forced_includes};
use crate::languages::has_entry_point;
use crate::model::{Data, Language, Result};
use crate::store::text;

impl Gatherer<'_> {
    pub(super) fn follow_imports(&mut self, language: &Language) -> Result<()> {
        let imports = Imports::of(language);
        let mut forced = forced_includes(&language.flags);
        let mut unread: Vec<_> = self
            .stage
            .files
            .keys()
            .filter(|path| self.is_source(path))
            .cloned()
            .collect();
        while let Some(importer) = unread.pop() {
            self.stage.code.insert(importer.clone());
            let content = &self.stage.files[&importer];
            for folder in imports.search_folders(&importer, content) {
                if folder != self.stage.folder && !self.stage.library.contains(&folder) {
                    self.stage.library.push(folder);
                }
            }
            let mut names = imports.names(&importer, content);
            for path in self.class_files(&imports, language, &importer) {
                self.add(path.clone(), &Data::File(path.clone()))?;
                unread.push(path);
            }
            names.extend(forced.by_ref().map(String::from));
            for name in names {
                for path in self.resolve(&importer, &name) {
                    self.stage.reads_originals |= name.starts_with('/');
                    if !self.stage.files.contains_key(&path) {
                        self.add(path.clone(), &Data::File(path.clone()))?;
                        unread.push(path);
                    }
                }
            }
        }
        Ok(())
    }

    /// The new files that hold classes which `importer` uses without an import. Outside the library,
    /// a file with an entry point is another solution: a `Queue.java` must not hide `java.util.Queue`.
    fn class_files(&self, imports: &Imports, language: &Language, importer: &Path) -> Vec<PathBuf> {
        let is_other_solution = |path: &Path, content: &[u8]| {
            path.parent() == Some(&self.stage.folder)
                && (language.dialect).is_some_and(|dialect| has_entry_point(dialect, content))
        };
        let extension = importer.extension().unwrap_or_default().to_string_lossy();
        let mut files = BTreeSet::new();
        for class in imports.foreign_classes(&self.stage.files[importer]) {
            let holds_class = |path: &PathBuf| {
                text::read(path, text::MAX_SOURCE_SIZE).is_ok_and(|text| {
                    imports.declares(text.as_bytes(), &class)
                        && !is_other_solution(path, text.as_bytes())
                })
            };
            let paths = self.resolve(importer, &format!("{class}.{extension}"));
            let new = (paths.into_iter()).filter(|path| !self.stage.files.contains_key(path));
            files.extend(new.filter(holds_class));
        }
        files.into_iter().collect()
    }

    /// Every file that `name` could mean. The compiler picks one, by its own search order.
    fn resolve(&self, importer: &Path, name: &str) -> Vec<PathBuf> {
        let near = importer
            .parent()
            .filter(|folder| *folder != self.stage.folder);
        let folders = near
            .into_iter()
            .chain([&*self.stage.folder])
            .chain(self.stage.library.iter().map(|path| &**path));
        let mut found = Vec::new();
        for folder in folders {
            if name.contains('*') {
                let folder = glob::Pattern::escape(&folder.to_string_lossy());
                let matches = glob::glob(&format!("{folder}/{name}"))
                    .into_iter()
                    .flatten()
                    .flatten();
                found.extend(matches.take(MAX_FILES).map(|path| normalise(&path)));
            } else {
                found.push(normalise(&folder.join(name)));
            }
        }
        found.retain(|path| self.may_import(path));
        found
    }
}
