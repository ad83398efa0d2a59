//! The YAML files of a package, where a key's type can differ between format versions.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, SeqAccess};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::substituted;
use crate::model::{Error, Result, pattern};
use crate::packages::MAX_SETTINGS_BYTES;
use crate::store::settings::read_yaml;

pub const FIX: &str = "fix the file; see docs/packages.md";

/// The keys that a struct does not name.
pub type OtherKeys = BTreeMap<String, IgnoredAny>;

/// Reads a file after applying `substitutions` to its text. A missing or empty file gives the
/// default.
pub fn read<T>(path: &Path, substitutions: &[(String, String)]) -> Result<T>
where
    T: DeserializeOwned + Default,
{
    if !path.exists() {
        return Ok(T::default());
    }
    let text = substituted(read_yaml(path, MAX_SETTINGS_BYTES)?, substitutions);
    parse(&text).map_err(|error| error.in_file(path))
}

/// Like [`read`], but keeps as text the numbers that would lose digits or their spelling: integers
/// beyond 128 bits, and `1e5`, which is text to PyYAML.
pub fn read_exactly<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let mut text = read_yaml(path, MAX_SETTINGS_BYTES)?;
    let inexact = pattern(r"^[-+]?(?:\d{38,}|\d+[eE][-+]?\d+|\d*\.\d*[eE]\d+)$");
    let events = Parser::new_from_str(&text).map_while(Result::ok);
    let spans = events.filter_map(|(event, span)| match event {
        Event::Scalar {
            value,
            style: ScalarStyle::Plain { .. },
            ..
        } if inexact.is_match(&value) => span.byte_range(),
        _ => None,
    });
    for span in Vec::from_iter(spans).into_iter().rev() {
        text.insert(span.end, '"');
        text.insert(span.start, '"');
    }
    parse(&text).map_err(|error| error.in_file(path))
}

fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    // Packages are written for PyYAML, where `010` is 8 and a repeated key replaces the first.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        legacy_octal_numbers: true,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
    };
    let parsed = serde_saphyr::from_str_with_options::<Option<T>>(text, options);
    parsed.map(Option::unwrap_or_default).map_err(|error| {
        let cause = error.to_string();
        let Some(location) = error.location() else {
            return Error::new(cause, FIX);
        };
        let (line, column) = (location.line() as usize, location.column() as usize);
        let cause = cause.replace(&format!(" at line {line}, column {column}"), "");
        Error::new(cause, FIX).on_line(line, column)
    })
}

/// A scalar, a list of scalars or a map of such values, all as text.
#[derive(Debug, Clone, PartialEq)]
pub enum YamlValue {
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, YamlValue>),
}

impl YamlValue {
    /// The words of a text, the items of a list, or the keys that a map sets to true.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::List(items) => items.clone(),
            Self::Map(map) => {
                let set = map.iter().filter(|(_, value)| value.text() == Some("true"));
                set.map(|(key, _)| key.clone()).collect()
            }
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// [`YamlValue::words`] for a key that may be absent.
pub fn words(value: &Option<YamlValue>) -> Vec<String> {
    value.as_ref().map(YamlValue::words).unwrap_or_default()
}

// Written by hand because an untagged enum would turn `1.50` in a list into `1.5`.
impl<'de> Deserialize<'de> for YamlValue {
    fn deserialize<D: de::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Visitor)
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = YamlValue;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("text, a list or a map")
    }

    fn visit_str<E>(self, text: &str) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(text.to_owned()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(value.to_string()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(value.to_string()))
    }

    fn visit_u128<E>(self, value: u128) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(format!("{value:?}")))
    }

    fn visit_unit<E>(self) -> Result<YamlValue, E> {
        Ok(YamlValue::Text(String::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<YamlValue, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(YamlValue::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<YamlValue, A::Error> {
        BTreeMap::deserialize(de::value::MapAccessDeserializer::new(map)).map(YamlValue::Map)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    type Keys = BTreeMap<String, YamlValue>;

    #[test]
    fn every_spelling_gives_the_same_words() {
        for text in [
            "k: a 1.50 no",
            "k: [a, 1.50, no]",
            "k:\n- a\n- '1.50'\n- no",
        ] {
            assert_eq!(
                parse::<Keys>(text).unwrap()["k"].words(),
                ["a", "1.50", "no"]
            );
        }
        let set = parse::<Keys>("k: {a: true, b: false}").unwrap();
        assert_eq!(set["k"].words(), ["a"]);
    }

    #[test]
    fn a_file_of_comments_is_empty() {
        for text in ["", "# nothing\n", "---\n"] {
            assert_eq!(parse::<Keys>(text), Ok(Keys::new()));
        }
    }

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn any_text_is_read_or_refused_with_a_cause(text in "[a1:,&*'{}\\[\\] \n-]{0,24}") {
            if let Err(Error::Fault(fault)) = parse::<Keys>(&text) {
                prop_assert!(!fault.cause.is_empty());
            }
        }
    }
}
