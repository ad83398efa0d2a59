//! The groups of a scoring problem, under the legacy grader or the rules of 2025-09.

use std::path::Path;

use super::Package;
use super::data::{DataFolder, OnReject, ScoreAggregation, TestSettings};
use super::yaml::{self, FIX, YamlValue};
use crate::model::{
    Aggregation, Awards, Diagnostics, Error, Grader, Group, Problem, Quorum, Result, Tools, Worth,
};

/// Sets the groups of a scoring problem, and returns the best score that they allow.
pub fn read(
    package: &Package,
    data: &DataFolder,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<Option<f64>> {
    let first_with = |has_keys: fn(&TestSettings) -> bool| {
        let folder = data
            .subtree()
            .into_iter()
            .find(|folder| has_keys(&folder.settings))?;
        folder.settings_file.as_deref()
    };
    let legacy_file = first_with(TestSettings::has_legacy_scoring);
    let modern_file = first_with(TestSettings::has_modern_scoring);
    let mut warn = |file: Option<&Path>, what: &str| {
        let warning = file.map(|file| format!("{}: {what}", package.relative_name(file)));
        diagnostics.warnings.extend(warning);
    };
    if !package.metadata.has_type("scoring") {
        let what = "scoring is not applied without `type: scoring`";
        warn(legacy_file.or(modern_file), what);
        return Ok(None);
    }
    let is_legacy = match (legacy_file, modern_file) {
        (Some(_), None) => true,
        (None, Some(_)) => false,
        _ => package.metadata.is_legacy(),
    };
    let ignored_file = if is_legacy { modern_file } else { legacy_file };
    warn(
        ignored_file,
        "the scoring keys of another format version are not applied",
    );
    let (root, best) = group_tree(package, data, is_legacy, &problem.tools)?;
    problem.scoring = Some(root);
    Ok(Some(best))
}

/// The tree of groups, and the best score that it can give.
fn group_tree(
    package: &Package,
    data: &DataFolder,
    is_legacy: bool,
    tools: &Tools,
) -> Result<(Group, f64)> {
    let metadata = &package.metadata;
    if !is_legacy {
        let root = modern_root(data, &metadata.path)?;
        let best = root
            .groups
            .iter()
            .map(|group| group.points.unwrap_or(f64::INFINITY));
        let best = best.sum();
        return Ok((root, best));
    }
    let has_validator = tools.interactor.is_some() || !tools.checkers.is_empty();
    let awards = if metadata.has_type("score") || (!metadata.is_legacy() && has_validator) {
        Awards::Unbounded
    } else {
        Awards::Refused
    };
    let root = legacy_group(data, awards, &metadata.path)?;
    let (lowest, highest) = range(data, &metadata.path)?;
    let best = if metadata.minimises() {
        lowest
    } else {
        highest
    };
    Ok((root, best))
}

/// Errors point at the folder's own settings file, or at `file` if it has none.
fn legacy_group(folder: &DataFolder, awards: Awards, file: &Path) -> Result<Group> {
    let settings = &folder.settings;
    let file = folder.settings_file.as_deref().unwrap_or(file);
    let mut grader = Grader {
        passes_with: Quorum::All,
        stops_at_failure: settings.on_reject != Some(OnReject::Continue),
        failure_score: score(&settings.reject_score, file)?.unwrap_or(0.0),
    };
    let mut aggregation = Aggregation::Sum;
    let flags = yaml::words(&settings.grader_flags);
    for flag in &flags {
        match flag.as_str() {
            "sum" => aggregation = Aggregation::Sum,
            "avg" => aggregation = Aggregation::Average,
            "min" => aggregation = Aggregation::Min,
            "max" => aggregation = Aggregation::Max,
            "always_accept" => grader.passes_with = Quorum::None,
            "worst_error" | "first_error" | "no_errors" => grader.passes_with = Quorum::All,
            "ignore_sample" | "accept_if_any_accepted" => {}
            _ => {
                return Err(Error::at(
                    file,
                    format!("`{flag}` is not a grader flag"),
                    FIX,
                ));
            }
        }
    }
    let has = |flag: &str| flags.iter().any(|own| own == flag);
    if has("accept_if_any_accepted") && grader.passes_with == Quorum::All {
        grader.passes_with = Quorum::Any;
    }
    let is_scored = |subfolder: &&DataFolder| {
        let is_ignored = subfolder.name == "sample" && has("ignore_sample");
        !is_ignored && subfolder.has_cases()
    };
    let groups = folder.folders.iter().filter(is_scored);
    Ok(Group {
        name: folder.name.clone(),
        points: Some(range(folder, file)?.1).filter(|highest| highest.is_finite()),
        aggregation,
        cases: folder.cases.iter().map(|case| case.name.clone()).collect(),
        groups: groups
            .map(|subfolder| legacy_group(subfolder, awards, file))
            .collect::<Result<_>>()?,
        depends_on: Vec::new(),
        worth: Worth::Each(score(&settings.accept_score, file)?.unwrap_or(1.0)),
        awards,
        grader: Some(grader),
    })
}

fn range(folder: &DataFolder, file: &Path) -> Result<(f64, f64)> {
    let words = yaml::words(&folder.settings.range);
    let bounds: Vec<_> = words.iter().map(|word| word.parse::<f64>().ok()).collect();
    match bounds[..] {
        [] => Ok((f64::NEG_INFINITY, f64::INFINITY)),
        [Some(lowest), Some(highest)] if lowest <= highest => Ok((lowest, highest)),
        _ => {
            let cause = format!("`{}` is not a range of scores", words.join(" "));
            Err(Error::at(
                file,
                cause,
                "give two numbers, as in `range: 0 100`",
            ))
        }
    }
}

fn score(value: &Option<YamlValue>, file: &Path) -> Result<Option<f64>> {
    let parse = |value: &YamlValue| {
        let text = value.words().join(" ");
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| Error::at(file, format!("`{text}` is not a score"), "give a number"))
    };
    value.as_ref().map(parse).transpose()
}

