//! The programs in a problem's `tools/`.

use std::path::Path;

use crate::discover::programs::{self, EntryKind};
use crate::model::{Diagnostics, Error, Languages, Protocol, Result, Source, Tool, Tools};
use crate::store::walk::{self, Entry};

pub const ROLES: [&str; 4] = ["validator", "checker", "interactor", "generator"];

pub struct Toolbox {
    programs: Vec<(Entry, EntryKind)>,
}

impl Toolbox {
    pub fn open(
        folder: Option<&Path>,
        languages: &Languages,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let mut programs = Vec::new();
        for entry in folder.map_or(Ok(Vec::new()), walk::children)? {
            match programs::classify(&entry, languages)? {
                EntryKind::NotAProgram(reason) if ROLES.contains(&entry.name.as_str()) => {
                    return Err(programs::not_a_program(&entry.path, reason));
                }
                EntryKind::NotAProgram(reason) => {
                    diagnostics.passed_over.push(entry.passed_over(reason))
                }
                kind => programs.push((entry, kind)),
            }
        }
        Ok(Self { programs })
    }

    pub fn tools(&self, protocol: Protocol) -> Result<Tools> {
        let tool = |name| -> Result<_> {
            Ok(self.find(name)?.map(|source| Tool {
                source,
                protocol,
                arguments: Vec::new(),
            }))
        };
        Ok(Tools {
            validators: Vec::from_iter(tool("validator")?),
            checkers: Vec::from_iter(tool("checker")?),
            interactor: tool("interactor")?,
            generator: self.find("generator")?,
            numbered_calls: Vec::new(),
            passes: None,
        })
    }

    /// The program called `name`, with or without its extension.
    pub fn find(&self, name: &str) -> Result<Option<Source>> {
        let has_name = |entry: &Entry| entry.name == name || stem(entry).eq_ignore_ascii_case(name);
        let mut matching: Vec<_> = self
            .programs
            .iter()
            .filter(|(entry, _)| has_name(entry))
            .collect();
        // A source is preferred to a binary of the same name, which may be a stale build.
        if matching
            .iter()
            .any(|(entry, _)| !programs::is_binary(entry))
        {
            matching.retain(|(entry, _)| !programs::is_binary(entry));
        }
        match matching[..] {
            [(_, EntryKind::Program(source))] => Ok(Some(source.clone())),
            [(entry, EntryKind::Unsupported(reason))] => {
                Err(programs::not_a_program(&entry.path, reason))
            }
            [(first, _), (second, _), ..] => Err(Error::at(
                &first.path,
                format!("this and {} could each be the {name}", second.name),
                "remove or rename one of them",
            )),
            _ => Ok(None),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.programs.iter().map(|(entry, _)| entry)
    }
}

pub fn stem(entry: &Entry) -> &str {
    entry.name.split('.').next().unwrap_or_default()
}
