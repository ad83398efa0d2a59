//! Polygon packages, full or standard. Everything is listed in `problem.xml`.

mod programs;
mod testset;
mod xml;

use std::path::Path;

use self::xml::Element;
use super::{program, read_settings, size_limit, time_limit, unsupported_error};
use crate::model::{Diagnostics, Languages, Mode, NamedFiles, Problem, Result, Source};

pub const MARKER: &str = "problem.xml";

pub fn read(folder: &Path, problem: &mut Problem, diagnostics: &mut Diagnostics) -> Result<()> {
    let file = folder.join(MARKER);
    let text = read_settings(&file)?;
    let document = xml::parse(&file, &text)?;
    let root = Element::root(&document, &file);
    let judging = root.required("judging")?;
    if judging
        .attribute("run-count")
        .is_some_and(|count| count != "1")
    {
        return Err(unsupported_error(
            &file,
            "running a solution twice (`run-count`)",
        ));
    }
    if let Some(name) = root.attribute("short-name") {
        name.clone_into(&mut problem.name);
    }
    problem.title = title(root);
    problem.comparison.mode = Mode::Tokens;

    let testset = main_testset(judging, diagnostics)?;
    let milliseconds: u32 = testset.required("time-limit")?.number()?;
    let bytes: u64 = testset.required("memory-limit")?.number()?;
    problem.limits.time = time_limit(&file, f64::from(milliseconds) / 1000.0)?;
    problem.limits.memory = size_limit(&file, bytes as f64)?;

    programs::read_tools(root, problem, diagnostics)?;
    programs::read_solutions(root, problem, diagnostics)?;
    if problem.tools.interactor.is_none() {
        problem.named_files = NamedFiles {
            input: named_file(judging, "input-file", "stdin")?,
            output: named_file(judging, "output-file", "stdout")?,
        };
    }
    testset::read(root, testset, problem)
}

pub fn add_package_files(folder: &Path, source: &mut Source, languages: &Languages) -> Result<()> {
    let file = folder.join(MARKER);
    let text = read_settings(&file)?;
    let document = xml::parse(&file, &text)?;
    let language = program::language(source, languages).unwrap_or_default();
    let compiler = match language.as_str() {
        "c" => "c.gcc",
        "cpp" => "cpp.g++17",
        "java" => "java21",
        "python" => "python.3",
        other => other,
    };
    programs::add_graders(Element::root(&document, &file), compiler, source)
}

/// The English title, or else the first one.
fn title(root: Element) -> Option<String> {
    let names = root.all("names/name");
    let english = |name: &&Element| name.attribute("language") == Some("english");
    let name = names.iter().find(english).or(names.first())?;
    name.attribute("value").map(str::to_owned)
}

/// The testset named `tests`, or else the first one. The others get a warning.
fn main_testset<'a>(judging: Element<'a>, diagnostics: &mut Diagnostics) -> Result<Element<'a>> {
    let mut testsets = judging.all("testset");
    testsets.sort_by_key(|testset| testset.attribute("name") != Some("tests"));
    for other in testsets.iter().skip(1) {
        let name = other.attribute("name").unwrap_or_default();
        let warning = format!("{MARKER}: the testset `{name}` is not judged");
        diagnostics.warnings.push(warning);
    }
    let main = testsets.first().copied();
    main.map_or_else(|| judging.required("testset"), Ok)
}

fn named_file(judging: Element, key: &str, stream: &str) -> Result<Option<String>> {
    match judging.attribute(key).filter(|name| *name != stream) {
        Some(name) if name.contains('/') || name.starts_with('.') => {
            Err(judging.fault(format!("{key}: `{name}` is not a plain file name")))
        }
        name => Ok(name.map(str::to_owned)),
    }
}
