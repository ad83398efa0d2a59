//! The copy that a program is built from: its own files and what they import, and no case.

mod follow;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::BuildRequest;
use super::imports::include_folders;
use crate::model::{AtPath, Data, Error, Language, MIB, Result};
use crate::store::{text, walk};

/// For all files together, a built binary among them.
const MAX_PROGRAM_SIZE: u64 = 512 * MIB;
pub const MAX_FILES: usize = 10_000;

/// Files by their absolute path in the user's tree, which the copy mirrors.
pub struct Stage {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The program's folder, and those of its library.
    pub folder: PathBuf,
    pub library: Vec<PathBuf>,
    /// The program's own files, as against what they import.
    pub own: Vec<PathBuf>,
    /// The files that hold code: sources, headers and whatever is imported.
    pub code: BTreeSet<PathBuf>,
    /// The files for the working folder, by their path from the program's folder: the part of the
    /// overlay that is not source, or all if the program runs among its own files.
    pub data_files: Vec<(PathBuf, Data)>,
    pub runs_among_own_files: bool,
    /// The files that were read from disk.
    pub originals: BTreeSet<PathBuf>,
    /// Some import is by absolute path, so the compiler will look for the originals.
    pub reads_originals: bool,
}

impl Stage {
    /// Unless `confined`, an import may name any file at all.
    pub fn gather(request: BuildRequest, language: &Language, confined: bool) -> Result<Self> {
        let path = &request.source.path;
        let is_folder = path.is_dir();
        let folder = if is_folder {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let library = request
            .source
            .library
            .iter()
            .map(|path| path.canonicalize().at_path(path));
        let included = include_folders(&language.flags)
            .filter_map(|name| folder.join(name).canonicalize().ok());
        let mut gatherer = Gatherer {
            stage: Self {
                files: BTreeMap::new(),
                folder: folder.canonicalize().at_path(folder)?,
                library: library.chain(included.map(Ok)).collect::<Result<_>>()?,
                own: Vec::new(),
                code: BTreeSet::new(),
                data_files: Vec::new(),
                runs_among_own_files: request.source.runs_among_own_files,
                originals: BTreeSet::new(),
                reads_originals: false,
            },
            request,
            confined,
            size: 0,
        };
        gatherer.add_own(is_folder)?;
        gatherer.follow_imports(language)?;
        Ok(gatherer.stage)
    }

    /// Where a file or folder of the user's tree lies within the copy.
    pub fn places(&self) -> impl Fn(&Path) -> PathBuf + use<> {
        let holds_all = |root: &&Path| self.files.keys().all(|file| file.starts_with(root));
        let root = self
            .folder
            .ancestors()
            .find(holds_all)
            .unwrap_or(&self.folder)
            .to_owned();
        move |path| path.strip_prefix(&root).unwrap_or(path).to_owned()
    }

    /// The library folders from which something is imported.
    pub fn used_library(&self) -> impl Iterator<Item = &PathBuf> {
        let places = self.places();
        let is_used = |folder: &Path| self.files.keys().any(|file| file.starts_with(folder));
        self.library
            .iter()
            .filter(move |folder| is_used(folder) && places(folder).is_relative())
    }

    pub fn write_to(&self, root: &Path) -> std::io::Result<()> {
        let places = self.places();
        fs::create_dir_all(root.join(places(&self.folder)))?;
        for (path, content) in &self.files {
            let path = root.join(places(path));
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            let mut file = fs::File::options()
                .write(true)
                .create_new(true)
                .mode(0o755)
                .open(path)?;
            std::io::Write::write_all(&mut file, content)?;
        }
        Ok(())
    }
}

struct Gatherer<'a> {
    stage: Stage,
    request: BuildRequest<'a>,
    confined: bool,
    size: u64,
}

