//! `data/`: the cases, and the settings of their groups.

use super::folders::{Folder, SAMPLE, SECRET};
use super::validators::Validation;
use super::{Contents, File, Package, quoted};
use crate::model::{Aggregation, Mode, rounded};

pub fn add(
    package: &mut Package,
    contents: &Contents,
    folders: &[Folder],
    validation: &Validation,
) {
    let problem = contents.problem;
    let is_scored = problem.scoring.is_some();
    let file_name = if contents.is_legacy() {
        "testdata.yaml"
    } else {
        "test_group.yaml"
    };
    for folder in folders {
        for (name, case) in &folder.cases {
            for (extension, data) in [("in", &case.input), ("ans", &case.answer)] {
                let file = File {
                    data: data.clone(),
                    is_verbatim: problem.comparison.mode == Mode::Exact,
                };
                let path = format!("data/{}/{name}.{extension}", folder.path);
                package.files.insert(path, file);
            }
        }
        let scoring = match (is_scored, contents.is_legacy()) {
            (false, _) => String::new(),
            (true, true) => legacy_scoring(folder),
            (true, false) => scoring(package, folder, folders),
        };
        let settings = scoring + &arguments(contents, folder, validation);
        package.add(format!("data/{}/{file_name}", folder.path), settings);
    }
    if is_scored {
        for (path, settings) in outer_groups(contents, folders) {
            package.add(format!("data/{path}{file_name}"), settings);
        }
    }
    package.cases = problem
        .cases
        .iter()
        .filter(|it| !problem.is_advisory(&it.name))
        .count();
    for group in &problem.advisory_groups {
        package.warn(format!(
            "the advisory group `{group}` is left out: in a package, every case counts"
        ));
    }
}

fn arguments(contents: &Contents, folder: &Folder, validation: &Validation) -> String {
    let group = vec!["--group".to_owned(), folder.path.clone()];
    let output = match validation {
        Validation::Default(flags) => flags.clone(),
        Validation::Comparison => Vec::new(),
        Validation::Tools { .. } => group.clone(),
    };
    let line = |(role, words): (&str, Vec<String>)| match contents.is_legacy() {
        _ if words.is_empty() => String::new(),
        true => format!("{role}_validator_flags: {}\n", quoted(words.join(" "))),
        false => format!("{role}_validator_args: {}\n", quoted(words)),
    };
    [("input", group), ("output", output)].map(line).concat()
}

fn scoring(package: &mut Package, folder: &Folder, folders: &[Folder]) -> String {
    let Folder { path, points, .. } = folder;
    if path == SAMPLE {
        return String::new();
    }
    if points.fract() != 0.0 {
        package.warn(format!(
            "{path} is worth {points} points, and other judges may want a whole number"
        ));
    }
    let aggregation = match folder.aggregation {
        Aggregation::AllOrNothing => "pass-fail",
        Aggregation::Min => "min",
        Aggregation::Sum | Aggregation::Max | Aggregation::Average => "sum",
    };
    let mut settings = format!("max_score: {points}\nscore_aggregation: {aggregation}\n");
    if !folder.requires.is_empty() {
        settings += &format!("require_pass: {}\n", quoted(folder.requires.clone()));
    }
    for other in folders
        .iter()
        .filter(|it| folder.requires.contains(&it.path))
    {
        let is_pass_fail = other.aggregation == Aggregation::AllOrNothing || other.path == SAMPLE;
        if other.path > *path || !is_pass_fail {
            package.warn(format!(
                "{path} requires {}, and other judges may allow only an earlier all-or-nothing group there",
                other.path
            ));
        }
    }
    settings
}

/// Every case scores the whole of the group's points, so that no division is rounded before a sum.
fn legacy_scoring(folder: &Folder) -> String {
    let points = folder.points;
    let settings = match folder.aggregation {
        Aggregation::Sum => grader("continue", "avg first_error accept_if_any_accepted", points),
        _ => grader("break", "min first_error", points),
    };
    format!("{settings}accept_score: {points}\n")
}

fn grader(on_reject: &str, flags: &str, points: f64) -> String {
    format!("on_reject: {on_reject}\ngrader_flags: {flags}\nrange: 0 {points}\n")
}

/// The settings of the groups that hold only other groups, each with its path up to the file's name.
fn outer_groups(contents: &Contents, folders: &[Folder]) -> Vec<(String, String)> {
    let tops = || {
        folders
            .chunk_by(|a, b| a.top() == b.top())
            .map(|parts| &parts[0])
    };
    let total = rounded(tops().map(|folder| folder.points).sum());
    let mut groups = Vec::new();
    if folders.iter().all(|folder| folder.path != SECRET) {
        let settings = match contents.is_legacy() {
            true => grader("continue", "sum first_error accept_if_any_accepted", total),
            false => format!("max_score: {total}\nscore_aggregation: sum\n"),
        };
        groups.push((format!("{SECRET}/"), settings));
    }
    if contents.is_legacy() {
        groups.push((String::new(), grader("continue", "ignore_sample", total)));
        for part in tops().filter(|folder| folder.top() != folder.path) {
            let settings = grader("break", "min first_error", part.points);
            groups.push((format!("{}/", part.top()), settings));
        }
    }
    groups
}
