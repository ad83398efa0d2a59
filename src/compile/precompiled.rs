//! A precompiled `bits/stdc++.h`, which cuts most of a C++ compile.
//!
//! Precompiling takes as long as four compiles. So it happens only once a second compile has needed
//! the header, after that run's results are out, in a background process at the lowest priority.
//! GCC itself decides whether a source can use the result, so it never changes what a program
//! means.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use super::recipe::Recipe;
use super::toolchain::run_unconfined;
use crate::store::{Cache, Digest, locked};

/// The first argument with which this binary precompiles a header.
pub const PRECOMPILE_ARGUMENT: &str = "--precompile";

pub struct Header {
    key: Digest,
    pub folder: PathBuf,
}

pub struct Headers {
    cache: Cache,
    /// The arguments of [`precompile`], for each header that is worth making.
    wanted: Mutex<HashMap<Digest, Vec<OsString>>>,
}

impl Headers {
    pub fn new(cache: &Cache) -> Self {
        Self {
            cache: cache.clone(),
            wanted: Mutex::default(),
        }
    }

    /// The precompiled header for this build, if there is one. It is too large to verify each time;
    /// a damaged one fails the compile, and is verified then.
    pub fn find(&self, recipe: &Recipe) -> Option<Header> {
        let (name, toolchain) = (recipe.language.precompile.as_ref()?, &recipe.toolchain);
        let mentions = |content: &Vec<u8>| memchr::memmem::find(content, name.as_bytes()).is_some();
        let is_gcc = toolchain.version.contains("Free Software Foundation");
        if recipe.debug || !is_gcc || !recipe.stage.files.values().any(mentions) {
            return None;
        }
        let identity = Digest::of(toolchain).to_string();
        let mut arguments = vec![identity.into(), name.into(), toolchain.tool.clone()?.into()];
        arguments.extend(recipe.flags.iter().map(OsString::from));
        let key = Digest::of(&arguments);
        let folder = self.cache.find_unchecked(key);
        if folder.is_none() {
            let asked_before = Digest::of(&("asked for", key));
            match self.cache.load::<()>(asked_before) {
                Some(()) => drop(locked(&self.wanted).insert(key, arguments)),
                None => self.cache.save(asked_before, &()),
            }
        }
        Some(Header {
            key,
            folder: folder?,
        })
    }

    /// Verifies the header against its checksum, and deletes it if it is damaged.
    pub fn is_intact(&self, header: &Header) -> bool {
        let is_intact = self.cache.find(header.key).is_some();
        if !is_intact {
            let _ = fs::remove_dir_all(&header.folder);
        }
        is_intact
    }

    pub fn precompile_wanted(&self) {
        for (_, arguments) in locked(&self.wanted).drain() {
            let Ok(program) = std::env::current_exe() else {
                return;
            };
            let mut command = Command::new(program);
            command
                .arg(PRECOMPILE_ARGUMENT)
                .args(arguments)
                .process_group(0);
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            if let Ok(mut child) = command.spawn() {
                std::thread::spawn(move || child.wait());
            }
        }
    }
}

/// The background process. Its arguments are the toolchain's digest, the header, and the compiler
/// with its flags. It compiles nothing of the user's, and on any failure just leaves no header.
pub fn precompile(arguments: &[OsString]) -> Option<()> {
    let [_, name, tool, flags @ ..] = arguments else {
        return None;
    };
    let (cache, key) = (Cache::locate().ok()?, Digest::of(&arguments));
    let lock = File::create(cache.folder("locks").ok()?.join("precompiling")).ok()?;
    lock.try_lock().ok()?;
    let _ = rustix::process::nice(19);

    let scratch = cache.scratch().ok()?;
    let header = scratch.path().join(name);
    let wrapper = scratch.path().join("wrapper.h");
    fs::create_dir_all(header.parent()?).ok()?;
    // If GCC cannot use the precompiled header, it reads this file, which includes the real header.
    fs::write(&header, format!("#include_next <{}>\n", name.display())).ok()?;
    fs::write(&wrapper, format!("#include <{}>\n", name.display())).ok()?;
    let mut command = Command::new(tool);
    command.args(flags).args(["-x", "c++-header"]).arg(wrapper);
    command.arg("-o").arg(header.with_added_extension("gch"));
    command.env_clear().env("PATH", std::env::var_os("PATH")?);
    let ran = run_unconfined(command, Duration::from_secs(600), None)?;
    ran.succeeded
        .then(|| cache.publish(key, scratch.path()).ok().map(drop))?
}
