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

/// The object's file name. If a linker's error mentions it, the program is linked again without it.
pub const OBJECT: &str = "judge-spare.o";
/// An empty file that marks a build as linked with the object.
pub const MARKER: &str = "leaves-spares";

impl Builder {
    /// The object's path, compiled if need be. On any failure returns `None`, and every run of the
    /// program is then a cold start.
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
            let timeout = Duration::from_secs(60);
            let ran = run_unconfined(command, timeout, Some(&self.setup.cancel))?;
            ran.succeeded
                .then(|| self.cache.publish(key, scratch.path()).ok())?
        })?;
        Some(folder.join(OBJECT))
    }
}
