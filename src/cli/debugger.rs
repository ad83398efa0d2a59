//! `judge exec --under`: the command that a solution's debug build is started under.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::model::{AtPath, Error, Problem, Result};

/// As deep a recursion as a run allows, without an endless one filling the memory.
const STACK: u64 = 1 << 30;

#[derive(Debug, Clone)]
pub struct Debugger {
    program: String,
    arguments: Vec<String>,
}

impl Debugger {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut words = shlex::split(text).unwrap_or_default().into_iter();
        let program = words
            .next()
            .ok_or("give a command, such as gdb or 'valgrind -q'")?;
        Ok(Self {
            program,
            arguments: words.collect(),
        })
    }

    /// Valgrind cannot run a program that has the address sanitizer.
    pub fn adapt(&self, problem: &mut Problem) {
        if self.is("valgrind") {
            let languages = problem.languages.with(|it| {
                it.debug_flags
                    .retain(|flag| !flag.starts_with("-fsanitize"))
            });
            problem.languages = Arc::new(languages);
        }
    }

    /// The command that runs `solution` on `input`, or else on what is typed. A debugger keeps the
    /// terminal for itself, and is told where the input is.
    pub fn around(&self, solution: &Command, input: Option<&PathBuf>) -> Result<Command> {
        let mut command = Command::new(&self.program);
        for (name, value) in solution
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_str()?, value?.to_str()?)))
        {
            // A sanitizer would otherwise exit, and leave the debugger nothing to show.
            let abort = if name.ends_with("SAN_OPTIONS") {
                ":abort_on_error=1:handle_abort=0"
            } else {
                ""
            };
            command.env(name, format!("{value}{abort}"));
        }
        command.current_dir(solution.get_current_dir().unwrap_or(Path::new(".")));
        let (program, arguments) = (solution.get_program(), solution.get_args());
        let quote = |word: &std::ffi::OsStr| {
            shlex::try_quote(&word.to_string_lossy())
                .unwrap_or_default()
                .into_owned()
        };
        if self.is("gdb") {
            let redirection = input.map(|path| format!("< {}", quote(path.as_os_str())));
            let words: Vec<_> = arguments.map(quote).chain(redirection).collect();
            // A sanitizer's frames fill the first page of a backtrace.
            command.args(["-q", "-ex", "set pagination off"]);
            command.args(["-ex", &format!("set args {}", words.join(" "))]);
            command
                .args(self.arguments.iter().filter(|it| *it != "--args"))
                .arg(program);
        } else if self.is("lldb") {
            let redirection = input
                .map(|path| format!("settings set target.input-path {}", quote(path.as_os_str())));
            command
                .args(redirection.iter().flat_map(|it| ["-o", it]))
                .args(&self.arguments);
            command.arg("--").arg(program).args(arguments);
        } else {
            command.args(&self.arguments).arg(program).args(arguments);
            if let Some(path) = input {
                command.stdin(File::open(path).at_path(path)?);
            }
        }
        Ok(command)
    }

    /// Replaces this process by `command`, and returns only if it cannot.
    pub fn hand_over(mut command: Command) -> Error {
        let maximum = getrlimit(Resource::Stack).maximum;
        let _ = setrlimit(
            Resource::Stack,
            Rlimit {
                current: Some(maximum.map_or(STACK, |it| it.min(STACK))),
                maximum,
            },
        );
        let error = command.exec();
        Error::at(
            command.get_program(),
            format!("it cannot be started: {error}"),
            "install it, or check the name after --under",
        )
    }

    /// `rust-gdb` and `gdb-multiarch` are gdb too.
    fn is(&self, name: &str) -> bool {
        let own = self.program.rsplit('/').next().unwrap_or_default();
        own.split('-').any(|part| part == name)
    }
}