impl Gatherer<'_> {
    fn add_own(&mut self, is_folder: bool) -> Result<()> {
        let source = self.request.source;
        let own = match source.path.file_name().filter(|_| !is_folder) {
            Some(name) => vec![self.stage.folder.join(name)],
            None => self.folder_files()?,
        };
        for path in own {
            self.add(path.clone(), &Data::File(path.clone()))?;
            self.stage.own.push(path);
        }
        for (name, data) in &source.overlay {
            let path = normalise(&self.stage.folder.join(name));
            self.add(path.clone(), data)?;
            let Ok(name) = path.strip_prefix(&self.stage.folder) else {
                continue;
            };
            if !self.is_source(&path) {
                self.stage
                    .data_files
                    .push((name.to_owned(), Data::bytes(&self.stage.files[&path])));
            } else if !self.stage.own.contains(&path) {
                self.stage.own.push(path);
            }
        }
        if source.runs_among_own_files {
            let stage = &mut self.stage;
            let inside = stage.files.iter().filter_map(|(path, content)| {
                Some((
                    path.strip_prefix(&stage.folder).ok()?.to_owned(),
                    Data::bytes(content),
                ))
            });
            stage.data_files = inside.collect();
        }
        Ok(())
    }

    /// All but hidden files, installed packages, build products, cases, and links that could lead to cases.
    fn folder_files(&self) -> Result<Vec<PathBuf>> {
        let (given, real) = (&self.request.source.path, &self.stage.folder);
        let inside = self.request.hidden_paths.iter().filter_map(|hidden| {
            hidden
                .strip_prefix(given)
                .or_else(|_| hidden.strip_prefix(real))
                .ok()
        });
        let mut unwanted: BTreeSet<_> = inside.map(|name| real.join(name)).collect();
        // Only these tools build into `target`. Elsewhere it may be a package of the program's.
        if ["Cargo.toml", "pom.xml", "build.sbt"]
            .iter()
            .any(|name| real.join(name).is_file())
        {
            unwanted.insert(real.join("target"));
        }
        let entries = WalkDir::new(real)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| {
                let name = entry.file_name().to_string_lossy();
                let is_installation =
                    entry.file_type().is_dir() && walk::is_installation(entry.path());
                !name.starts_with('.') && !is_installation && !unwanted.contains(entry.path())
            });
        let mut files = Vec::new();
        for entry in entries.take(2 * MAX_FILES) {
            let entry = entry.map_err(std::io::Error::other).at_path(given)?;
            if entry.file_type().is_file() || self.may_import(entry.path()) {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }

    fn add(&mut self, path: PathBuf, data: &Data) -> Result<()> {
        let is_source = self.is_source(&path);
        let mut content = match data {
            Data::Bytes(bytes) => bytes.to_vec(),
            Data::File(original) => {
                self.stage.originals.insert(original.clone());
                text::read_bytes(
                    original,
                    if is_source {
                        text::MAX_SOURCE_SIZE
                    } else {
                        MAX_PROGRAM_SIZE
                    },
                )?
            }
        };
        if is_source
            || content
                .strip_prefix(b"\xEF\xBB\xBF")
                .unwrap_or(&content)
                .starts_with(b"#!")
        {
            content = text::clean(&content).at_path(&path)?;
        }
        for (from, to) in &self.request.source.substitutions {
            if is_source || str::from_utf8(&content).is_ok() {
                content = replace_all(&content, from, to);
            }
        }
        self.size += content.len() as u64;
        if self.size > MAX_PROGRAM_SIZE || self.stage.files.len() >= MAX_FILES {
            let cause = format!(
                "the program is over the limit of {MAX_FILES} files or {} MiB",
                MAX_PROGRAM_SIZE / MIB
            );
            return Err(Error::at(
                &self.request.source.path,
                cause,
                "move what it does not need out of its folder",
            ));
        }
        self.stage.files.insert(path, content);
        Ok(())
    }

    /// A confined build may import only sources and bare headers: no answer file is named like either.
    fn may_import(&self, path: &Path) -> bool {
        // Such as `atcoder/all`; but a key in `.ssh` has no extension either.
        let is_bare_header = |real: &Path| {
            let folders = self.stage.library.iter().chain([&self.stage.folder]);
            let mut names = folders.filter_map(|folder| real.strip_prefix(folder).ok());
            let is_visible = |name: &Path| {
                !name
                    .iter()
                    .any(|part| part.as_encoded_bytes().starts_with(b"."))
            };
            real.extension().is_none() && names.any(is_visible)
        };
        let is_allowed =
            |real: PathBuf| !self.confined || self.is_source(&real) || is_bare_header(&real);
        path.is_file() && path.canonicalize().is_ok_and(is_allowed)
    }

    fn is_source(&self, path: &Path) -> bool {
        self.request.languages.is_source(path)
    }
}

/// Works on bytes, since a source may be in any encoding that its compiler takes.
fn replace_all(content: &[u8], from: &str, to: &str) -> Vec<u8> {
    let (mut replaced, mut copied) = (Vec::new(), 0);
    for start in memchr::memmem::find_iter(content, from) {
        replaced.extend(&content[copied..start]);
        replaced.extend(to.as_bytes());
        copied = start + from.len();
    }
    replaced.extend(&content[copied..]);
    replaced
}

/// Resolves `..` by the text alone, as it will resolve in the copy, which has no links.
fn normalise(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}
