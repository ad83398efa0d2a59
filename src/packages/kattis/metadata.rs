//! `problem.yaml`, in any version of the format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::MARKER;
use super::yaml::{self, FIX, OtherKeys, YamlValue};
use crate::model::{DerivedTime, Diagnostics, Error, MIB, Problem, Result};
use crate::packages::{read_settings, size_limit, time_limit, unsupported_error};

/// Keys that have no bearing on a verdict.
const DESCRIPTIVE_KEYS: &str = "allow_file_writing author contact credits embargo_until keywords \
                           license rights_owner source source_url uuid version";
const KNOWN_TYPES: &str = "pass-fail scoring interactive multi-pass default custom score";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    #[serde(skip)]
    pub path: PathBuf,
    problem_format_version: Option<String>,
    name: Option<YamlValue>,
    #[serde(rename = "type")]
    kind: Option<YamlValue>,
    validation: Option<YamlValue>,
    pub validator_flags: Option<YamlValue>,
    limits: Option<Limits>,
    #[serde(alias = "scoring")]
    pub grading: Option<Grading>,
    languages: Option<YamlValue>,
    constants: Option<BTreeMap<String, YamlValue>>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Default, Deserialize)]
struct Constants {
    constants: Option<BTreeMap<String, YamlValue>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_passes: Option<u16>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    time_limit_to_tle: Option<f64>,
}

/// All keys but `objective` predate `testdata.yaml`. problemtools lays them over every group's.
#[derive(Deserialize)]
pub struct Grading {
    objective: Option<String>,
    pub accept_score: Option<YamlValue>,
    pub reject_score: Option<YamlValue>,
    pub range: Option<YamlValue>,
    pub on_reject: Option<String>,
}

