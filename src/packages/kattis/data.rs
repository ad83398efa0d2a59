//! The tree of folders under `data/`, each with the settings that apply to it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::metadata::Grading;
use super::yaml::{self, OtherKeys, YamlValue};
use super::{IGNORED_PARTS, Package, is_kept, is_valid_name};
use crate::model::{Diagnostics, Error, Result};
use crate::packages::unsupported_error;
use crate::store::walk::{self, Entry};

const SETTINGS_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Keys that have no bearing on a verdict.
const DESCRIPTIVE_KEYS: &str = "description hint full_feedback static_validator_args \
                           input_visualizer_args output_visualizer_args";

pub struct DataFolder {
    /// The path relative to `data/`. Empty for `data/` itself.
    pub name: String,
    pub settings_file: Option<PathBuf>,
    pub settings: TestSettings,
    pub cases: Vec<StoredCase>,
    pub folders: Vec<DataFolder>,
}

pub struct StoredCase {
    pub name: String,
    pub input: PathBuf,
    pub settings: TestSettings,
}

/// The keys in the YAML file of a group or a case, and those that it inherits.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TestSettings {
    pub args: Option<YamlValue>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<YamlValue>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<YamlValue>,

    // Legacy scoring.
    pub on_reject: Option<OnReject>,
    pub grader_flags: Option<YamlValue>,
    pub accept_score: Option<YamlValue>,
    pub reject_score: Option<YamlValue>,
    pub range: Option<YamlValue>,
    grading: Option<String>,

    // 2025-09 scoring. The 2023-07 drafts nest these keys under `scoring`.
    #[serde(alias = "score")]
    pub max_score: Option<YamlValue>,
    #[serde(alias = "aggregation")]
    pub score_aggregation: Option<ScoreAggregation>,
    #[serde(alias = "require-pass")]
    pub require_pass: Option<YamlValue>,
    scoring: Option<Box<TestSettings>>,

    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreAggregation {
    PassFail,
    Sum,
    Min,
}

impl DataFolder {
    pub fn read(package: &Package, diagnostics: &mut Diagnostics) -> Result<Self> {
        let root = package.root.join("data");
        let mut entries_by_folder = HashMap::<String, Vec<Entry>>::new();
        for entry in walk::tree(&root, holds_cases)? {
            let parent = entry.name.rsplit_once('/').map_or("", |(parent, _)| parent);
            entries_by_folder
                .entry(parent.to_owned())
                .or_default()
                .push(entry);
        }
        let mut reader = DataReader {
            package,
            diagnostics,
            entries_by_folder,
        };
        reader.folder(String::new(), &root, &TestSettings::default())
    }

    /// This folder and all of its descendants.
    pub fn subtree(&self) -> Vec<&Self> {
        let descendants = self.folders.iter().flat_map(Self::subtree);
        std::iter::once(self).chain(descendants).collect()
    }

    /// Whether this folder or any descendant has a case.
    pub fn has_cases(&self) -> bool {
        !self.cases.is_empty() || self.folders.iter().any(Self::has_cases)
    }
}

fn holds_cases(entry: &Entry) -> bool {
    let name = entry.file_name();
    let is_judged = entry.name.contains('/') || name == "sample" || name == "secret";
    entry.is_folder() && is_judged && is_valid_name(name) && !name.ends_with(".files")
}

struct DataReader<'a> {
    package: &'a Package<'a>,
    diagnostics: &'a mut Diagnostics,
    entries_by_folder: HashMap<String, Vec<Entry>>,
}

