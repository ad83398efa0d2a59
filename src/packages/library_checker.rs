//! Library Checker problems: `info.toml`, generators and a model solution, and no stored data.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{MAX_SETTINGS_BYTES, program, read_settings, required_file, time_limit};
use crate::model::{
    Answer, Case, CaseOptions, Data, Diagnostics, Error, Expectation, GeneratorCall, Input,
    Languages, MIB, Problem, Protocol, Result, Solution, Source, Verdict,
};
use crate::store::settings::read_toml;
use crate::store::walk;

pub const MARKER: &str = "info.toml";
const MODEL_SOLUTION: &str = "correct.cpp";
const MEMORY_LIMIT: u64 = 1024 * MIB;

/// The keys of `info.toml`.
#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<TestBatch>,
    #[serde(default)]
    solutions: Vec<SolutionEntry>,
    #[serde(default)]
    params: toml::Table,
    #[serde(flatten)]
    other: BTreeMap<String, IgnoredAny>,
}

/// One `[[tests]]` entry: a generator or a stored input, and how many cases it gives.
#[derive(Deserialize)]
struct TestBatch {
    name: String,
    number: u16,
}

/// One `[[solutions]]` entry.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SolutionEntry {
    name: String,
    expect: Option<Verdict>,
    allow_wa: bool,
    allow_tle: bool,
    allow_re: bool,
    function: bool,
    #[serde(flatten)]
    other: BTreeMap<String, IgnoredAny>,
}

pub fn read(root: &Path, problem: &mut Problem, diagnostics: &mut Diagnostics) -> Result<()> {
    let settings = root.join(MARKER);
    let info = parse(&settings)?;
    let package = Package {
        params: params_header(&settings, &info.params)?,
        common: common_folder(root),
        hashes: hashes(&root.join("hash.json"))?,
        languages: Arc::clone(&problem.languages),
        settings,
    };
    problem.title = info.title.clone();
    problem.limits.time = time_limit(&package.settings, info.timelimit)?;
    problem.limits.memory = MEMORY_LIMIT;

    let tool = |name: &Option<String>, default_name| {
        let source = package.essential(name.as_deref().unwrap_or(default_name))?;
        Ok::<_, Error>(vec![program::tool(source, Protocol::Testlib)])
    };
    problem.tools.checkers = tool(&info.checker, "checker.cpp")?;
    problem.tools.validators = tool(&info.verifier, "verifier.cpp")?;
    problem.reference = Some(package.essential(&format!("sol/{MODEL_SOLUTION}"))?);
    for batch in &info.tests {
        for seed in 0..batch.number {
            problem.cases.push(package.case(&batch.name, seed)?);
        }
    }

    let model = SolutionEntry {
        name: MODEL_SOLUTION.to_owned(),
        ..SolutionEntry::default()
    };
    let others = info
        .solutions
        .iter()
        .filter(|listed| listed.name != MODEL_SOLUTION);
    for listed in std::iter::once(&model).chain(others) {
        problem.solutions.push(package.solution(listed)?);
    }
    let keys = info.solutions.iter().flat_map(|listed| listed.other.keys());
    for key in info.other.keys().filter(|key| *key != "forum").chain(keys) {
        let warning = format!("{MARKER}: the key `{key}` is not known");
        diagnostics.warnings.push(warning);
    }
    Ok(())
}

struct Package {
    settings: PathBuf,
    /// The text of `params.h`, which the package's own tools would write beside `info.toml`.
    params: Data,
    common: Option<PathBuf>,
    hashes: HashMap<String, String>,
    languages: Arc<Languages>,
}

impl Package {
    fn source(&self, name: &str) -> Result<Source> {
        let mut source = Source::at(required_file(&self.settings, name)?);
        let language = self.languages.of_file(&source.path);
        if language.is_some_and(|language| language.name == "cpp") {
            let folders = name.split('/').filter(|part| *part != ".").count() - 1;
            let header = format!("{}params.h", "../".repeat(folders));
            source.overlay.push((header.into(), self.params.clone()));
            source.library.extend(self.common.clone());
            source.flags.push("-std=gnu++17".to_owned());
        }
        Ok(source)
    }