fn modern_root(data: &DataFolder, file: &Path) -> Result<Group> {
    let mut root = Group {
        // Under these rules a solution gets a score instead of a verdict, so the root always
        // passes.
        grader: Some(Grader {
            passes_with: Quorum::None,
            ..Grader::default()
        }),
        ..Group::default()
    };
    let top_folder = |name: &str| data.folders.iter().find(|folder| folder.name == name);
    let mut samples = Group {
        name: "sample".to_owned(),
        points: Some(0.0),
        ..Group::default()
    };
    let folders = top_folder("sample")
        .into_iter()
        .flat_map(DataFolder::subtree);
    let cases = folders.flat_map(|folder| &folder.cases);
    samples.cases.extend(cases.map(|case| case.name.clone()));
    root.groups.push(samples);
    if let Some(secret) = top_folder("secret") {
        let groups = secret
            .subtree()
            .into_iter()
            .filter(|folder| folder.settings_file.is_some());
        let group_names: Vec<_> = groups
            .map(|folder| &*folder.name)
            .chain(["sample"])
            .collect();
        root.groups.push(modern_group(secret, &group_names, file)?);
    }
    Ok(root)
}

fn modern_group(folder: &DataFolder, group_names: &[&str], file: &Path) -> Result<Group> {
    let settings = &folder.settings;
    let file = folder.settings_file.as_deref().unwrap_or(file);
    let is_secret = folder.name == "secret";
    let points = match &settings.max_score {
        Some(value) if value.text() == Some("unbounded") => None,
        stated => score(stated, file)?.or(is_secret.then_some(100.0)),
    };
    let aggregation = match settings.score_aggregation {
        Some(ScoreAggregation::Sum) => Aggregation::Sum,
        Some(ScoreAggregation::Min) => Aggregation::Min,
        None if is_secret => Aggregation::Sum,
        Some(ScoreAggregation::PassFail) | None => Aggregation::AllOrNothing,
    };
    let awards = match (aggregation, points) {
        (Aggregation::AllOrNothing, None) => {
            let cause = "a pass-fail group of a scoring problem needs a maximum score";
            return Err(Error::at(file, cause, "add `max_score`"));
        }
        (Aggregation::AllOrNothing, _) => Awards::Refused,
        (_, None) => Awards::Required,
        (_, Some(_)) => Awards::Points,
    };
    let depends_on = yaml::words(&settings.require_pass);
    if let Some(name) = depends_on
        .iter()
        .find(|name| !group_names.contains(&name.as_str()))
    {
        let cause = format!("require_pass: there is no group `{name}`");
        return Err(Error::at(
            file,
            cause,
            format!("name one of {}", group_names.join(", ")),
        ));
    }
    let mut group = Group {
        name: folder.name.clone(),
        points,
        aggregation,
        depends_on,
        awards,
        ..Group::default()
    };
    add_members(&mut group, folder, group_names, file)?;
    Ok(group)
}

/// Adds the cases and subgroups in `folder`. A subfolder without a settings file is not a group, so
/// its cases go to `group` too.
fn add_members(
    group: &mut Group,
    folder: &DataFolder,
    group_names: &[&str],
    file: &Path,
) -> Result<()> {
    group
        .cases
        .extend(folder.cases.iter().map(|case| case.name.clone()));
    for subfolder in &folder.folders {
        if subfolder.settings_file.is_none() {
            add_members(group, subfolder, group_names, file)?;
        } else if !subfolder.has_cases() {
            let file = subfolder.settings_file.as_deref().unwrap_or(file);
            return Err(Error::at(
                file,
                "this group has no cases",
                "add some, or remove the group",
            ));
        } else {
            group
                .groups
                .push(modern_group(subfolder, group_names, file)?);
        }
    }
    Ok(())
}
