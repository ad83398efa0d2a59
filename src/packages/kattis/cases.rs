//! Stored cases, with the arguments that each passes to validators and submissions.

use std::path::Path;
use std::sync::Arc;

use super::Package;
use super::data::{DataFolder, StoredCase};
use super::programs::{files_under, is_checktestdata};
use super::yaml::{self, YamlValue};
use crate::model::{
    Case, CaseOptions, Comparison, Data, Error, Mode, Problem, Result, Tolerance, Tools,
};

pub fn read(package: &Package, data: &DataFolder, problem: &mut Problem) -> Result<()> {
    let mut stored: Vec<_> = data
        .subtree()
        .into_iter()
        .flat_map(|folder| &folder.cases)
        .collect();
    stored.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
    let options = stored
        .iter()
        .map(|case| options(package, case, &problem.tools));
    let options = options.collect::<Result<Vec<_>>>()?;
    // The secret cases sort last. Their settings become the problem's, and so apply to new inputs
    // too.
    let last = options.last().cloned().unwrap_or_default();
    let common = last.comparison;
    problem.new_case_options = CaseOptions {
        comparison: None,
        files: Vec::new(),
        ..last
    };
    problem.comparison = common.unwrap_or(DEFAULT_VALIDATOR);
    for (stored, mut options) in stored.into_iter().zip(options) {
        options.comparison = options.comparison.filter(|own| Some(*own) != common);
        let input = Data::File(stored.input.clone());
        let answer = answer(&stored.input, &problem.tools)?;
        problem.cases.push(Case {
            options: (options != CaseOptions::default()).then(|| Arc::new(options)),
            origin: None,
            ..Case::stored(&stored.name, input, answer)
        });
    }
    Ok(())
}

fn answer(input: &Path, tools: &Tools) -> Result<Data> {
    let path = input.with_extension("ans");
    if path.is_file() {
        Ok(Data::File(path))
    } else if tools.interactor.is_some() {
        Ok(Data::bytes(""))
    } else {
        Err(Error::at(
            input,
            "this input has no answer",
            "add its .ans file, or remove it",
        ))
    }
}

fn options(package: &Package, case: &StoredCase, tools: &Tools) -> Result<CaseOptions> {
    let settings = &case.settings;
    let mut options = CaseOptions {
        solution_arguments: yaml::words(&settings.args),
        files: files_under(&case.input.with_extension("files"))?,
        ..CaseOptions::default()
    };
    for validator in &tools.validators {
        let own = arguments_for(&settings.input_validator_args, &validator.source.path);
        let all = [own, options.solution_arguments.clone()].concat();
        let takes_none = is_checktestdata(&validator.source);
        options
            .validator_arguments
            .push(if takes_none { Vec::new() } else { all });
    }
    if options.validator_arguments.iter().all(Vec::is_empty) {
        options.validator_arguments.clear();
    }
    let mut flags = yaml::words(&package.metadata.validator_flags);
    flags.extend(match &settings.output_validator_args {
        Some(YamlValue::Map(map)) => yaml::words(&map.get("flags").cloned()),
        flags => yaml::words(flags),
    });
    if tools.checkers.is_empty() && tools.interactor.is_none() {
        let fix = "fix the flags in problem.yaml, or in the YAML file of this case or its group";
        let fault = |cause| Error::at(&case.input, cause, fix);
        options.comparison = Some(comparison(&flags).map_err(fault)?);
    } else {
        options.checker_arguments = flags;
    }
    Ok(options)
}

/// The arguments of one input validator. A plain value applies to all validators, and a map to
/// those that it names: `{NAME: [..]}`, or `{name: NAME, flags: ..}`.
fn arguments_for(setting: &Option<YamlValue>, validator: &Path) -> Vec<String> {
    let Some(YamlValue::Map(map)) = setting else {
        return yaml::words(setting);
    };
    let names = [validator.file_stem(), validator.file_name()];
    let is_this_validator = |name: &str| names.contains(&Some(name.as_ref()));
    let arguments = match map.get("name").and_then(YamlValue::text) {
        Some(name) => map.get("flags").filter(|_| is_this_validator(name)),
        None => map
            .iter()
            .find(|(name, _)| is_this_validator(name))
            .map(|(_, arguments)| arguments),
    };
    arguments.map(YamlValue::words).unwrap_or_default()
}

const DEFAULT_VALIDATOR: Comparison = Comparison {
    mode: Mode::Tokens,
    ignore_case: true,
    tolerance: None,
    exact_integers: Some(false),
    any_inner_order: false,
    several_answers: false,
};

/// What the default output validator does when given `flags`.
fn comparison(flags: &[String]) -> Result<Comparison, String> {
    let mut comparison = DEFAULT_VALIDATOR;
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut bound = || {
            let bound = flags.next().and_then(|text| text.parse::<f64>().ok());
            let bound = bound.filter(|bound| bound.is_finite() && *bound >= 0.0);
            bound.ok_or_else(|| format!("the flag `{flag}` needs a number of 0 or more"))
        };
        let tolerance = &mut comparison.tolerance;
        let exact = Tolerance::either(0.0);
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_case = false,
            "space_change_sensitive" => comparison.mode = Mode::Spacing,
            "float_tolerance" => *tolerance = Some(Tolerance::either(bound()?)),
            "float_absolute_tolerance" => tolerance.get_or_insert(exact).absolute = bound()?,
            "float_relative_tolerance" => tolerance.get_or_insert(exact).relative = bound()?,
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(comparison)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(flags: &str) -> Result<Comparison, String> {
        comparison(&YamlValue::Text(flags.to_owned()).words())
    }

    #[test]
    fn each_tolerance_stands_alone() {
        let bounds = |flags| {
            parsed(flags)
                .unwrap()
                .tolerance
                .map(|tolerance| (tolerance.absolute, tolerance.relative))
        };
        assert_eq!(bounds(""), None);
        assert_eq!(bounds("float_tolerance 1E-6"), Some((1e-6, 1e-6)));
        assert_eq!(bounds("float_absolute_tolerance 2"), Some((2.0, 0.0)));
        let both = "float_relative_tolerance .5 float_absolute_tolerance 2";
        assert_eq!(bounds(both), Some((2.0, 0.5)));
    }

    #[test]
    fn a_bad_flag_is_named() {
        for flags in [
            "float_tolerance",
            "float_tolerance -1",
            "float_tolerance nan",
            "sloppy",
        ] {
            let flag = flags.split(' ').next().unwrap();
            assert!(parsed(flags).unwrap_err().contains(flag));
        }
    }
}
