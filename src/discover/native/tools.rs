//! The programs in a problem's `tools/`.

use std::path::Path;

use crate::discover::programs::{self, Nature};
use crate::model::{Diagnostics, Error, Languages, Protocol, Result, Source, Tool, Tools};
use crate::store::walk::{self, Entry};

pub const ROLES: [&str; 4] = ["validator", "checker", "interactor", "generator"];

pub struct Toolbox {
    programs: Vec<(Entry, Nature)>,
}

impl Toolbox {
    pub fn open(
        folder: Option<&Path>,
        languages: &Languages,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self> {
        let mut programs = Vec::new();
        for entry in folder.map_or(Ok(Vec::new()), walk::children)? {
            match programs::nature_of(&entry, languages)? {
                Nature::Other(reason) if ROLES.contains(&entry.name.as_str()) => {
                    return Err(programs::not_a_program(&entry.path, reason));
                }
                Nature::Other(reason) => diagnostics.passed_over.push(entry.passed_over(reason)),
                nature => programs.push((entry, nature)),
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
            passes: None,
        })
    }

    /// The program called `name`, with or without its extension.
    pub fn find(&self, name: &str) -> Result<Option<Source>> {
        let is_called =
            |entry: &Entry| entry.name == name || stem(entry).eq_ignore_ascii_case(name);
        let mut called: Vec<_> = self.programs.iter().filter(|it| is_called(&it.0)).collect();
        // A binary beside its source is a build of it, and may be stale.
        if called.iter().any(|(entry, _)| !programs::is_binary(entry)) {
            called.retain(|(entry, _)| !programs::is_binary(entry));
        }
        match called[..] {
            [(_, Nature::Program(source))] => Ok(Some(source.clone())),
            [(entry, Nature::Unknown(reason))] => Err(programs::not_a_program(&entry.path, reason)),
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
