//! `submissions/`: each solution under what it declares, as far as the format can say that.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::folders::{Folder, SAMPLE};
use super::{Contents, Package, names, quoted};
use crate::compile::Standalone;
use crate::model::{Aggregation, Dialect, Rule, Solution, Verdict};

const ACCEPTED: &str = "accepted";
const RUN_TIME_ERROR: &str = "run_time_error";
/// As here, a solution that runs out of memory may run out of time on another case.
const CRASHES_MAY_TIME_OUT: &str = "run_time_error:\n  permitted: [AC, RTE, TLE]\n";

type Codes = BTreeSet<&'static str>;

pub fn add(package: &mut Package, contents: &Contents, folders: &[Folder]) {
    let (mut taken, mut declarations) = (HashSet::new(), BTreeMap::new());
    for (solution, program) in &contents.solutions {
        let placed = program.as_ref().map_err(String::clone).and_then(|program| {
            let folder = match contents.is_legacy() {
                true => legacy_folder(solution, contents, folders)?,
                false => folder(solution, folders),
            };
            if program.language.name == "executable" {
                return Err("it is in none of the format's languages".to_owned());
            }
            Ok((folder, program))
        });
        let (folder, program) = match placed {
            Ok(placed) => placed,
            Err(reason) => {
                package.warn(format!("{} is left out: {reason}", solution.name));
                continue;
            }
        };
        let path = add_files(package, contents, &mut taken, (folder, solution), program);
        package.submissions += 1;
        if folder != ACCEPTED && !contents.is_legacy() {
            declarations.insert(path, declaration(solution, folders));
        }
        warn_of_differences(package, contents, solution, program);
    }
    if !taken.iter().any(|path| path.starts_with(ACCEPTED)) {
        package.warn("the format asks for an accepted submission, and the package has none");
    }
    if !declarations.is_empty() {
        let has_crash = declarations
            .keys()
            .any(|path| path.starts_with(RUN_TIME_ERROR));
        let mut text = String::from(if has_crash { CRASHES_MAY_TIME_OUT } else { "" });
        text.extend(
            declarations
                .iter()
                .map(|(path, keys)| format!("{path}:\n{keys}")),
        );
        package.add("submissions/submissions.yaml", text);
    }
}

fn warn_of_differences(
    package: &mut Package,
    contents: &Contents,
    solution: &Solution,
    program: &Standalone,
) {
    let name = &solution.name;
    let says_more = |rule: &Rule| {
        let scope = rule.scope.as_ref().map(ToString::to_string);
        rule.score.is_some() || scope.is_some_and(|it| !contents.problem.is_advisory(&it))
    };
    if contents.is_legacy()
        && !solution.is_trusted()
        && solution.expectation.rules.iter().any(says_more)
    {
        package.warn(format!(
            "the legacy format cannot say what {name} must get on each group, or score"
        ));
    }
    if program.language.time_factor() != 1.0 {
        package.warn(format!(
            "{name} loses its language's `time_factor`: a package has one time limit"
        ));
    }
    let mentions = |word| {
        program
            .files
            .values()
            .any(|it| memchr::memmem::find(it, word).is_some())
    };
    if mentions(b"ONLINE_JUDGE") {
        package.warn(format!(
            "{name} tests for ONLINE_JUDGE, which other judges may not define"
        ));
    }
}

/// The format has no MLE or OLE: it counts both as run-time errors.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit => "RTE",
        other => other.code(),
    }
}

fn codes(verdicts: &[Verdict]) -> Codes {
    verdicts.iter().copied().map(code).collect()
}

fn failure_folder(code: &str) -> &'static str {
    match code {
        "WA" => "wrong_answer",
        "TLE" => "time_limit_exceeded",
        _ => RUN_TIME_ERROR,
    }
}

