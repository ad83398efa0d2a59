//! A case that is ready to be run.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::Credit;
use crate::compile::{WorkDir, temporary_fault};
use crate::model::{CaseOptions, Data, Error, Result};
use crate::store::text;

/// An input and its answer, with every setting that may differ from case to case.
#[derive(Debug, Clone, Copy)]
pub struct CaseData<'a> {
    pub name: &'a str,
    pub input: &'a Data,
    pub answer: &'a Data,
    pub options: &'a CaseOptions,
    pub credit: &'a Credit,
    /// The comparison is exact, so a BOM and line ends are kept as they are.
    pub verbatim: bool,
}

impl CaseData<'_> {
    /// Streams the input or the answer to `consume`. An error is reported against that file.
    pub fn read<T>(
        &self,
        data: &Data,
        consume: impl FnOnce(Box<dyn BufRead + '_>) -> io::Result<T>,
    ) -> Result<T> {
        text::open(data, self.verbatim)
            .and_then(consume)
            .map_err(|error| Self::fault(data, error))
    }

    pub fn bytes(&self, data: &Data) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(data, |mut content| content.read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    pub fn fault(data: &Data, error: io::Error) -> Error {
        match data.path() {
            Some(path) => Error::io(path, &error),
            None => temporary_fault(error),
        }
    }

    /// Empties a working folder, then copies into it `more_files` and the case's own files.
    pub fn populate(&self, work_dir: &WorkDir, more_files: &[(PathBuf, Data)]) -> Result<()> {
        work_dir.folder.clear().map_err(temporary_fault)?;
        self.add_files(work_dir, more_files)?;
        self.add_files(work_dir, &self.options.files)
    }

    pub fn add_files(&self, work_dir: &WorkDir, files: &[(PathBuf, Data)]) -> Result<()> {
        let verbatim = Self {
            verbatim: true,
            ..*self
        };
        for (name, data) in files {
            verbatim.read(data, |content| work_dir.folder.put(name, content))?;
        }
        Ok(())
    }
}
