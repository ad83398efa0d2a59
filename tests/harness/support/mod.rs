//! A folder of files, and the real `judge` run in it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// [`JUDGE`], or the copy that `.ci/run` makes for a user who cannot reach `target/`.
pub fn judge_binary() -> PathBuf {
    std::env::var_os("JUDGE_TEST_BINARY").map_or_else(|| JUDGE.into(), PathBuf::from)
}

/// The cheapest solution to build and run: it prints its input.
pub const ECHO: &str = "#!/bin/sh\nexec cat\n";

pub struct Workspace {
    folder: TempDir,
    own_cache: Option<TempDir>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self::new()
    }
}

impl Workspace {
    /// An empty folder. Its name has a space, a quote and an accent, as users' folders do.
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("Zoë's work ").tempdir();
        Self {
            folder: folder.unwrap(),
            own_cache: None,
        }
    }

    /// Starts from an empty cache. Other workspaces share one, to compile each program once.
    pub fn with_own_cache() -> Self {
        Self {
            own_cache: Some(TempDir::new().unwrap()),
            ..Self::new()
        }
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn cache(&self) -> PathBuf {
        match &self.own_cache {
            Some(cache) => cache.path().to_owned(),
            None => shared_cache(),
        }
    }

    /// Writes a file, with its folders. One that starts with `#!` is made executable.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, &content).unwrap();
        if content.as_ref().starts_with(b"#!") {
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        self
    }

    /// Writes `cases/NAME.in` and `cases/NAME.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.file(&format!("cases/{name}.in"), input)
            .file(&format!("cases/{name}.out"), answer)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `judge` as a plain process, for tests that signal it or read it while it runs.
    pub fn process(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(judge_binary());
        command
            .args(arguments)
            .current_dir(self.root())
            .env("JUDGE_CACHE_DIR", self.cache())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, arguments: &[&str]) -> Command {
        let mut command = Command::from_std(self.process(arguments));
        // Only so that a hang ends the test.
        command.timeout(Duration::from_secs(600));
        command
    }

    /// The JSON report of `judge ARGUMENTS`, whatever its exit code.
    pub fn report(&self, arguments: &[&str]) -> Value {
        let output = self
            .judge(arguments)
            .args(["--format", "json"])
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report:\n{stderr}"))
    }

    /// The first solution of that report.
    pub fn solution(&self, arguments: &[&str]) -> Value {
        self.report(arguments)["problems"][0]["solutions"][0].take()
    }
}

fn shared_cache() -> PathBuf {
    // `.ci/run` sets this to run the tests as a user who cannot write to `target/`.
    std::env::var_os("JUDGE_TEST_CACHE").map_or_else(
        || Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        PathBuf::from,
    )
}
