//! The object file that lets a static program leave spares (see `sandbox/launcher/spare.rs`).

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::Builder;
use super::program::with_full_path;
use super::recipe::Recipe;
use super::toolchain::run_unconfined;
use crate::sandbox::SPARE_SOURCE;
use crate::store::Digest;

/// A linker that cannot use it says this name.
pub const OBJECT: &str = "judge-spare.o";
/// An empty file, in the build of a program that holds the object.
pub const MARK: &str = "leaves-spares";

impl Builder {
    /// On any failure there is none, and the program is just started for every run.
    pub(super) fn spare_object(&self, recipe: &Recipe) -> Option<PathBuf> {
        let language = &recipe.language;
        let is_wanted = self.setup.features.allows_spares()
            && !language.spare_flags.is_empty()
            && language.compile.iter().any(|word| word == "{spare}")
            && language.run[0] == "{program}";
        if !is_wanted {
            return None;
        }
        let key = Digest::of(&("spare", SPARE_SOURCE));
        let folder = self.cache.find(key).or_else(|| {
            let scratch = self.cache.scratch().ok()?;
            fs::write(scratch.path().join("spare.c"), SPARE_SOURCE).ok()?;
            let mut command =
                Command::new(&with_full_path(vec!["cc".into()], &recipe.toolchain)[0]);
            command
                .args(["-O2", "-fPIE", "-fno-builtin", "-fno-stack-protector"])
                .args(["-c", "spare.c", "-o", OBJECT])
                .current_dir(scratch.path())
                .env_clear()
                .env("PATH", recipe.toolchain.search_path())
                .env("TMPDIR", scratch.path());
            let patience = Duration::from_secs(60);
            let (succeeded, ..) = run_unconfined(command, patience, Some(&self.setup.cancel))?;
            succeeded.then(|| self.cache.publish(key, scratch.path()).ok())?
        })?;
        Some(folder.join(OBJECT))
    }
}
