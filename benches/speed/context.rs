//! The temporary folder in which everything happens, the judges to measure, and this machine's tools.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::Result;
use crate::peers::Peer;
use crate::timing::Subject;

/// Under `--short`, a tool that has taken this long on a workload is not run again.
const SHORT_BUDGET: Duration = Duration::from_secs(6);

/// A build of the judge.
pub struct Judge {
    pub name: &'static str,
    pub binary: PathBuf,
}

pub struct Context {
    folder: TempDir,
    pub judge: Judge,
    /// Another build to compare with, named by `JUDGE_BENCH_BASELINE`.
    pub baseline: Option<Judge>,
    pub is_quick: bool,
    pub budget: Duration,
    /// The real interpreter, so that no tool pays for a shim.
    pub python: String,
}

impl Context {
    pub fn new(is_quick: bool, is_short: bool) -> Result<Self> {
        let baseline = match std::env::var_os("JUDGE_BENCH_BASELINE") {
            Some(path) => Some(Judge {
                name: "baseline",
                binary: fs::canonicalize(path)
                    .map_err(|error| format!("JUDGE_BENCH_BASELINE: {error}"))?,
            }),
            None => None,
        };
        let python = first_line("python3", &["-c", "import sys; print(sys.executable)"]);
        Ok(Self {
            folder: tempfile::Builder::new().prefix("judge-bench").tempdir()?,
            judge: Judge {
                name: "judge",
                binary: env!("CARGO_BIN_EXE_judge").into(),
            },
            baseline,
            is_quick,
            budget: if is_short {
                SHORT_BUDGET
            } else {
                Duration::MAX
            },
            python: python.ok_or("the benchmark needs python3")?,
        })
    }

    pub fn judges(&self) -> impl Iterator<Item = &Judge> {
        [&self.judge].into_iter().chain(&self.baseline)
    }

    /// The judge at some work, with the baseline at the same.
    pub fn judge_subject<'a>(
        &'a self,
        repeats: usize,
        run: impl Fn(&Judge) -> Result<f64> + Copy + 'a,
    ) -> Subject<'a> {
        let subject =
            |judge: &'a Judge| Subject::new(judge.name, self.repeats(repeats), move || run(judge));
        let mut current = subject(&self.judge);
        current.baseline = self.baseline.as_ref().map(subject).map(Box::new);
        current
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
        let tools = [env!("CARGO_BIN_EXE_judge"), "g++", "javac", &self.python];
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
pub fn command(program: impl AsRef<OsStr>, folder: &Path) -> Command {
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