    fn essential(&self, name: &str) -> Result<Source> {
        program::essential(self.source(name)?, &self.languages)
    }

    fn case(&self, generator: &str, seed: u16) -> Result<Case> {
        let stem = walk::as_text(Path::new(generator).file_stem().unwrap_or_default());
        let name = format!("{stem}_{seed:02}");
        let hash = |extension| self.hashes.get(&format!("{name}.{extension}")).cloned();
        let (input, input_sha256) = if generator.ends_with(".in") {
            let path = required_file(&self.settings, &format!("gen/{name}.in"))?;
            (Input::Stored(Data::File(path)), None)
        } else {
            let call = GeneratorCall {
                generator: self.essential(&format!("gen/{generator}"))?,
                arguments: vec![seed.to_string()],
                file_names: Vec::new(),
            };
            (Input::Generated(Box::new(call)), hash("in"))
        };
        let options = CaseOptions {
            input_sha256,
            answer_sha256: hash("out"),
            ..CaseOptions::default()
        };
        Ok(Case {
            name,
            input,
            answer: Answer::FromReference,
            options: Some(Arc::new(options)),
            origin: None,
        })
    }

    fn solution(&self, listed: &SolutionEntry) -> Result<Solution> {
        let mut source = self.source(&format!("sol/{}", listed.name))?;
        if listed.function {
            let driver = required_file(&self.settings, "grader/grader.cpp")?;
            let files = walk::children(&driver.with_file_name(""))?.into_iter();
            let files = files.filter(|file| !file.is_folder());
            let files = files.map(|file| (file.name.into(), Data::File(file.path)));
            source.overlay.extend(files);
        }
        let (name, expectation) = (listed.name.clone(), listed.expectation());
        Ok(program::solution(
            name,
            source,
            expectation,
            &self.languages,
        ))
    }
}

impl SolutionEntry {
    fn expectation(&self) -> Expectation {
        let allowed = [
            (self.allow_wa, Verdict::WrongAnswer),
            (self.allow_tle, Verdict::TimeLimit),
            (self.allow_re, Verdict::RuntimeError),
        ];
        let allowed: Vec<_> = allowed
            .into_iter()
            .filter_map(|(is_allowed, verdict)| is_allowed.then_some(verdict))
            .collect();
        let main = self.expect.unwrap_or(Verdict::Accepted);
        let mut codes = vec![main.code()];
        if self.expect.is_none() {
            codes.extend(allowed.iter().map(|verdict| verdict.code()));
        }
        Expectation::of(&codes.join("/"), self.expect.as_slice(), &allowed)
    }
}

fn parse(settings: &Path) -> Result<Info> {
    let text = read_toml(settings, MAX_SETTINGS_BYTES)?;
    toml::from_str(&text).map_err(|error| {
        let fault = Error::at(
            settings,
            error.message(),
            "fix the file; see docs/packages.md",
        );
        fault.at_offset(&text, error.span().map_or(0, |span| span.start))
    })
}

fn params_header(settings: &Path, params: &toml::Table) -> Result<Data> {
    let mut header = String::new();
    for (name, value) in params {
        let _ = match value {
            toml::Value::Integer(number) => writeln!(header, "#define {name} (long long){number}"),
            toml::Value::Float(number) => writeln!(header, "#define {name} {number:?}"),
            toml::Value::String(text) => writeln!(header, "#define {name} \"{text}\""),
            _ => {
                let cause = format!("the parameter {name} is a {}", value.type_str());
                return Err(Error::at(settings, cause, "give a number or a string"));
            }
        };
    }
    Ok(Data::bytes(header))
}

/// The nearest `common/` folder, with the headers that all problems of the repository share.
fn common_folder(root: &Path) -> Option<PathBuf> {
    let root = root.canonicalize().ok()?;
    let mut candidates = root.ancestors().take(4).map(|folder| folder.join("common"));
    candidates.find(|folder| folder.is_dir())
}

fn hashes(path: &Path) -> Result<HashMap<String, String>> {
    if !path.exists() {
        return Ok(HashMap::new());
    }
    serde_json::from_str(&read_settings(path)?).map_err(|error| {
        Error::at(
            path,
            error,
            "restore the file, or remove it to skip the check",
        )
    })
}
