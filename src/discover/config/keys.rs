//! The keys of `problem.toml` and `judge.toml`. `docs/problems.md` says what each means.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::discover::units;
use crate::model::{Comparison, Language, Limits, Mode, Protocol, Tolerance};

/// A string with its position in the file, for error messages.
pub type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemKeys {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub signature: Option<Text>,
    pub input: Option<Text>,
    pub constraints: Option<Text>,
    pub reference: Option<Text>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub library: Vec<Text>,
    pub protocol: Protocol,
    pub compare: CompareKeys,
    pub generate: BTreeMap<Text, Text>,
    pub groups: BTreeMap<Text, GroupKeys>,
    pub expect: BTreeMap<Text, ExpectKeys>,
    pub bounds: BTreeMap<Text, Vec<i64>>,
}

impl ProblemKeys {
    /// Whether `key` is a top-level key. Asks serde, so that there is no second list to maintain.
    pub fn has(key: &str) -> bool {
        let probe = toml::Table::from_iter([(key.to_owned(), Value::Boolean(true))]);
        let error = probe.try_into::<Self>().err();
        !error.is_some_and(|error| error.message().starts_with("unknown field"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JudgeKeys {
    pub time_limit: Option<Time>,
    pub memory_limit: Option<Size>,
    pub output_limit: Option<Size>,
    pub library: Vec<Text>,
    pub compare: CompareKeys,
    pub languages: BTreeMap<Text, Language>,
    pub bundle: BundleKeys,
    pub language: Option<String>,
    pub templates: BTreeMap<String, Text>,
    pub crates: toml::Table,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [bundle] table")]
pub struct BundleKeys {
    pub keep: Vec<String>,
}

pub fn override_limits(
    base: Limits,
    time: Option<Time>,
    memory: Option<Size>,
    output: Option<Size>,
) -> Limits {
    Limits {
        time: time.map_or(base.time, |time| time.0),
        memory: memory.map_or(base.memory, |size| size.0),
        output: output.map(|size| size.0).or(base.output),
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a [compare] table")]
pub struct CompareKeys {
    pub mode: Option<Mode>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<FloatTolerance>,
    pub any_inner_order: Option<bool>,
    pub several_answers: Option<bool>,
    pub exact_integers: Option<bool>,
}

impl CompareKeys {
    pub fn apply_to(&self, base: Comparison) -> Comparison {
        let tolerance = self.float_tolerance.map(|bound| Tolerance::either(bound.0));
        Comparison {
            mode: self.mode.unwrap_or(base.mode),
            ignore_case: self.ignore_case.unwrap_or(base.ignore_case),
            tolerance: tolerance.or(base.tolerance),
            any_inner_order: self.any_inner_order.unwrap_or(base.any_inner_order),
            several_answers: self.several_answers.unwrap_or(base.several_answers),
            exact_integers: self.exact_integers.or(base.exact_integers),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with `points`")]
pub struct GroupKeys {
    pub points: f64,
    pub scoring: Scoring,
    pub depends_on: Vec<Text>,
    pub constraints: Option<Text>,
    pub advisory: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    #[default]
    AllOrNothing,
    Sum,
    Min,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table with `groups` or `score`"
)]
pub struct ExpectKeys {
    pub groups: BTreeMap<Text, Text>,
    pub score: Option<Score>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Time(pub Duration);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Size(pub u64);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct FloatTolerance(pub f64);

/// The lowest and the highest score that a solution may get.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub struct Score(pub f64, pub f64);

/// The name of a file in the working folder. It cannot contain a path.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

/// Any value as text, so that the error for `time_limit = 2` is about the missing unit, not the
/// type.
fn as_typed(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

impl TryFrom<Value> for Time {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        units::parse_time(&as_typed(value)).map(Self)
    }
}

impl TryFrom<Value> for Size {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        units::parse_size(&as_typed(value)).map(Self)
    }
}

impl TryFrom<Value> for FloatTolerance {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        units::parse_tolerance(&as_typed(value)).map(Self)
    }
}

impl TryFrom<Value> for Score {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let ends = match value {
            Value::Array(_) => value.try_into::<Vec<f64>>(),
            _ => value.try_into().map(|score| vec![score; 2]),
        };
        match ends.as_deref() {
            Ok(&[lowest, highest]) if lowest <= highest => Ok(Self(lowest, highest)),
            _ => Err("a score is a number, or a range like [30, 50]"),
        }
    }
}

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let is_forbidden = |c: char| c == '/' || c == '\\' || c.is_control();
        if name.contains(is_forbidden)
            || name.len() > 255
            || ["", ".", ".."].contains(&name.as_str())
        {
            return Err(format!("`{name}` is not a plain file name like gift.in"));
        }
        Ok(Self(name))
    }
}