impl DataReader<'_> {
    fn folder(
        &mut self,
        name: String,
        path: &Path,
        inherited: &TestSettings,
    ) -> Result<DataFolder> {
        let mut files = SETTINGS_FILES.iter().map(|file| path.join(file));
        let settings_file = files.find(|file| file.exists());
        let substitutions = &self.package.substitutions;
        let settings = match &settings_file {
            Some(file) => self.settings(file, substitutions)?,
            None => TestSettings::default(),
        };
        let mut entries = self.entries_by_folder.remove(&name).unwrap_or_default();
        entries.retain(|entry| is_kept(entry, self.diagnostics));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let mut folder = DataFolder {
            name,
            settings_file,
            settings: (settings.inheriting_from(inherited))
                .under(self.package.metadata.grading.as_ref()),
            cases: Vec::new(),
            folders: Vec::new(),
        };
        for entry in entries {
            if holds_cases(&entry) {
                let subfolder = self.folder(entry.name, &entry.path, &folder.settings)?;
                folder.folders.push(subfolder);
            } else if folder.name.is_empty() {
                self.pass_over_top_level(&entry);
            } else {
                folder.cases.extend(self.case(entry, &folder.settings)?);
            }
        }
        Ok(folder)
    }

    fn pass_over_top_level(&mut self, entry: &Entry) {
        if entry.is_folder() || entry.name.ends_with(".in") {
            let reason = "only data/sample and data/secret are judged";
            let part = format!("data/{}", entry.name);
            let is_warned_of = IGNORED_PARTS.iter().any(|(known, _)| *known == part);
            let file = entry.passed_over(reason).judgeable_if(!is_warned_of);
            self.diagnostics.passed_over.push(file);
        }
    }

    fn case(&mut self, entry: Entry, inherited: &TestSettings) -> Result<Option<StoredCase>> {
        if entry.name.ends_with(".ans") && !entry.path.with_extension("in").exists() {
            let fix = "add its .in file, or remove it";
            return Err(Error::at(entry.path, "this answer has no input", fix));
        }
        let Some(name) = entry.name.strip_suffix(".in") else {
            return Ok(None);
        };
        entry.require_readable()?;
        let settings = self.settings(&entry.path.with_extension("yaml"), &[])?;
        Ok(Some(StoredCase {
            name: name.to_owned(),
            settings: settings.inheriting_from(inherited),
            input: entry.path,
        }))
    }

    fn settings(
        &mut self,
        file: &Path,
        substitutions: &[(String, String)],
    ) -> Result<TestSettings> {
        let mut settings: TestSettings = yaml::read(file, substitutions)?;
        if let Some(nested) = settings.scoring.take() {
            settings.max_score = nested.max_score;
            settings.score_aggregation = nested.score_aggregation;
            settings.require_pass = nested.require_pass;
            settings.other.extend(nested.other);
        }
        if settings
            .grading
            .as_deref()
            .is_some_and(|grader| grader != "default")
        {
            return Err(unsupported_error(file, "a custom grader"));
        }
        for key in settings.other.keys() {
            if key == "static_validation_score" {
                return Err(unsupported_error(file, "a score from static validation"));
            }
            if !DESCRIPTIVE_KEYS.split(' ').any(|known| known == key) {
                let warning = format!(
                    "{}: `{key}` is not applied",
                    self.package.relative_name(file)
                );
                self.diagnostics.warnings.push(warning);
            }
        }
        Ok(settings)
    }
}

impl TestSettings {
    /// Takes from `parent` the keys that are inherited and not set here.
    fn inheriting_from(self, parent: &Self) -> Self {
        let either =
            |own: Option<YamlValue>, above: &Option<YamlValue>| own.or_else(|| above.clone());
        Self {
            args: either(self.args, &parent.args),
            input_validator_args: either(self.input_validator_args, &parent.input_validator_args),
            output_validator_args: either(
                self.output_validator_args,
                &parent.output_validator_args,
            ),
            on_reject: self.on_reject.or(parent.on_reject),
            grader_flags: either(self.grader_flags, &parent.grader_flags),
            accept_score: either(self.accept_score, &parent.accept_score),
            reject_score: either(self.reject_score, &parent.reject_score),
            ..self
        }
    }

    fn under(self, grading: Option<&Grading>) -> Self {
        let Some(grading) = grading else {
            return self;
        };
        Self {
            accept_score: grading.accept_score.clone().or(self.accept_score),
            reject_score: grading.reject_score.clone().or(self.reject_score),
            range: grading.range.clone().or(self.range),
            on_reject: match grading.on_reject.as_deref() {
                Some("first_error") => Some(OnReject::Break),
                Some("grade") => Some(OnReject::Continue),
                _ => self.on_reject,
            },
            ..self
        }
    }

    pub fn has_legacy_scoring(&self) -> bool {
        let keys = [
            &self.grader_flags,
            &self.accept_score,
            &self.reject_score,
            &self.range,
        ];
        keys.iter().any(|key| key.is_some())
    }

    pub fn has_modern_scoring(&self) -> bool {
        self.max_score.is_some() || self.score_aggregation.is_some() || self.require_pass.is_some()
    }
}
