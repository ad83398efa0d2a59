//! A Polygon package's tools and solutions.

use std::path::Path;

use super::MARKER;
use super::xml::Element;
use crate::model::{
    Data, Diagnostics, Expectation, Languages, PassedOver, Problem, Protocol, Result, Solution,
    Source, Verdict,
};
use crate::packages::{program, unsupported_error};
use crate::store::walk;

pub fn read_tools(
    root: Element,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let essential = |asset| {
        let source = program::essential(tool_source(root, asset)?, &problem.languages);
        source.map(|source| program::tool(source, Protocol::Testlib))
    };
    if let Some(checker) = root.first("assets/checker") {
        if let Some(kind) = checker.attribute("type").filter(|kind| *kind != "testlib") {
            return Err(unsupported_error(
                root.file,
                &format!("a checker of type `{kind}`"),
            ));
        }
        problem.tools.checkers.push(essential(checker)?);
    }
    let interactor = root.first("assets/interactor");
    problem.tools.interactor = interactor.map(essential).transpose()?;

    let validators = ["assets/validators/validator", "assets/validator"];
    for validator in validators.iter().flat_map(|path| root.all(path)) {
        let source = tool_source(root, validator)?;
        if let Err(reason) = program::language(&source, &problem.languages) {
            let warning = format!("the validator {} is not run: {reason}", source.file_name());
            diagnostics.warnings.push(warning);
        } else {
            let validator = program::tool(source, Protocol::Testlib);
            problem.tools.validators.push(validator);
        }
    }
    if root.first("assets/scorer").is_some() {
        return Err(unsupported_error(root.file, "a scorer"));
    }
    Ok(())
}

/// The generator that a test's command calls `name`.
pub fn generator(root: Element, name: &str, languages: &Languages) -> Result<Option<Source>> {
    let is_named = |executable: &Element| {
        let path = executable
            .first("source")
            .and_then(|source| source.attribute("path"));
        let stem = path.and_then(|path| Path::new(path).file_stem());
        stem.is_some_and(|stem| stem == name.trim_end_matches(".exe"))
    };
    let mut executables = root.all("files/executables/executable").into_iter();
    let Some(executable) = executables.find(is_named) else {
        return Ok(None);
    };
    program::essential(tool_source(root, executable)?, languages).map(Some)
}

pub fn read_solutions(
    root: Element,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    for listed in root.all("assets/solutions/solution") {
        let tag = listed.attribute("tag").unwrap_or_default();
        if tag == "do-not-run" {
            let path = listed.required("source").and_then(Element::path);
            let unused = path.map(|path| PassedOver::new(path, "it is tagged do-not-run"));
            diagnostics.passed_over.extend(unused);
            continue;
        }
        let solution = match solution(root, listed, tag, &problem.languages) {
            Ok(solution) => solution,
            Err(error) if tag == "main" => return Err(error),
            Err(error) => {
                diagnostics.errors.push(error);
                continue;
            }
        };
        if tag == "main" {
            problem.reference = Some(solution.source.clone());
        }
        if listed.first("extra-tags/extra-tag").is_some() {
            let name = &solution.name;
            let warning = format!("{MARKER}: the extra tags of {name} are not checked");
            diagnostics.warnings.push(warning);
        }
        problem.solutions.push(solution);
    }
    Ok(())
}

fn solution(root: Element, listed: Element, tag: &str, languages: &Languages) -> Result<Solution> {
    let element = listed.required("source")?;
    let mut source = source(element)?;
    add_graders(
        root,
        element.attribute("type").unwrap_or_default(),
        &mut source,
    )?;
    let folder = root.file.with_file_name("solutions");
    let name = source.path.strip_prefix(folder);
    let name = name.map_or_else(|_| source.file_name(), walk::as_text);
    let known = expectation(tag);
    let unknown = known
        .is_none()
        .then(|| format!("the tag `{tag}` is not supported"));
    let expectation = known.unwrap_or_else(|| Expectation::of(tag, &[], &[]));
    let mut solution = program::solution(name, source, expectation, languages);
    solution.skip = unknown.or(solution.skip);
    Ok(solution)
}

fn expectation(tag: &str) -> Option<Expectation> {
    use Verdict::{MemoryLimit, TimeLimit};
    Expectation::of_folder(match tag {
        "main" | "accepted" => "accepted",
        "wrong-answer" | "presentation-error" => "wrong_answer",
        "time-limit-exceeded" => "time_limit_exceeded",
        "memory-limit-exceeded" => "memory_limit_exceeded",
        "runtime-error" => "run_time_error",
        "rejected" | "failed" => "rejected",
        "time-limit-exceeded-or-accepted" => {
            return Some(Expectation::of("AC/TLE", &[], &[TimeLimit]));
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            return Some(Expectation::of("TLE/MLE", &[TimeLimit, MemoryLimit], &[]));
        }
        _ => return None,
    })
}

/// Adds to a solution the package's resources, such as graders, whose `for-types` match `compiler`.
pub fn add_graders(root: Element, compiler: &str, source: &mut Source) -> Result<()> {
    let fits =
        |types: &str| glob::Pattern::new(types.trim()).is_ok_and(|glob| glob.matches(compiler));
    for resource in root.all("files/resources/file") {
        let assets = resource.all("assets/asset");
        let types = resource.attribute("for-types").unwrap_or("*");
        if assets
            .iter()
            .any(|asset| asset.attribute("name") == Some("solution"))
            && types.split([';', ',']).any(fits)
        {
            let path = resource.path()?;
            let name = walk::name_of(&path);
            if ["grader.py", "grader.java"].contains(&&*name.to_lowercase()) {
                source.entry = Some(name.clone());
            }
            // A Python grader imports the solution under this name, whatever its file is called.
            if name.eq_ignore_ascii_case("grader.py") && source.path.is_file() {
                let solution = Data::File(source.path.clone());
                source.overlay.push(("solution.py".into(), solution));
            }
            source.overlay.push((name.into(), Data::File(path)));
        }
    }
    Ok(())
}

/// The source of a tool, with `files/` on its include path for `testlib.h` and other resources.
fn tool_source(root: Element, asset: Element) -> Result<Source> {
    let mut source = source(asset.required("source")?)?;
    let resources = root.file.with_file_name("files");
    source
        .library
        .extend(resources.is_dir().then_some(resources));
    Ok(source)
}

/// Reads a `<source>`. Its `type` is Polygon's name for a compiler, such as `cpp.g++17` or
/// `python.pypy3`.
fn source(element: Element) -> Result<Source> {
    let mut source = Source::at(element.path()?);
    match element
        .attribute("type")
        .unwrap_or_default()
        .split_once('.')
    {
        Some(("python", "2" | "pypy2")) => source.language = Some("python2".to_owned()),
        Some(("cpp", compiler)) => {
            source.language = Some("cpp".to_owned());
            let standard = match compiler.rsplit_once("++") {
                Some((_, year @ ("11" | "14" | "17"))) => Some(year),
                Some((_, "23")) => Some("2b"),
                _ => None,
            };
            source
                .flags
                .extend(standard.map(|year| format!("-std=gnu++{year}")));
        }
        _ => {}
    }
    Ok(source)
}
