//! The table of languages. A language is a row of data; `judge.toml` changes rows and adds more.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Error, Result};

const BUILT_IN: &str = include_str!("languages.toml");
const HEADER_EXTENSIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp",
];
/// The rows of the first release. A `judge.toml` may have used any other name for a language of its
/// own, which must not inherit the commands of a row that came later.
#[rustfmt::skip]
const FIRST_ROWS: &[&str] = &[
    "c", "cpp", "rust", "cargo", "java", "python", "javascript", "go", "executable", "scripts",
];

/// One row. `docs/languages.md` explains each key and placeholder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip_deserializing)]
    pub name: String,
    pub extensions: Vec<String>,
    /// A file that marks a folder as one program of this language.
    pub manifest: Option<String>,
    /// Compilers or interpreters; the first one found is `{tool}`.
    pub tools: Vec<String>,
    /// The row to use if none of `tools` is found.
    pub otherwise: Option<String>,
    /// Arguments that make the tool print its version.
    pub version: Vec<String>,
    /// A command that prints where the real tool is installed, behind a version manager's shim.
    pub locate: Vec<String>,
    /// Finds the paths in what `locate` prints, unless each is a line of its own.
    pub locate_pattern: Option<String>,
    /// Other programs that the tool calls, such as a linker.
    pub helpers: Vec<String>,
    /// Variables (`$NAME`) and files by which a version manager picks the tool.
    pub selectors: Vec<String>,
    /// A command that downloads dependencies. Unlike `compile` and `run`, it runs outside the
    /// sandbox.
    pub fetch: Vec<String>,
    pub compile: Vec<String>,
    pub compile_seconds: Option<u32>,
    pub compile_mib: Option<u32>,
    pub run: Vec<String>,
    /// Multiplies every time limit for this language.
    pub time_factor: Option<f64>,
    pub flags: Vec<String>,
    pub debug_flags: Vec<String>,
    /// These are appended to `flags` and `debug_flags` when the table is read.
    pub extra_flags: Vec<String>,
    pub extra_debug_flags: Vec<String>,
    /// Flags that make a debug build name its sources under `{origin}`, and not under `{src}`.
    pub source_map_flags: Vec<String>,
    pub static_flags: Vec<String>,
    /// What stands for `static_flags` on macOS, where nothing is linked statically.
    pub macos_flags: Vec<String>,
    pub fallback: Option<Fallback>,
    pub unsupported: Option<Unsupported>,
    /// Flags that link the `{object}` with which a static program can leave spares.
    pub spare_flags: Vec<String>,
    /// Repeated for each library folder, which is `{folder}`.
    pub library_flags: Vec<String>,
    /// A large header that is worth precompiling.
    pub precompile: Option<String>,
    pub env: BTreeMap<String, String>,
    pub debug_env: BTreeMap<String, String>,
    /// More folders that the toolchain must read.
    pub readable: Vec<String>,
    /// How a source file names the other files that it needs.
    pub imports: Vec<Import>,
    /// Where a class may be used without an import, from the file that bears its name.
    pub classes: Option<Classes>,
    /// A pattern for the lines with which a source adds folders to its own search path.
    pub search_path: Option<String>,
    /// A pattern for what the runtime prints when it runs out of memory.
    pub out_of_memory: Option<String>,
    /// A pattern for the runtime's report of an uncaught exception. A checker's exit code after one
    /// could otherwise be mistaken for a verdict.
    pub uncaught: Option<String>,
    /// Patterns for the line of a crash report that gives the cause, best first.
    pub crash_causes: Vec<String>,
    pub dialect: Option<Dialect>,
    /// How to get the toolchain.
    pub install: String,
}

/// A second try at compiling, for a language whose judges differ in what they accept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fallback {
    /// A pattern for the compiler's message that calls for it.
    pub after: String,
    /// Added to `{flags}`.
    pub flags: Vec<String>,
}

/// How a compiler says that it lacks a feature. A function is then built with the next of `tools`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unsupported {
    /// A pattern for the compiler's message.
    pub after: String,
    /// Advice for when no other tool is installed.
    pub fix: String,
    /// What the next tool is known to get wrong.
    pub caveat: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    pub pattern: String,
    /// The files that a match may mean. `{name}` is its first group, `{dotted}` that with dots as
    /// slashes, `{word}` each word in it, and `{stem}` the importing file's name without extension.
    pub files: Vec<String>,
}

/// Patterns whose first group is the name of a class.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    pub used: String,
    pub declared: String,
}

/// A language whose source we parse, to find an entry point or to give a function its driver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    Cpp,
    Go,
    Java,
    #[serde(rename = "javascript")]
    JavaScript,
    Python,
    Rust,
    #[serde(rename = "typescript")]
    TypeScript,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Languages {
    /// Rows that the user changed or added come first, so they take precedence for an extension.
    rows: Vec<Language>,
    /// What a lone Rust file may use.
    pub crates: Crates,
}

/// The `[crates]` of `judge.toml`: a table of dependencies, as in `Cargo.toml`. Paths are absolute.
pub type Crates = toml::Table;