impl Metadata {
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(MARKER);
        let mut metadata = Self {
            path: path.clone(),
            ..yaml::read(&path, &[])?
        };
        if metadata.constants.is_some() {
            metadata.constants = yaml::read_exactly::<Constants>(&path)?.constants;
        }
        let version = metadata.version();
        if !["legacy", "2023-07", "2025-09"]
            .iter()
            .any(|known| version.starts_with(known))
        {
            return Err(unsupported_error(
                &path,
                &format!("the format version `{version}`"),
            ));
        }
        let is_known = |word: &String| KNOWN_TYPES.split(' ').any(|known| known == word);
        match metadata.types().find(|word| !is_known(word)) {
            Some(word) => Err(unsupported_error(
                &path,
                &format!("the problem type `{word}`"),
            )),
            None => Ok(metadata),
        }
    }

    pub fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    /// Whether `type` or `validation` lists `word`. Format versions differ in which key they use.
    pub fn has_type(&self, word: &str) -> bool {
        self.types().any(|own| own == word)
    }

    pub fn minimises(&self) -> bool {
        let objective = self
            .grading
            .as_ref()
            .and_then(|grading| grading.objective.as_deref());
        objective == Some("min")
    }

    /// Each `{{name}}` and `{{name.variant}}`, with its value.
    pub fn substitutions(&self) -> Vec<(String, String)> {
        let mut found = Vec::new();
        let mut add = |name: &str, variant: &str, value: &YamlValue| {
            let value = value.text().unwrap_or_default();
            found.push((format!("{{{{{name}.{variant}}}}}"), value.to_owned()));
            if variant == "value" {
                found.push((format!("{{{{{name}}}}}"), value.to_owned()));
            }
        };
        for (name, constant) in self.constants.iter().flatten() {
            match constant {
                YamlValue::Map(variants) => variants
                    .iter()
                    .for_each(|(variant, value)| add(name, variant, value)),
                scalar => add(name, "value", scalar),
            }
        }
        found
    }

    /// Sets the title and the limits, and warns about the keys that have no effect.
    pub fn apply(&self, problem: &mut Problem, diagnostics: &mut Diagnostics) -> Result<()> {
        let no_limits = Limits::default();
        let limits = self.limits.as_ref().unwrap_or(&no_limits);
        let bytes = |mebibytes: f64| size_limit(&self.path, mebibytes * MIB as f64);
        problem.title = self.title().map(str::to_owned);
        problem.limits.memory = bytes(limits.memory.unwrap_or(2048.0))?;
        problem.limits.output = limits.output.map(bytes).transpose()?;
        match self.stated_time(limits)? {
            Some((path, seconds)) => problem.limits.time = time_limit(&path, seconds)?,
            None => problem.derived_time = Some(self.derived_time(limits)?),
        }
        if self.has_type("multi-pass") {
            problem.tools.passes = Some(limits.validation_passes.unwrap_or(2).into());
        }
        let ignored = self.ignored_keys(limits).into_iter();
        let warnings = ignored.map(|key| format!("{MARKER}: `{key}` is not applied"));
        diagnostics.warnings.extend(warnings);
        Ok(())
    }

    fn version(&self) -> &str {
        self.problem_format_version.as_deref().unwrap_or("legacy")
    }

    fn types(&self) -> impl Iterator<Item = String> + use<> {
        yaml::words(&self.kind)
            .into_iter()
            .chain(yaml::words(&self.validation))
    }

    fn title(&self) -> Option<&str> {
        match self.name.as_ref()? {
            YamlValue::Map(names) => names.get("en").or(names.values().next())?.text(),
            name => name.text(),
        }
    }

    /// The file that states the time limit, and the limit in seconds. DOMjudge uses its own files.
    fn stated_time(&self, limits: &Limits) -> Result<Option<(PathBuf, f64)>> {
        if let Some(seconds) = limits.time_limit {
            return Ok(Some((self.path.clone(), seconds)));
        }
        for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
            let path = self.path.with_file_name(name);
            if !path.exists() {
                continue;
            }
            let text = read_settings(&path)?;
            let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            if let Some(value) = lines.find_map(|line| line.strip_prefix(key)) {
                let value = value.trim_matches([' ', '\t', '=', '\'', '"']);
                let cause = format!("`{value}` is not a time limit");
                let fault = |_| Error::at(&path, cause, "give it in seconds, as in 1.5");
                let seconds = value.parse().map_err(fault)?;
                return Ok(Some((path, seconds)));
            }
        }
        Ok(None)
    }

    fn derived_time(&self, limits: &Limits) -> Result<DerivedTime> {
        let stated = limits
            .time_multipliers
            .as_ref()
            .and_then(|multipliers| multipliers.ac_to_time_limit);
        let default = if self.is_legacy() { 5.0 } else { 2.0 };
        let factor = stated.or(limits.time_multiplier).unwrap_or(default);
        if !(1.0..=10_000.0).contains(&factor) {
            let cause = format!("the time multiplier {factor} is not between 1 and 10000");
            return Err(Error::at(&self.path, cause, FIX));
        }
        Ok(DerivedTime {
            factor,
            resolution: time_limit(&self.path, limits.time_resolution.unwrap_or(1.0))?,
        })
    }

    fn ignored_keys(&self, limits: &Limits) -> Vec<String> {
        let affects_judging =
            |key: &&String| !DESCRIPTIVE_KEYS.split(' ').any(|known| known == *key);
        let mut keys: Vec<_> = self.other.keys().filter(affects_judging).cloned().collect();
        keys.extend(limits.other.keys().map(|key| format!("limits.{key}")));
        let multipliers = limits.time_multipliers.as_ref();
        if multipliers.is_some_and(|multipliers| multipliers.time_limit_to_tle.is_some()) {
            keys.push("limits.time_multipliers.time_limit_to_tle".to_owned());
        }
        if yaml::words(&self.languages)
            .iter()
            .any(|code| code != "all")
        {
            keys.push("languages".to_owned());
        }
        keys
    }
}
