//! A class-data archive of the JDK's classes that `javac` and solutions use, already parsed and
//! verified. The JDK's own archive holds neither the compiler nor `Scanner`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Toolchain;
use super::background::TaskFolder;
use super::recipe::Recipe;
use crate::store::{Cache, Digest};

const FILE: &str = "classes.jsa";
/// The archive gets the classes that compiling and running this program loads.
const SAMPLE: &str = include_str!("Sample.java");

#[derive(Debug)]
pub struct ClassArchive {
    cache: Cache,
    pub key: Digest,
    folder: OnceLock<Option<PathBuf>>,
}

impl ClassArchive {
    /// `None` unless the recipe's row has a place for the archive.
    pub fn of(recipe: &Recipe, cache: &Cache) -> Option<Self> {
        let mut words = recipe.language.compile.iter().chain(&recipe.language.run);
        words.any(|word| word == "{archive}").then(|| Self {
            cache: cache.clone(),
            key: Digest::of(&("class archive", SAMPLE, &recipe.toolchain)),
            folder: OnceLock::new(),
        })
    }

    /// A damaged archive can crash the JVM, so it is verified, though only once a JVM is to start.
    pub fn folder(&self) -> Option<&Path> {
        (self.folder.get_or_init(|| self.cache.find(self.key))).as_deref()
    }

    /// The JVM's options, each after `prefix`; none if there is no archive yet.
    pub fn options(&self, prefix: &str) -> Vec<OsString> {
        let Some(folder) = self.folder() else {
            return Vec::new();
        };
        let mut option = OsString::from(format!("{prefix}-XX:SharedArchiveFile="));
        option.push(folder.join(FILE));
        // A JVM that cannot use the archive goes on without, but may log that to standard output.
        vec![option, format!("{prefix}-Xlog:disable").into()]
    }

    pub fn make(toolchain: &Toolchain, folder: &TaskFolder) -> Option<()> {
        let java = toolchain.bins.first()?.join("java");
        let run = |options: &[&str]| {
            let words = ["-Xmx512m", "-XX:-UsePerfData"].iter().chain(options);
            let command = [java.clone().into()]
                .into_iter()
                .chain(words.map(OsString::from));
            folder.run(command.collect(), None).map(drop)
        };
        folder.write("Sample.java", SAMPLE)?;
        run(&[
            "-XX:+UseSerialGC",
            "-XX:DumpLoadedClassList=classes",
            "Sample.java",
        ])?;
        // Only G1 archives objects too. From JDK 19 on, any collector can load them.
        let archive = format!("-XX:SharedArchiveFile={FILE}");
        run(&[
            "-XX:+UseG1GC",
            "-Xshare:dump",
            "-XX:SharedClassListFile=classes",
            &archive,
        ])
    }
}
