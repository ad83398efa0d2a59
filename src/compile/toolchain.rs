//! Finding compilers and interpreters. Asking a tool for its location and version is slow, so the
//! answers are cached.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::io::{Read, Seek};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::template::Values;
use crate::model::{Language, Languages, pattern};
use crate::sandbox::Cancel;
use crate::store::{Cache, Digest, Stamp, locked, walk};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Toolchain {
    /// The real program, behind any version manager's shim. `None` for a language that needs no
    /// tool.
    pub tool: Option<PathBuf>,
    /// The full output of the tool's version command.
    pub version: String,
    /// Where the tool and its helpers are installed.
    pub roots: Vec<PathBuf>,
    /// The folders of those programs, for `PATH`.
    pub bins: Vec<PathBuf>,
    stamp: Option<Stamp>,
}

/// On failure: what is missing, and how to get it.
type Found = Result<Arc<Toolchain>, String>;

pub struct Toolchains {
    cache: Cache,
    found: Mutex<HashMap<Digest, Arc<OnceLock<Found>>>>,
}

impl Toolchains {
    pub fn new(cache: &Cache) -> Self {
        Self {
            cache: cache.clone(),
            found: Mutex::default(),
        }
    }

    pub fn find(&self, language: &Language) -> Found {
        let slot = locked(&self.found)
            .entry(Digest::of(language))
            .or_default()
            .clone();
        slot.get_or_init(|| self.search(language).map(Arc::new))
            .clone()
    }

    /// The language's toolchain, or else that of its `otherwise` row, with the row that fits it.
    pub fn find_row(
        &self,
        language: &Language,
        languages: &Languages,
    ) -> Result<(Language, Arc<Toolchain>), String> {
        let other = || {
            let row = Language {
                name: language.name.clone(),
                ..languages.named(language.otherwise.as_ref()?)?.clone()
            };
            self.find(&row).ok().map(|toolchain| (row, toolchain))
        };
        match self.find(language) {
            Ok(toolchain) => Ok((language.clone(), toolchain)),
            Err(advice) => other().ok_or(advice),
        }
    }

    fn search(&self, language: &Language) -> Result<Toolchain, String> {
        if language.tools.is_empty() {
            return Ok(Toolchain::default());
        }
        let advice = match language.install.as_str() {
            "" => "install it, or put it on the PATH",
            advice => advice,
        };
        let missing = |name: &str| format!("{name} was not found; {advice}");
        let mut candidates = language.tools.iter().filter_map(|name| which(name));
        let toolchain = candidates.find_map(|tool| self.cached_or_probe(language, &tool));
        let unusable = || match language.tools.iter().find_map(|name| which(name)) {
            Some(tool) => format!(
                "{} did not start, or failed to tell its version; run it to see why, or {}",
                tool.display(),
                advice
            ),
            None => missing(&language.tools[0]),
        };
        let mut toolchain = toolchain.ok_or_else(unusable)?;
        for name in &language.helpers {
            let beside = toolchain
                .bins
                .iter()
                .map(PathBuf::as_path)
                .chain(SYSTEM_PATH.map(Path::new));
            if !beside
                .into_iter()
                .any(|folder| is_program(&folder.join(name)))
            {
                toolchain.add_program(&which(name).ok_or_else(|| missing(name))?);
            }
        }
        toolchain
            .roots
            .extend(language.readable.iter().map(|path| expand(path)));
        Ok(toolchain)
    }

    fn cached_or_probe(&self, language: &Language, tool: &Path) -> Option<Toolchain> {
        let selection: Vec<_> = language
            .selectors
            .iter()
            .map(|selector| selector_value(selector))
            .collect();
        let place = (tool.as_os_str(), Stamp::of(tool), env::var_os("PATH"));
        let key = Digest::of(&("toolchain", language, place, selection));
        let is_current =
            |known: &Toolchain| known.tool.as_deref().and_then(Stamp::of) == known.stamp;
        self.cache.load(key).filter(is_current).or_else(|| {
            let toolchain = probe(language, tool)?;
            self.cache.save(key, &toolchain);
            Some(toolchain)
        })
    }
}

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

impl Toolchain {
    /// A program that is taken as it is, such as the interpreter in a `#!` line.
    pub fn of_program(tool: &Path) -> Self {
        let mut toolchain = Self {
            tool: Some(tool.to_owned()),
            stamp: Stamp::of(tool),
            ..Self::default()
        };
        toolchain.add_program(tool);
        toolchain
    }

    /// The tool's file name, such as `g++`. Empty for a language that needs no tool.
    pub fn name(&self) -> String {
        self.tool.as_deref().map(walk::name_of).unwrap_or_default()
    }

    pub fn search_path(&self) -> OsString {
        let folders = self
            .bins
            .iter()
            .map(PathBuf::as_path)
            .chain(SYSTEM_PATH.map(Path::new));
        folders
            .map(Path::as_os_str)
            .collect::<Vec<_>>()
            .join(":".as_ref())
    }

    /// The variables without which the tool cannot start.
    pub fn variables(&self) -> impl Iterator<Item = (&'static str, OsString)> {
        self.tool.as_deref().and_then(conda_variable).into_iter()
    }

