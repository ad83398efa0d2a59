//! A case's files as one run reads them, and the key of their content.

use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use super::cases::ReadyCase;
use crate::check::CaseData;
use crate::engine::PreparedProblem;
use crate::model::{Data, Result};
use crate::store::{Digest, Stamp, text};

/// A file up to this size is read once, then hashed and run from memory.
const SMALL: u64 = 64 * 1024;

/// The key of a case that has a large file, hashed once, with the files' stamps from just before.
pub type ContentKey = OnceLock<Option<Box<(Digest, Vec<Option<Stamp>>)>>>;

pub struct LoadedCase<'a> {
    case: &'a ReadyCase<'a>,
    prepared: &'a PreparedProblem<'a>,
    input: Data,
    answer: Data,
}

impl<'a> LoadedCase<'a> {
    pub fn new(case: &'a ReadyCase, prepared: &'a PreparedProblem) -> Result<Self> {
        let verbatim = prepared.is_verbatim(case.options());
        let load =
            |data| load_if_small(data, verbatim).map_err(|error| CaseData::fault(data, error));
        Ok(Self {
            case,
            prepared,
            input: load(&case.input)?,
            answer: load(&case.answer)?,
        })
    }

    pub fn data(&self) -> CaseData<'_> {
        (self.prepared).own_case(
            self.case.name(),
            self.case.options(),
            &self.input,
            &self.answer,
        )
    }

    pub fn is_in_memory(&self) -> bool {
        self.files().next().is_none()
    }

    /// `None` if a file cannot be read, or has changed since the key was first asked for.
    pub fn key(&self) -> Option<Digest> {
        let key = || {
            let contents = self.parts().map(|data| Digest::of_data(data).ok());
            let CaseData {
                options,
                credit,
                verbatim,
                ..
            } = self.data();
            Some(Digest::of(&(
                contents.collect::<Option<Vec<_>>>()?,
                options,
                credit,
                verbatim,
            )))
        };
        if self.is_in_memory() {
            return key();
        }
        let stamps: Vec<_> = self.files().map(Stamp::of).collect();
        let first = self
            .case
            .key
            .get_or_init(|| Some(Box::new((key()?, stamps.clone()))));
        let (key, first_stamps) = first.as_deref()?;
        (*first_stamps == stamps).then_some(*key)
    }

    fn parts(&self) -> impl Iterator<Item = &Data> {
        let extra = self.case.options().files.iter().map(|(_, data)| data);
        [&self.input, &self.answer].into_iter().chain(extra)
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        self.parts().filter_map(Data::path)
    }
}

fn load_if_small(data: &Data, verbatim: bool) -> std::io::Result<Data> {
    let Data::File(path) = data else {
        return Ok(data.clone());
    };
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    if size > SMALL {
        return Ok(data.clone());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(Data::bytes(if verbatim {
        bytes
    } else {
        text::clean(&bytes)?
    }))
}
