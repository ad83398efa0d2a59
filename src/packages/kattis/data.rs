//! The tree of folders under `data/`, each with the settings that hold in it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Package;
use super::yaml::{self, Loose, OtherKeys};
use crate::model::{Diagnostics, Error, Result};
use crate::packages::refusal;
use crate::store::walk::{self, Entry};

const SETTINGS_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Keys that have no bearing on a verdict.
const DESCRIPTIVE: &str = "description hint full_feedback static_validator_args \
                           input_visualizer_args output_visualizer_args";

pub struct Folder {
    /// Its path under `data/`, which itself has no name.
    pub name: String,
    pub settings_file: Option<PathBuf>,
    pub settings: Settings,
    pub cases: Vec<Stored>,
    pub folders: Vec<Folder>,
}

pub struct Stored {
    pub name: String,
    pub input: PathBuf,
    pub settings: Settings,
}

/// The file of a group or of a case, with what it inherits.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub args: Option<Loose>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<Loose>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Loose>,

    // Legacy scoring.
    pub on_reject: Option<OnReject>,
    pub grader_flags: Option<Loose>,
    pub accept_score: Option<Loose>,
    pub reject_score: Option<Loose>,
    pub range: Option<Loose>,
    grading: Option<String>,

    // Later scoring, which the drafts kept under `scoring`.
    #[serde(alias = "score")]
    pub max_score: Option<Loose>,
    #[serde(alias = "aggregation")]
    pub score_aggregation: Option<ScoreAggregation>,
    #[serde(alias = "require-pass")]
    pub require_pass: Option<Loose>,
    scoring: Option<Box<Settings>>,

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

impl Folder {
    pub fn read(package: &Package, diagnostics: &mut Diagnostics) -> Result<Self> {
        let root = package.root.join("data");
        let mut contents = HashMap::<String, Vec<Entry>>::new();
        for entry in walk::tree(&root, holds_cases)? {
            let parent = entry.name.rsplit_once('/').map_or("", |(parent, _)| parent);
            contents.entry(parent.to_owned()).or_default().push(entry);
        }
        let mut reader = Reader {
            package,
            diagnostics,
            contents,
        };
        reader.folder(String::new(), &root, &Settings::default())
    }

    /// This folder and all those within it.
    pub fn all(&self) -> Vec<&Self> {
        let within = self.folders.iter().flat_map(Self::all);
        std::iter::once(self).chain(within).collect()
    }
}

fn holds_cases(entry: &Entry) -> bool {
    let name = entry.file_name();
    let is_judged = entry.name.contains('/') || name == "sample" || name == "secret";
    entry.is_folder() && is_judged && !name.starts_with('-') && !name.ends_with(".files")
}

struct Reader<'a> {
    package: &'a Package<'a>,
    diagnostics: &'a mut Diagnostics,
    /// By the name of their folder.
    contents: HashMap<String, Vec<Entry>>,
}

impl Reader<'_> {
    fn folder(&mut self, name: String, path: &Path, inherited: &Settings) -> Result<Folder> {
        let mut files = SETTINGS_FILES.iter().map(|file| path.join(file));
        let settings_file = files.find(|file| file.exists());
        let substitutions = &self.package.substitutions;
        let settings = match &settings_file {
            Some(file) => self.settings(file, substitutions)?,
            None => Settings::default(),
        };
        let mut entries = self.contents.remove(&name).unwrap_or_default();
        entries.retain(|entry| !entry.file_name().starts_with('-'));
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let mut folder = Folder {
            name,
            settings_file,
            settings: settings.under(inherited),
            cases: Vec::new(),
            folders: Vec::new(),
        };
        for entry in entries {
            if holds_cases(&entry) {
                let within = self.folder(entry.name, &entry.path, &folder.settings)?;
                folder.folders.push(within);
            } else if folder.name.is_empty() {
                self.note_stray(&entry);
            } else {
                folder.cases.extend(self.case(entry, &folder.settings)?);
            }
        }
        Ok(folder)
    }

    fn note_stray(&mut self, entry: &Entry) {
        if entry.is_folder() || entry.name.ends_with(".in") {
            let reason = "only data/sample and data/secret are judged";
            self.diagnostics.passed_over.push(entry.passed_over(reason));
        }
    }

    fn case(&mut self, entry: Entry, inherited: &Settings) -> Result<Option<Stored>> {
        if entry.name.ends_with(".ans") && !entry.path.with_extension("in").exists() {
            let fix = "add its .in file, or remove it";
            return Err(Error::at(entry.path, "this answer has no input", fix));
        }
        let Some(name) = entry.name.strip_suffix(".in") else {
            return Ok(None);
        };
        entry.require_readable()?;
        let settings = self.settings(&entry.path.with_extension("yaml"), &[])?;
        Ok(Some(Stored {
            name: name.to_owned(),
            settings: settings.under(inherited),
            input: entry.path,
        }))
    }

    fn settings(&mut self, file: &Path, substitutions: &[(String, String)]) -> Result<Settings> {
        let mut settings: Settings = yaml::read(file, substitutions)?;
        if let Some(draft) = settings.scoring.take() {
            settings.max_score = draft.max_score;
            settings.score_aggregation = draft.score_aggregation;
            settings.require_pass = draft.require_pass;
            settings.other.extend(draft.other);
        }
        if settings
            .grading
            .as_deref()
            .is_some_and(|it| it != "default")
        {
            return Err(refusal(file, "a custom grader"));
        }
        for key in settings.other.keys() {
            if key == "static_validation_score" {
                return Err(refusal(file, "a score from static validation"));
            }
            if !DESCRIPTIVE.split(' ').any(|known| known == key) {
                let warning = format!("{}: `{key}` is not applied", self.package.name_of(file));
                self.diagnostics.warnings.push(warning);
            }
        }
        Ok(settings)
    }
}

impl Settings {
    /// Takes from `parent` the keys that are inherited and not set here.
    fn under(self, parent: &Self) -> Self {
        let either = |own: Option<Loose>, above: &Option<Loose>| own.or_else(|| above.clone());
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
