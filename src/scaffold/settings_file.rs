//! Changes the keys of a `problem.toml`, and leaves every other byte as it is.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::model::{AtPath, MIB, Result};
use crate::store::{paths, text};

pub struct SettingsFile {
    pub path: PathBuf,
    /// Cleaned. A comment may hold bytes that are not UTF-8.
    content: Vec<u8>,
    has_crlf: bool,
}

impl SettingsFile {
    /// A missing file opens as an empty one.
    pub fn open(path: PathBuf) -> Result<Self> {
        let saved = match paths::is_taken(&path) {
            true => text::read_bytes(&path, MIB)?,
            false => Vec::new(),
        };
        Ok(Self {
            content: text::clean(&saved).at_path(&path)?,
            has_crlf: saved.contains(&b'\r'),
            path,
        })
    }

    pub fn get(&self, key: &str) -> Option<String> {
        let table: toml::Table = self.text().parse().ok()?;
        Some(table.get(key)?.as_str()?.to_owned())
    }

    /// Replaces the value of `key`, or else adds the key after the last one above the first table.
    pub fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        let (text, value) = (self.text(), value.into());
        let table = DeTable::parse(&text)
            .map(|it| it.into_inner())
            .unwrap_or_default();
        let (span, written) = match table.iter().find(|(name, _)| name.get_ref() == key) {
            Some((_, old)) => (old.span(), value.to_string()),
            None => {
                let values = table
                    .values()
                    .filter(|it| !matches!(it.get_ref(), DeValue::Table(_)));
                let at = match values.map(|it| it.span().end).max() {
                    Some(end) => text[end..].find('\n').map_or(text.len(), |it| end + it + 1),
                    None if text.starts_with('[') => 0,
                    None => text.find("\n[").map_or(text.len(), |it| it + 1),
                };
                let gap = if at == 0 || text[..at].ends_with('\n') {
                    ""
                } else {
                    "\n"
                };
                (at..at, format!("{gap}{key} = {value}\n"))
            }
        };
        self.content.splice(span, written.into_bytes());
    }

    pub fn has_none_of(&self, keys: &[&str]) -> bool {
        let table: toml::Table = self.text().parse().unwrap_or_default();
        !keys.iter().any(|key| table.contains_key(*key))
    }

    /// Adds a key to a table, and says whether it could: the table may have it, or be inline.
    pub fn add_to_table(&mut self, table: &str, key: &str, value: &toml::Value) -> bool {
        let (before, text) = (self.content.clone(), self.text());
        let header = format!("[{table}]");
        let mut lines = text.split_inclusive('\n');
        match lines.position(|line| line.trim_start().starts_with(&header)) {
            Some(_) => {
                let at = text.len() - lines.map(str::len).sum::<usize>();
                let gap = if text[..at].ends_with('\n') { "" } else { "\n" };
                self.content
                    .splice(at..at, format!("{gap}{key} = {value}\n").into_bytes());
            }
            None if self.has_none_of(&[table]) => self
                .content
                .extend(format!("\n{header}\n{key} = {value}\n").into_bytes()),
            None => self.set(&format!("{table}.{key}"), value.clone()),
        }
        let is_valid = self.text().parse::<toml::Table>().is_ok();
        if !is_valid {
            self.content = before;
        }
        is_valid
    }

    /// Replaces the file in one step, so that a full disk cannot leave half of it.
    pub fn save(&self) -> Result<()> {
        let line_end: &[u8] = if self.has_crlf { b"\r\n" } else { b"\n" };
        let content = Vec::from_iter(self.content.split(|&byte| byte == b'\n')).join(line_end);
        match fs::canonicalize(&self.path) {
            Ok(target) => replace(&target, &content).at_path(&self.path),
            Err(_) => super::create_file(&self.path, &content),
        }
    }

    /// With a `?` for each byte that is not UTF-8, so that offsets stay true.
    fn text(&self) -> String {
        let chunks = self.content.utf8_chunks();
        chunks
            .map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len()))
            .collect()
    }
}

fn replace(path: &Path, content: &[u8]) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(paths::parent(path))?;
    file.as_file()
        .set_permissions(path.metadata()?.permissions())?;
    file.write_all(content)?;
    Ok(file.persist(path).map(drop)?)
}