/// What the solution may get on some case of the package.
fn permitted(solution: &Solution, folders: &[Folder]) -> Codes {
    let may_get = |verdict: &Verdict| {
        let mut cases = folders.iter().flat_map(Folder::case_names);
        cases.any(|case| solution.expectation.permits(case, *verdict))
    };
    Rule::ANY.into_iter().filter(may_get).map(code).collect()
}

/// The strictest folder whose own rule follows from what the solution declares.
fn folder(solution: &Solution, folders: &[Folder]) -> &'static str {
    let mut failures = permitted(solution, folders);
    failures.remove("AC");
    let is_exported = |rule: &&Rule| {
        folders
            .iter()
            .flat_map(Folder::case_names)
            .any(|it| rule.covers(it))
    };
    let rules = solution.expectation.rules.iter().filter(is_exported);
    let required: Vec<_> = rules
        .map(|it| codes(&it.required))
        .filter(|it| !it.is_empty())
        .collect();
    let fits = |code: &&str| {
        let is_tolerated = |other: &&str| other == code || (*code, *other) == ("RTE", "TLE");
        required.iter().any(|it| it.iter().eq([code])) && failures.iter().all(is_tolerated)
    };
    match ["WA", "TLE", "RTE"].into_iter().find(fits) {
        _ if failures.is_empty() => ACCEPTED,
        Some(code) => failure_folder(code),
        None if required.is_empty() => "other",
        None => "rejected",
    }
}

/// The keys under a submission in `submissions.yaml`.
fn declaration(solution: &Solution, folders: &[Folder]) -> String {
    let list = |codes: Codes| format!("[{}]", Vec::from_iter(codes).join(", "));
    let mut text = format!("  permitted: {}\n", list(permitted(solution, folders)));
    let mut scoped = BTreeMap::new();
    for rule in &solution.expectation.rules {
        let required = |indent| match rule.required.is_empty() {
            true => String::new(),
            false => format!("{indent}required: {}\n", list(codes(&rule.required))),
        };
        if rule.scope.is_none() {
            text += &required("  ");
            text.extend(rule.score.map(|(lowest, highest)| match lowest == highest {
                true => format!("  score: {lowest}\n"),
                false => format!("  score: [{lowest}, {highest}]\n"),
            }));
        } else if let Some(glob) = glob(rule, folders) {
            let permitted = list(codes(&rule.permitted));
            scoped.insert(
                glob,
                format!("    permitted: {permitted}\n{}", required("    ")),
            );
        }
    }
    text.extend(
        scoped
            .into_iter()
            .map(|(glob, keys)| format!("  {}:\n{keys}", quoted(glob))),
    );
    text
}

/// Matches the cases that `rule` covers, if the package has any.
fn glob(rule: &Rule, folders: &[Folder]) -> Option<String> {
    let mut paths = Vec::new();
    for folder in folders {
        if folder.case_names().all(|case| rule.covers(case)) {
            paths.push(folder.path.clone());
        } else {
            let covered = folder
                .cases
                .iter()
                .filter(|(_, it)| rule.covers(&it.definition.name));
            paths.extend(covered.map(|(name, _)| format!("{}/{name}", folder.path)));
        }
    }
    match paths.len() {
        ..2 => paths.pop(),
        _ => Some(format!("{{{}}}", paths.join(","))),
    }
}

