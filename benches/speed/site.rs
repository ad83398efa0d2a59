//! The temporary folder in which everything happens, and the tools of this machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::Result;
use crate::peers::Peer;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

pub struct Site {
    folder: TempDir,
    pub is_quick: bool,
    /// The real interpreter, so that no tool pays for a shim.
    pub python: String,
}

impl Site {
    pub fn new(is_quick: bool) -> Result<Self> {
        let python = first_line("python3", &["-c", "import sys; print(sys.executable)"]);
        Ok(Self {
            folder: tempfile::Builder::new().prefix("judge-bench").tempdir()?,
            is_quick,
            python: python.ok_or("the benchmark needs python3")?,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name);
        empty(&path)?;
        Ok(path)
    }

    pub fn size(&self, real: usize, quick: usize) -> usize {
        if self.is_quick { quick } else { real }
    }

    pub fn repeats(&self, real: usize) -> usize {
        self.size(real, 1)
    }

    pub fn versions(&self) -> String {
        let tools = [JUDGE, "g++", "javac", &self.python];
        let tools = tools
            .into_iter()
            .filter_map(|tool| first_line(tool, &["--version"]));
        let versions: Vec<_> = tools.chain(Peer::ALL.map(Peer::version)).collect();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let system = first_line("uname", &["-srm"]).unwrap_or_default();
        format!("{system}, {cores} cores; {}.", versions.join("; "))
    }
}

/// Cargo's library path is left out: it would slow the start of every dynamically linked program.
pub fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_remove("LD_LIBRARY_PATH");
    command.env_remove("MAKEFLAGS").env("NO_COLOR", "1");
    command
}

pub fn first_line(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.lines().next().map(str::to_owned)
}

pub fn which(name: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let mut paths = std::env::split_paths(&folders).map(|folder| folder.join(name));
    paths.find(|path| path.is_file())
}

pub fn empty(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().ok_or("a file needs a folder")?)?;
    Ok(fs::write(path, content)?)
}
