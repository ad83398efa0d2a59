//! Reading TOML and YAML files, in which only a comment may hold bytes that are not UTF-8.

use std::fmt;
use std::path::Path;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::text;
use crate::model::Result;

const UNDECODED: &str = "undecoded text";

pub fn read_toml(path: &Path, limit: u64) -> Result<String> {
    let text = text::read(path, limit)?;
    if text.contains(char::REPLACEMENT_CHARACTER)
        && let Err(error) = toml::from_str::<Decoded>(&text)
        && let Some(span) = error.span()
    {
        text::require_decoded(&text, span).map_err(|error| error.in_file(path))?;
    }
    Ok(text)
}

pub fn read_yaml(path: &Path, limit: u64) -> Result<String> {
    let text = text::read(path, limit)?;
    let options = serde_saphyr::options! { with_snippet: false };
    if text.contains(char::REPLACEMENT_CHARACTER)
        && let Err(error) = serde_saphyr::from_str_with_options::<Decoded>(&text, options)
        && error.to_string().contains(UNDECODED)
    {
        let not_utf8 = text::not_utf8().in_file(path);
        return Err(match error.location() {
            Some(place) => not_utf8.on_line(place.line() as usize, place.column() as usize),
            None => not_utf8,
        });
    }
    Ok(text)
}

/// Deserializes from any document whose keys and values hold no U+FFFD.
struct Decoded;

impl<'de> Deserialize<'de> for Decoded {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self)
    }
}

impl<'de> Visitor<'de> for Decoded {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        match text.contains(char::REPLACEMENT_CHARACTER) {
            true => Err(E::custom(UNDECODED)),
            false => Ok(self),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Self, E> {
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Error, MIB};

    /// The line on which `read` finds a value that is not UTF-8.
    fn bad_line(read: fn(&Path, u64) -> Result<String>, content: &[u8]) -> Option<usize> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, content).unwrap();
        let Error::Fault(fault) = read(file.path(), MIB).err()? else {
            panic!("nothing was interrupted");
        };
        assert_eq!(fault.fix, "save the file as UTF-8");
        Some(fault.position.unwrap().0)
    }

    #[test]
    fn only_a_comment_may_hold_bytes_that_are_not_utf8() {
        let toml = |content| bad_line(read_toml, content);
        assert_eq!(toml(b"# caf\xE9\na = '#' # \xE9\n"), None);
        assert_eq!(toml(b"# \xE9\na = 1\n[b]\nc = [1.5, '#\xE9']\n"), Some(4));
        assert_eq!(toml(b"a = true\n[groups.'caf\xE9']\n"), Some(2));
        assert_eq!(toml(b"a = '''\nb\n\xE9'''\n"), Some(3));

        let yaml = |content| bad_line(read_yaml, content);
        assert_eq!(yaml(b"# caf\xE9\na: b # \xE9\n"), None);
        assert_eq!(yaml(b"# \xE9\na:\nb: [1, no]\nc:\n  d: caf\xE9\n"), Some(5));
    }
}
