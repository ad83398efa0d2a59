//! Source in, runnable program out.
//!
//! A build is named by everything that goes into it: the staged files, the language's row and the
//! toolchain. A confined compiler can read nothing else of the user's, so the name is complete.

mod compile;
mod identify;
mod imports;
mod precompiled;
mod program;
mod recipe;
mod runner;
pub mod source;
mod spare;
mod stage;
mod start;
mod template;
mod toolchain;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub use identify::identify;
pub use precompiled::{PRECOMPILE_ARGUMENT, precompile};
pub use program::Program;
pub use runner::{Call, Desk, Runner, Side, temporary_fault};
pub use toolchain::{Toolchain, Toolchains};

use self::precompiled::Headers;
use self::recipe::Recipe;
use crate::model::{Event, Languages, Observer, Result, Signature, Source};
use crate::sandbox::Setup;
use crate::store::Cache;

/// What to build.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub source: &'a Source,
    pub languages: &'a Languages,
    /// Lets a lone function be given its driver.
    pub signature: Option<&'a Signature>,
    /// Where the cases are, which neither the compiler nor the program may read.
    pub secrets: &'a [PathBuf],
    /// With sanitizers and debug checks.
    pub debug: bool,
}

/// Why there is no program, through no fault of the judge's.
#[derive(Debug, Clone)]
pub enum Unbuilt {
    /// With the compiler's message.
    Rejected(String),
    /// With what is missing, and how to get it.
    NoToolchain(String),
}

pub type Built = Result<Arc<Program>, Unbuilt>;

pub struct Builder {
    cache: Cache,
    setup: Setup,
    toolchains: Toolchains,
    headers: Headers,
    files_read: Mutex<BTreeSet<PathBuf>>,
}

impl Builder {
    pub fn new(cache: &Cache, setup: &Setup) -> Self {
        Self {
            cache: cache.clone(),
            setup: setup.clone(),
            toolchains: Toolchains::new(cache),
            headers: Headers::new(cache),
            files_read: Mutex::default(),
        }
    }

    pub fn build(&self, order: Order, observer: Observer) -> Result<Built> {
        self.setup.cancel.check()?;
        let recipe = match Recipe::new(order, &self.toolchains, self.setup.features)? {
            Ok(recipe) => recipe,
            Err(unbuilt) => return Ok(Err(unbuilt)),
        };
        crate::store::locked(&self.files_read).extend(recipe.stage.originals.iter().cloned());
        let hidden = self.hidden(order.secrets);
        let folder = match self.cache.find(recipe.key) {
            Some(folder) => folder,
            None => {
                let (path, here) = (
                    &order.source.path,
                    std::env::current_dir().unwrap_or_default(),
                );
                let name = &path.strip_prefix(here).unwrap_or(path).to_string_lossy();
                observer(Event::Compiling { name });
                match self.compile(&recipe, &hidden)? {
                    Ok(folder) => folder,
                    Err(message) => return Ok(Err(Unbuilt::Rejected(message))),
                }
            }
        };
        Ok(Program::new(recipe, folder, hidden).map(Arc::new))
    }

    /// Every source and header that went into a build so far.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        crate::store::locked(&self.files_read).clone()
    }

    /// Starts what will make later builds quicker. To be called when the user has their results.
    pub fn plan_ahead(&self) {
        self.headers.start_wanted();
    }

    fn hidden(&self, secrets: &[PathBuf]) -> Vec<PathBuf> {
        // Loose cases are listed one by one, and could be thousands: their folders will do.
        let secrets: BTreeSet<_> = match secrets.len() {
            ..64 => secrets.iter().map(PathBuf::as_path).collect(),
            _ => secrets.iter().filter_map(|path| path.parent()).collect(),
        };
        let private = [self.cache.root().to_owned(), std::env::temp_dir()];
        let secrets = secrets.into_iter().map(PathBuf::from);
        secrets.chain(private).chain(std::env::home_dir()).collect()
    }
}