/// By the verdict of a whole run, which is AC if the grader accepts any group.
fn legacy_folder(
    solution: &Solution,
    contents: &Contents,
    folders: &[Folder],
) -> Result<&'static str, String> {
    let Some(result) = contents.results.iter().find(|it| it.name == solution.name) else {
        return Ok(ACCEPTED);
    };
    if !result.as_expected {
        let why = result.message.as_deref().and_then(|it| it.lines().next());
        return Err(format!(
            "it does not get what it declares: {}",
            why.unwrap_or(result.verdict.code())
        ));
    }
    let verdicts: HashMap<_, _> = result
        .cases
        .iter()
        .map(|it| (it.name.as_str(), it.verdict))
        .collect();
    let failure = |case: &str| {
        verdicts
            .get(case)
            .copied()
            .filter(|it| *it != Verdict::Accepted)
    };
    let passes = |folder: &Folder| match folder.aggregation {
        Aggregation::Sum => folder.case_names().any(|case| failure(case).is_none()),
        _ => folder.case_names().all(|case| failure(case).is_none()),
    };
    let mut groups = folders.chunk_by(|a, b| a.top() == b.top());
    let passes_a_group = groups.any(|parts| parts[0].path != SAMPLE && parts.iter().all(passes));
    let is_scored = contents.problem.scoring.is_some();
    let counted = folders.iter().filter(|it| !is_scored || it.path != SAMPLE);
    let is_short = result.score < result.max_score;
    match counted.flat_map(Folder::case_names).find_map(failure) {
        _ if is_short && passes_a_group => Ok("partially_accepted"),
        Some(verdict) if !(is_scored && passes_a_group) => Ok(failure_folder(code(verdict))),
        None if result.verdict == Verdict::Accepted => Ok(ACCEPTED),
        _ => Err("it fails only on cases that a legacy grader does not count".to_owned()),
    }
}

/// Returns the path of the file or the folder, under `submissions/`.
fn add_files(
    package: &mut Package,
    contents: &Contents,
    taken: &mut HashSet<String>,
    (folder, solution): (&str, &Solution),
    program: &Standalone,
) -> String {
    let stem = Path::new(&solution.name).file_stem().unwrap_or_default();
    let stem = names::portable(&stem.to_string_lossy());
    let extension = program
        .language
        .extensions
        .first()
        .map_or("", String::as_str);
    let is_java = program.language.dialect == Some(Dialect::Java);
    let is_alone = program.files.len() == 1;
    // Other judges start the class that is named after the file.
    let is_file = is_alone && (!is_java || program.entry.as_ref() == Some(&stem));
    let candidates = (1..).map(|number| {
        let number = if number == 1 {
            String::new()
        } else {
            format!("-{number}")
        };
        match is_file && (number.is_empty() || !is_java) {
            true => (format!("{folder}/{stem}{number}.{extension}"), true),
            false => (format!("{folder}/{stem}-{extension}{number}"), false),
        }
    });
    let mut free = candidates.filter(|(path, _)| taken.insert(path.to_lowercase()));
    let (name, is_file) = free.next().expect("some number is free");
    let path = format!("submissions/{name}");
    let main = &program.files[&program.main];
    if is_file {
        package.add(path, main);
    } else if is_alone && program.entry.as_deref() == Some("Main") {
        package.add(format!("{path}/Main.java"), main);
    } else if let Some((file_name, code)) = starter(contents, program) {
        package.add_program(&format!("{path}/source"), program);
        package.add(format!("{path}/{file_name}"), code);
    } else {
        package.add_program(&path, program);
    }
    name
}

/// A file that other judges take for the entry point, and that starts the program in `source/`.
fn starter(contents: &Contents, program: &Standalone) -> Option<(String, String)> {
    if program.language.dialect == Some(Dialect::Python) {
        let name = if contents.is_legacy() {
            "main.py"
        } else {
            "__main__.py"
        };
        let code = include_str!("templates/starter.py");
        return Some((
            name.to_owned(),
            code.replace("\"MAIN\"", &quoted(program.main.to_string_lossy())),
        ));
    }
    let entry = program
        .entry
        .as_deref()
        .filter(|_| program.language.dialect == Some(Dialect::Java))?;
    let has_main = program
        .files
        .values()
        .any(|it| memchr::memmem::find(it, b"class Main").is_some());
    let class = if has_main { "JudgeMain" } else { "Main" };
    let code = include_str!("templates/Main.java").replace("class Main", &format!("class {class}"));
    Some((format!("{class}.java"), code.replace("ENTRY", entry)))
}
