//! A precompiled `bits/stdc++.h`, which cuts most of a C++ compile.
//!
//! It never changes what a program means. GCC itself decides whether a source can use the plain
//! header, and a source that cannot gets a header that is made from its own [`Preamble`].

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Builder;
use super::background::{Product, TaskFolder};
use super::preamble::{HEADER_FILE, PRAGMAS_FILE, Preamble};
use super::recipe::Recipe;
use crate::model::pattern;
use crate::store::{Cache, Digest};

pub struct Header {
    key: Digest,
    pub folder: PathBuf,
    /// The main source without its preamble, if the header holds that.
    source: Option<Vec<u8>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HeaderBuild {
    toolchain: Digest,
    /// The compiler and its flags.
    compiler: Vec<OsString>,
    name: String,
    preamble: Option<Preamble>,
}

impl Builder {
    /// The precompiled header for this build, if there is one. It is too large to verify each time;
    /// a damaged one fails the compile, and is verified then.
    pub(super) fn find_header(&self, recipe: &Recipe, hidden: &[PathBuf]) -> Option<Header> {
        let (name, toolchain) = (recipe.language.precompile.as_ref()?, &recipe.toolchain);
        let mentions = |content: &Vec<u8>| memchr::memmem::find(content, name.as_bytes()).is_some();
        let is_gcc = toolchain.version.contains("Free Software Foundation");
        if recipe.debug || !is_gcc || !recipe.stage.files.values().any(mentions) {
            return None;
        }
        let mut compiler = vec![toolchain.tool.clone()?.into()];
        let before_flags = recipe
            .language
            .compile
            .iter()
            .take_while(|it| *it != "{flags}");
        let fixed_flags = before_flags.filter(|word| word.starts_with('-') && !word.contains('{'));
        compiler.extend(fixed_flags.chain(&recipe.flags).map(OsString::from));
        let find = |preamble, source| {
            let build = HeaderBuild {
                toolchain: Digest::of(toolchain),
                compiler: compiler.clone(),
                name: name.clone(),
                preamble,
            };
            let key = Digest::of(&build);
            let folder = self.cache.find_unchecked(key);
            if folder.is_none() {
                self.background
                    .request(key, Product::Header(build), recipe, hidden);
            }
            folder.map(|folder| Header {
                key,
                folder,
                source,
            })
        };
        let (preamble, source) = preamble_of(recipe, name).unzip();
        // The plain header is requested first, since it may make the other needless.
        let has_pragma = preamble.as_ref().is_some_and(Preamble::has_pragma);
        let plain = (!has_pragma).then(|| find(None, None)).flatten();
        preamble.and_then(|it| find(Some(it), source)).or(plain)
    }
}

/// The user's own headers are not precompiled, so a preamble may name none.
fn preamble_of(recipe: &Recipe, header: &str) -> Option<(Preamble, Vec<u8>)> {
    let files = &recipe.stage.files;
    let (preamble, source) = Preamble::split(files.get(&recipe.entry_point.main)?, header)?;
    let mut names = files.keys().filter_map(|path| path.file_name());
    let names_own_file = names.any(|name| preamble.mentions(&name.to_string_lossy()));
    (!names_own_file).then_some((preamble, source))
}

impl Header {
    /// Writes the main source of the build in `root` as `header` needs it, or else as it was.
    pub fn stage_source(header: Option<&Self>, recipe: &Recipe, root: &Path) -> io::Result<()> {
        let main = &recipe.entry_point.main;
        let source = header.and_then(|header| header.source.as_ref());
        let path = root.join("src").join(recipe.stage.places()(main));
        fs::write(path, source.unwrap_or(&recipe.stage.files[main]))
    }

    /// Whether a compile that failed with `message` must be repeated without this header: because
    /// it is damaged, and so is deleted, or because the message quotes the preamble's copy.
    pub fn spoiled(&self, message: &str, cache: &Cache) -> bool {
        let is_damaged = cache.find(self.key).is_none();
        if is_damaged {
            let _ = fs::remove_dir_all(&self.folder);
        }
        is_damaged
            || pattern(&format!(r"(?:{HEADER_FILE}|{PRAGMAS_FILE}):\d+:\d")).is_match(message)
    }
}

impl HeaderBuild {
    /// Whether GCC takes the plain header after this preamble, as it does after most macros.
    pub fn is_needless(&self, folder: &TaskFolder, cache: &Cache) -> bool {
        let takes_plain_header = || {
            let preamble = self.preamble.as_ref().filter(|it| !it.has_pragma())?;
            let plain = cache.find_unchecked(Digest::of(&Self {
                preamble: None,
                ..self.clone()
            }))?;
            folder.write("trial.cpp", &preamble.header())?;
            let mut command = self.command(&["-fsyntax-only", "-H", "trial.cpp", "-I"]);
            command.push(plain.clone().into());
            // `-H` lists the headers, and marks a precompiled one that was used with `!`.
            Some(folder.run(command, Some(plain))?.stderr.starts_with(b"! "))
        };
        takes_plain_header() == Some(true)
    }

    pub fn make(&self, folder: &TaskFolder) -> Option<()> {
        let name = self.name.as_str();
        // If GCC cannot use `NAME.gch`, it reads `NAME`, which must mean the same.
        let (source, header) = if let Some(preamble) = &self.preamble {
            folder.write(HEADER_FILE, &preamble.header())?;
            folder.write(PRAGMAS_FILE, &preamble.repeated_pragmas())?;
            (HEADER_FILE, HEADER_FILE)
        } else {
            folder.write(name, &format!("#include_next <{name}>\n"))?;
            folder.write("wrapper.h", &format!("#include <{name}>\n"))?;
            ("wrapper.h", name)
        };
        let command = self.command(&["-x", "c++-header", source, "-o", &format!("{header}.gch")]);
        folder.run(command, None).map(drop)
    }

    fn command(&self, arguments: &[&str]) -> Vec<OsString> {
        let arguments = arguments.iter().map(OsString::from);
        self.compiler.iter().cloned().chain(arguments).collect()
    }
}
