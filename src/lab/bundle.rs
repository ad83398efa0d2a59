//! `judge bundle`: one file to submit, which is built and tried with no library before it is given.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::compile::{BuildFailure, Program, temporary_fault};
use crate::engine::{Engine, Purpose};
use crate::languages::bundle::{Bundler, Sources};
use crate::model::{Error, Input, Languages, Problem, Result, Solution, Source, Verdict};

/// `kept` names the headers, modules and crates that the site has.
pub fn run(
    engine: &Engine,
    problem: &Problem,
    solution: &Solution,
    kept: &[String],
) -> Result<Vec<u8>> {
    let path = &solution.source.path;
    let original = engine
        .build_solution(problem, solution)?
        .map_err(|failure| match failure {
            BuildFailure::CompileError(message) => Error::at(
                path,
                format!("it does not compile:\n{message}"),
                "fix it, then try again",
            ),
            BuildFailure::NoToolchain(reason) => Error::at(path, "it cannot be built here", reason),
        })?;
    let language = &original.language;
    let sources = Sources {
        kept: kept.to_vec(),
        ..engine.sources_of(problem, &solution.source, language)?
    };
    let bundler = Bundler::of(language);
    let bundles = match &bundler {
        Some(bundler) => (bundler.bundle)(&sources),
        None if sources.files.len() == 1 => Ok(sources.files.values().cloned().collect()),
        None => Err(format!(
            "it has several files, and {} has no bundler",
            language.name
        )),
    };
    let bundles = bundles
        .map_err(|cause| Error::at(path, cause, "put what it needs into one file by hand"))?;

    // The user's own crates are a library too. Those from a registry are the site's.
    let mut languages = Languages::clone(&problem.languages);
    languages
        .crates
        .retain(|name, dependency| dependency.get("path").is_none() || sources.is_kept(name));
    let problem = &Problem {
        languages: Arc::new(languages),
        ..problem.clone()
    };
    let language = bundler.and_then(|it| it.language).unwrap_or(&language.name);
    let mut failure = String::new();
    for bundle in bundles {
        let folder = tempfile::tempdir().map_err(temporary_fault)?;
        let source = write_alone(folder.path(), &bundle, &sources).map_err(temporary_fault)?;
        let source = Source {
            language: Some(language.to_owned()),
            flags: solution.source.flags.clone(),
            ..source
        };
        failure = match engine.build_quietly(problem, &source)? {
            Ok(program) => match new_crash(engine, problem, &original, &program)? {
                Some(crash) => crash,
                None => return Ok(bundle),
            },
            Err(BuildFailure::CompileError(message) | BuildFailure::NoToolchain(message)) => {
                format!("does not compile on its own:\n{message}")
            }
        };
    }
    let fix = "name each header or module in a plain `#include`, `import` or `mod`; --keep those that the site has";
    Err(Error::at(path, format!("its bundle {failure}"), fix))
}

/// Writes a bundle into an empty folder, with a library of only what the site has.
fn write_alone(folder: &Path, bundle: &[u8], sources: &Sources) -> std::io::Result<Source> {
    let name = match sources.main.extension() {
        Some(extension) if extension == "toml" => Path::new("main.rs"),
        _ => sources
            .main
            .file_name()
            .map_or(Path::new("main"), Path::new),
    };
    let (own, site) = (folder.join("bundle"), folder.join("site"));
    fs::create_dir(&site)?;
    let kept = sources
        .kept_files()
        .map(|(name, content)| (site.join(name), content));
    for (path, content) in kept.chain([(own.join(name), bundle)]) {
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(Source {
        library: vec![site],
        ..Source::at(own.join(name))
    })
}

/// How the bundle crashes on the first case, if the original does not. An interpreter misses a
/// module only when it runs.
fn new_crash(
    engine: &Engine,
    problem: &Problem,
    original: &Arc<Program>,
    bundle: &Arc<Program>,
) -> Result<Option<String>> {
    let first = problem.cases.iter().find_map(|case| match &case.input {
        Input::Stored(input) => Some((&case.name, input)),
        Input::Generated(_) | Input::Described { .. } => None,
    });
    let Some((name, input)) = first.filter(|_| problem.tools.interactor.is_none()) else {
        return Ok(None);
    };
    let (prepared, worker) = (
        engine.prepare(problem, Purpose::Running)?,
        &mut engine.worker(),
    );
    let mut crash = |program| {
        let run = prepared.execute(worker, program, prepared.new_case(input))?;
        Result::Ok(matches!(run.failure, Some((Verdict::RuntimeError, _))).then_some(run.stderr))
    };
    Ok(match crash(bundle)? {
        Some(stderr) if crash(original)?.is_none() => {
            Some(format!("crashes on {name}:\n{}", stderr.trim_end()))
        }
        _ => None,
    })
}