    /// Makes a program's installation readable. For `PREFIX/bin/tool` that is all of `PREFIX`, or
    /// only its standard subfolders if `PREFIX` also holds the user's own files.
    fn add_program(&mut self, program: &Path) {
        self.bins.extend(program.parent().map(Path::to_owned));
        let shared = ["/", "~", "~/.local", "~/.cargo"].map(expand);
        // A script, such as one that pip installs, needs the installation of its interpreter too.
        let line = super::shebang(program).unwrap_or_default();
        let interpreter = line.split_whitespace().next().map(Path::new);
        let interpreter =
            interpreter.filter(|path| !SYSTEM_PATH.iter().any(|it| path.starts_with(it)));
        let programs = [program].into_iter().chain(interpreter);
        for path in
            programs.flat_map(|path| [path.to_owned()].into_iter().chain(path.canonicalize()))
        {
            match path
                .parent()
                .filter(|folder| folder.ends_with("bin"))
                .and_then(Path::parent)
            {
                Some(prefix) if shared.iter().any(|folder| folder == prefix) => {
                    let parts = ["bin", "include", "lib", "lib64", "libexec"];
                    self.roots.extend(parts.map(|part| prefix.join(part)));
                }
                Some(prefix) => self.roots.push(prefix.to_owned()),
                None => self.roots.push(path),
            }
        }
    }
}

/// Some of conda's programs are scripts that find their files through this variable.
fn conda_variable(tool: &Path) -> Option<(&'static str, OsString)> {
    let prefix = tool.parent()?.parent()?;
    let is_conda = prefix.join("conda-meta").is_dir();
    is_conda.then(|| ("CONDA_PREFIX", prefix.into()))
}

/// Asks a tool for its real location and version. Returns `None` if it does not work, as with a
/// shim that has no version installed.
fn probe(language: &Language, found: &Path) -> Option<Toolchain> {
    let ask = |command: Vec<OsString>| {
        let mut process = Command::new(&command[0]);
        process.args(&command[1..]).envs(conda_variable(found));
        let ran = run_unconfined(process, Duration::from_secs(120), None)?;
        ran.succeeded.then(|| ran.stdout + &ran.stderr)
    };
    let mut places = Vec::new();
    if !language.locate.is_empty() {
        let answer = ask(Values::default()
            .set("tool", found)
            .command(&language.locate))?;
        let paths = pattern(language.locate_pattern.as_deref().unwrap_or("(?m)^(/.*)$"));
        let paths = paths
            .captures_iter(&answer)
            .filter_map(|groups| groups.get(1));
        places.extend(paths.map(|path| PathBuf::from(path.as_str())));
    }
    let name = found.file_name()?;
    let mut candidates = places
        .iter()
        .flat_map(|place| [place.clone(), place.join("bin").join(name)]);
    let tool = candidates
        .find(|path| is_program(path))
        .unwrap_or_else(|| found.to_owned());

    let mut toolchain = Toolchain::of_program(&tool);
    toolchain.roots.extend(places);
    if !language.version.is_empty() {
        let arguments = language.version.iter().map(OsString::from);
        toolchain.version = ask([tool.into()].into_iter().chain(arguments).collect())?;
    }
    Some(toolchain)
}

pub(super) struct ToolOutput {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Runs a trusted tool outside the sandbox. Returns `None` if it did not start, timed out or was
/// cancelled.
pub(super) fn run_unconfined(
    mut command: Command,
    timeout: Duration,
    cancel: Option<&Cancel>,
) -> Option<ToolOutput> {
    let (stdout, stderr) = (tempfile::tempfile().ok()?, tempfile::tempfile().ok()?);
    command
        .stdin(Stdio::null())
        .stdout(stdout.try_clone().ok()?)
        .stderr(stderr.try_clone().ok()?);
    let (mut child, started) = (command.spawn().ok()?, Instant::now());
    let status = loop {
        if let Some(status) = child.try_wait().ok()? {
            break status;
        }
        if started.elapsed() > timeout || cancel.is_some_and(Cancel::is_cancelled) {
            let _ = child.kill().and_then(|()| child.wait());
            return None;
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    let text = |mut file: std::fs::File| {
        let mut bytes = Vec::new();
        let _ = file
            .rewind()
            .and_then(|()| file.take(1 << 20).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    };
    Some(ToolOutput {
        succeeded: status.success(),
        stdout: text(stdout),
        stderr: text(stderr),
    })
}

/// The value of a `$VARIABLE`, or else the content of the nearest file of that name, in the current
/// folder or above.
fn selector_value(selector: &str) -> Option<Vec<u8>> {
    if let Some(name) = selector
        .strip_prefix('$')
        .filter(|name| !name.contains('/'))
    {
        return env::var_os(name).map(OsString::into_encoded_bytes);
    }
    let (file, here) = (expand(selector), env::current_dir().ok()?);
    here.ancestors()
        .find_map(|folder| std::fs::read(folder.join(&file)).ok())
}

/// Expands a leading `~` or `$NAME`.
fn expand(path: &str) -> PathBuf {
    let (first, rest) = path.split_once('/').unwrap_or((path, ""));
    let base = match first.strip_prefix('$') {
        Some(name) => env::var_os(name).map(PathBuf::from),
        None => env::home_dir().filter(|_| first == "~"),
    };
    base.map_or_else(|| path.into(), |base| base.join(rest))
}

pub(super) fn which(name: &str) -> Option<PathBuf> {
    let path = if name.contains('/') {
        Some(expand(name)).filter(|path| is_program(path))
    } else {
        let folders = env::var_os("PATH")?;
        env::split_paths(&folders)
            .map(|folder| folder.join(name))
            .find(|path| is_program(path))
    };
    std::path::absolute(path?).ok()
}

fn is_program(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}
