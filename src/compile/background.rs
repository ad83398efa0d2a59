//! Files that make later builds and runs faster, and that take longer to make than one build saves.
//!
//! Such a file is made only once a second build has lacked it, after that run's results are out, by
//! a background process at the lowest priority. Any failure just leaves no file.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::Toolchain;
use super::class_archive::ClassArchive;
use super::compiler::quota;
use super::precompiled::HeaderBuild;
use super::program::environment;
use super::recipe::Recipe;
use super::template::Values;
use crate::model::Language;
use crate::sandbox::{
    Access, Cancel, Features, Job, Launch, Outcome, Role, Rules, Sandbox, Setup, Spool,
};
use crate::store::{Cache, Digest, locked};

/// The sole argument with which this binary becomes the background process.
pub const PRECOMPILE_ARGUMENT: &str = "--precompile";

#[derive(Serialize, Deserialize)]
pub enum Product {
    Header(HeaderBuild),
    ClassArchive,
}

#[derive(Serialize, Deserialize)]
struct Task {
    /// The cache entry to publish.
    key: Digest,
    product: Product,
    toolchain: Toolchain,
    hidden: Vec<PathBuf>,
}

pub struct Background {
    cache: Cache,
    features: Features,
    wanted: Mutex<Vec<Task>>,
}

/// What earlier builds have learned about an entry that is missing.
#[derive(Serialize, Deserialize)]
enum Demand {
    Lacked,
    Needless,
}

fn demand_key(entry: Digest) -> Digest {
    Digest::of(&("demand", entry))
}

impl Background {
    pub fn new(cache: &Cache, features: Features) -> Self {
        Self {
            cache: cache.clone(),
            features,
            wanted: Mutex::default(),
        }
    }

    /// Notes that a build lacked the cache entry `key`.
    pub fn request(&self, key: Digest, product: Product, recipe: &Recipe, hidden: &[PathBuf]) {
        let task = Task {
            key,
            product,
            toolchain: (*recipe.toolchain).clone(),
            hidden: hidden.to_vec(),
        };
        match self.cache.load(demand_key(task.key)) {
            None => self.cache.save(demand_key(task.key), &Demand::Lacked),
            Some(Demand::Lacked) => locked(&self.wanted).push(task),
            Some(Demand::Needless) => {}
        }
    }

    /// Does the wanted work in this process.
    pub fn perform_now(&self, setup: &Setup) {
        let tasks = std::mem::take(&mut *locked(&self.wanted));
        for task in tasks
            .iter()
            .filter(|it| self.cache.find_unchecked(it.key).is_none())
        {
            task.perform(&self.cache, setup);
        }
    }

    /// Starts the background process, if there is work for it.
    pub fn start(&self) -> Option<()> {
        let tasks = Some(std::mem::take(&mut *locked(&self.wanted))).filter(|it| !it.is_empty())?;
        let input = tempfile::tempfile().ok()?;
        let mut input = postcard::to_io(&(self.features, tasks), input).ok()?;
        input.rewind().ok()?;
        let mut child = Command::new(std::env::current_exe().ok()?)
            .arg(PRECOMPILE_ARGUMENT)
            .env("JUDGE_CACHE_DIR", self.cache.root().parent()?)
            // It outlives the judge, and must not keep the user's folder busy.
            .current_dir("/")
            .process_group(0)
            .stdin(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let _ = std::thread::Builder::new().spawn(move || child.wait());
        Some(())
    }
}

/// The background process, which reads its tasks from standard input.
pub fn precompile() -> Option<()> {
    let mut input = Vec::new();
    io::copy(&mut io::stdin(), &mut input).ok()?;
    let (features, tasks): (Features, Vec<Task>) = postcard::from_bytes(&input).ok()?;
    let cache = Cache::locate().ok()?;
    let lock = File::create(cache.folder("locks").ok()?.join("precompiling")).ok()?;
    lock.try_lock().ok()?;
    let _ = rustix::process::nice(19);
    // A job slot of its own, so that no judge waits for this process.
    let slots = cache.scratch().ok()?;
    let setup = Setup {
        features,
        slot_folder: slots.path().to_owned(),
        slots: 1,
        jobs: 1,
        cancel: Cancel::default(),
    };
    for task in &tasks {
        if cache.find(task.key).is_none() {
            task.perform(&cache, &setup);
        }
    }
    Some(())
}

impl Task {
    fn perform(&self, cache: &Cache, setup: &Setup) -> Option<()> {
        let scratch = cache.scratch().ok()?;
        let folder = TaskFolder {
            path: scratch.path(),
            task: self,
            setup,
        };
        match &self.product {
            Product::Header(header) if header.is_needless(&folder, cache) => {
                cache.save(demand_key(self.key), &Demand::Needless);
                return Some(());
            }
            Product::Header(header) => header.make(&folder)?,
            Product::ClassArchive => ClassArchive::make(&self.toolchain, &folder)?,
        }
        cache.publish(self.key, folder.path).ok().map(drop)
    }
}

/// The folder that becomes a task's cache entry.
pub struct TaskFolder<'a> {
    path: &'a Path,
    task: &'a Task,
    setup: &'a Setup,
}

impl TaskFolder<'_> {
    pub fn write(&self, name: &str, content: &str) -> Option<()> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent()?).ok()?;
        fs::write(path, content).ok()
    }

    /// Runs a command here, confined like any compiler. Returns `None` unless it succeeds.
    pub fn run(&self, command: Vec<OsString>, readable: Option<PathBuf>) -> Option<Outcome> {
        let (toolchain, language) = (&self.task.toolchain, Language::default());
        let access = Access {
            readable: toolchain.roots.clone(),
            hidden: self.task.hidden.clone(),
            always_readable: Vec::from_iter(readable),
            writable: vec![self.path.to_owned()],
        };
        let launch = Launch {
            job: Job {
                command,
                environment: environment(
                    &language,
                    toolchain,
                    &Values::default(),
                    self.path,
                    false,
                ),
                folder: self.path.into(),
                quota: quota(&language),
            },
            rules: &Rules::new(self.setup.features, &access).ok()?,
            warm: None,
        };
        let mut sandbox = Sandbox::start(self.setup, Role::Compiler, self.path.to_owned()).ok()?;
        let outcome = sandbox.run(launch, &Spool::new().ok()?, None, false);
        outcome.ok().filter(Outcome::succeeded)
    }
}