impl Default for Languages {
    fn default() -> Self {
        Self::with_changes(toml::Table::new()).expect("the built-in table is valid")
    }
}

impl Languages {
    /// The built-in table, with the keys of `judge.toml`'s `[languages.NAME]` tables laid over it.
    pub fn with_changes(changes: toml::Table) -> Result<Self> {
        let mut built_in: toml::Table = BUILT_IN.parse().expect("the built-in table is TOML");
        let mut rows = Vec::new();
        for (name, change) in changes {
            let is_whole_row = change.get("run").is_some() && !FIRST_ROWS.contains(&&*name);
            let row = match (built_in.remove(&name), change) {
                (Some(toml::Value::Table(mut row)), toml::Value::Table(change))
                    if !is_whole_row =>
                {
                    row.extend(change);
                    row.into()
                }
                (_, change) => change,
            };
            rows.push((name, row));
        }
        let rows = rows.into_iter().chain(built_in);
        let rows = rows.map(|(name, row)| Language::from_row(name, row));
        Ok(Self {
            rows: rows.collect::<Result<_>>()?,
            crates: Crates::new(),
        })
    }

    /// The same table, changed row by row.
    pub fn with(&self, change: impl Fn(&mut Language)) -> Self {
        let mut changed = self.clone();
        changed.rows.iter_mut().for_each(change);
        changed
    }

    pub fn iter(&self) -> impl Iterator<Item = &Language> {
        self.rows.iter()
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.iter().find(|language| language.name == name)
    }

    /// Whether it is code in any language: a source, a header or a package's manifest.
    pub fn is_source(&self, path: &Path) -> bool {
        let mut manifests = self
            .iter()
            .filter_map(|language| language.manifest.as_ref());
        self.of_file(path).is_some()
            || path.extension().is_some_and(|extension| {
                HEADER_EXTENSIONS.iter().any(|header| extension == *header)
                    || manifests.any(|manifest| path.ends_with(manifest))
            })
    }

    /// The language of a file, by its extension. Letter case matters only where it tells two
    /// languages apart (`.c`, `.C`).
    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let owner = |wanted: &str| {
            self.iter()
                .find(|language| language.extensions.iter().any(|own| own == wanted))
        };
        owner(extension).or_else(|| owner(&extension.to_ascii_lowercase()))
    }
}

impl Language {
    fn from_row(name: String, row: toml::Value) -> Result<Self> {
        let fault = |cause: &str, fix| Error::new(format!("[languages.{name}]: {cause}"), fix);
        let mut language: Self = row.try_into().map_err(|error: toml::de::Error| {
            fault(error.message(), "see the keys in docs/languages.md")
        })?;
        language.flags.append(&mut language.extra_flags);
        language.debug_flags.append(&mut language.extra_debug_flags);
        if language.run.is_empty() {
            let fix = r#"say how to start a program, as in run = ["{tool}", "{source}"]"#;
            return Err(fault("there is no `run` command", fix));
        }
        if !(0.1..=100.0).contains(&language.time_factor()) {
            return Err(fault(
                "`time_factor` is out of range",
                "give a number from 0.1 to 100",
            ));
        }
        for pattern in language.patterns() {
            // The built-in patterns are checked by a test, and not at every start.
            if !BUILT_IN.contains(&format!("'{pattern}'"))
                && let Err(error) = regex_lite::Regex::new(pattern)
            {
                return Err(fault(&format!("{pattern}: {error}"), "fix the pattern"));
            }
        }
        Ok(Self { name, ..language })
    }

    pub fn time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    fn patterns(&self) -> impl Iterator<Item = &String> {
        (self.imports.iter().map(|import| &import.pattern))
            .chain(self.fallback.iter().map(|fallback| &fallback.after))
            .chain(self.unsupported.iter().map(|it| &it.after))
            .chain((self.classes.iter()).flat_map(|classes| [&classes.used, &classes.declared]))
            .chain(&self.search_path)
            .chain(&self.crash_causes)
            .chain(&self.locate_pattern)
            .chain(&self.out_of_memory)
            .chain(&self.uncaught)
    }
}

/// Compiles one of a row's patterns, all of which were checked when the table was read.
pub fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the table's patterns are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_patterns_are_valid() {
        for text in Languages::default().iter().flat_map(Language::patterns) {
            assert!(regex_lite::Regex::new(text).is_ok(), "{text}");
        }
    }

    #[test]
    fn a_change_keeps_the_rest_of_its_row_and_wins_its_extensions() {
        let changes = "python.tools = ['pypy3']\nrust.extensions = ['c']"
            .parse()
            .unwrap();
        let languages = Languages::with_changes(changes).unwrap();
        let python = languages.of_file(Path::new("A.PY")).unwrap();
        assert_eq!(python.tools, ["pypy3"]);
        assert_eq!(python.dialect, Some(Dialect::Python));
        assert_eq!(languages.of_file(Path::new("a.c")).unwrap().name, "rust");
    }
}
