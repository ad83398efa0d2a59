//! Running a problem's validators, checkers and interactor.

use std::io::{BufRead, Read};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::protocol::{self, FEEDBACK, Ruling};
use crate::compile::{Call, Program, Runner, Side, WorkDir, temporary_fault};
use crate::model::{CaseOptions, Data, Error, MIB, Protocol, Result, Verdict};
use crate::sandbox::{Breach, Ending, Interaction, Outcome, Quota};
use crate::store::text;

/// A case that is ready to be run.
#[derive(Debug, Clone, Copy)]
pub struct CaseData<'a> {
    pub name: &'a str,
    pub input: &'a Data,
    pub answer: &'a Data,
    pub options: &'a CaseOptions,
    /// Its files are not to be cleaned.
    pub verbatim: bool,
}

impl CaseData<'_> {
    /// Streams one of its files to `consume`. Any fault is put down to that file.
    pub fn read<T>(
        &self,
        data: &Data,
        consume: impl FnOnce(Box<dyn BufRead + '_>) -> std::io::Result<T>,
    ) -> Result<T> {
        text::open(data, self.verbatim)
            .and_then(consume)
            .map_err(|error| Self::fault(data, error))
    }

    pub fn bytes(&self, data: &Data) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(data, |mut content| content.read_to_end(&mut bytes))
            .map(|_| bytes)
    }

    pub fn fault(data: &Data, error: std::io::Error) -> Error {
        match data.path() {
            Some(path) => Error::io(path, &error),
            None => temporary_fault(error),
        }
    }

    /// Empties a working folder, and puts in it the files that come with this case.
    pub fn populate(&self, desk: &WorkDir) -> Result<()> {
        desk.folder.clear().map_err(temporary_fault)?;
        let mut files = self.options.files.iter();
        let verbatim = Self {
            verbatim: true,
            ..*self
        };
        files.try_for_each(|(name, data)| {
            verbatim.read(data, |content| desk.folder.put(name, content))
        })
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Tool {
    pub program: Arc<Program>,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
}

/// Far more than a sound tool needs.
pub fn tool_quota(time: Duration) -> Quota {
    Quota {
        cpu: time,
        wall: time * 2,
        idle: Duration::from_secs(5),
        memory: 2048 * MIB,
        stack: 1024 * MIB,
        output: 1024 * MIB,
        folder: 4096 * MIB,
    }
}

impl Tool {
    /// As a validator. Gives its complaint, if it has one.
    pub fn validate(
        &self,
        runner: &mut Runner,
        sample: CaseData,
        arguments: &[String],
        quota: Quota,
    ) -> Result<Option<String>> {
        sample.populate(&runner.tool)?;
        sample.read(sample.input, |input| runner.tool.input.fill(input))?;
        let arguments = [&self.arguments, arguments].concat();
        let outcome = runner.run(Side::Tool, self.call(&arguments, quota), false)?;
        let said = self.program.stderr(&outcome)
            + &text::lossless(&runner.tool.output.start(1000).map_err(temporary_fault)?);
        let said = text::start_of(said.trim().as_bytes(), 1000);
        Ok(match (outcome.breach, outcome.ending) {
            (Some(breach), _) => Some(format!("the validator {}", breach.describe(&quota))),
            (None, Ending::Exit(code)) if code == protocol::accept_exit_code(self.protocol) => None,
            (None, Ending::Exit(_)) if !said.is_empty() => Some(said),
            (None, ending) => Some(format!("the validator {ending}\n{said}").trim().to_owned()),
        })
    }

    /// As a checker of what the solution's desk holds as output.
    pub fn check(&self, runner: &mut Runner, sample: CaseData, quota: Quota) -> Result<Ruling> {
        let (desk, output) = (&runner.tool, &runner.solution.output);
        let files = self.lay_out(desk, sample)?;
        let handed = output.reader().and_then(|output| match self.protocol {
            Protocol::Testlib => desk
                .folder
                .put("output", output)
                .and_then(|()| desk.input.clear()),
            Protocol::Kattis => desk.input.fill(output),
        });
        handed.map_err(temporary_fault)?;
        let outcome = runner.run(Side::Tool, self.call(&files, quota), false)?;
        Ok(self.ruling("checker", &outcome, &quota, &runner.tool))
    }

    /// As an interactor. Gives no ruling where the solution's own failure is to decide.
    pub fn interact(
        &self,
        runner: &mut Runner,
        solution: Call,
        sample: CaseData,
        mut quota: Quota,
        alone: bool,
    ) -> Result<(Interaction, Option<Ruling>)> {
        // It must outwait the solution, to be there when that is given up as idle.
        quota.idle += solution.quota.wall;
        quota.wall += solution.quota.wall;
        let files = self.lay_out(&runner.tool, sample)?;
        let accept_exit_code = protocol::accept_exit_code(self.protocol);
        let talk = runner.interact(solution, self.call(&files, quota), accept_exit_code, alone)?;
        let ruling = self.ruling("interactor", &talk.interactor, &quota, &runner.tool);

        let hung = talk.interactor.breach == Some(Breach::Idle);
        let overran = matches!(talk.solution.breach, Some(Breach::Cpu | Breach::Memory));
        let solution_decides = match ruling.verdict {
            _ if talk.solution_failed_first => !hung,
            Verdict::JudgeError => false,
            Verdict::Accepted => !talk.solution.succeeded(),
            // What the solution did after it was rejected does not count; what it used up before does.
            _ => overran,
        };
        if self.protocol == Protocol::Testlib {
            // What the interactor writes down is the output that a checker judges.
            let output = &runner.solution.output;
            let written = runner
                .tool
                .folder
                .open("output")
                .map(std::io::BufReader::new);
            written
                .map_or_else(|| output.clear(), |file| output.fill(file))
                .map_err(temporary_fault)?;
        }
        Ok((talk, (!solution_decides).then_some(ruling)))
    }

    /// The input for another pass, if the tool asked for one.
    pub fn take_next_pass(desk: &WorkDir) -> Result<Option<Data>> {
        let name = format!("{FEEDBACK}nextpass.in");
        let Some(mut file) = desk.folder.open(&name) else {
            return Ok(None);
        };
        let mut input = Vec::new();
        (file.read_to_end(&mut input))
            .and_then(|_| std::fs::remove_file(desk.folder.path().join(name)))
            .map_err(temporary_fault)?;
        Ok(Some(Data::bytes(input)))
    }

    /// Gives the tool its own copies of the input and the answer, and returns its arguments.
    fn lay_out(&self, desk: &WorkDir, sample: CaseData) -> Result<Vec<String>> {
        for (name, data) in [("input", sample.input), ("answer", sample.answer)] {
            sample.read(data, |content| desk.folder.put(name, content))?;
        }
        let files = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => {
                std::fs::create_dir_all(desk.folder.path().join(FEEDBACK))
                    .map_err(temporary_fault)?;
                ["input", "answer", FEEDBACK]
            }
        };
        // Absolute, for a script that changes its folder.
        let files = files.map(|name| desk.folder.path().join(name).to_string_lossy().into_owned());
        Ok([
            &files[..],
            &self.arguments,
            &sample.options.checker_arguments,
        ]
        .concat())
    }

    fn call<'a>(&'a self, arguments: &'a [String], quota: Quota) -> Call<'a> {
        Call {
            program: &self.program,
            arguments,
            quota,
            starts_anew: false,
        }
    }

    fn ruling(&self, role: &str, outcome: &Outcome, quota: &Quota, desk: &WorkDir) -> Ruling {
        let stderr = self.program.stderr(outcome);
        let ruling = match (outcome.breach, outcome.ending) {
            (Some(breach), _) => Err(breach.describe(quota)),
            (None, Ending::Signal(_)) => Err(outcome.ending.to_string()),
            // Runtimes exit with 1 or 2 after an uncaught exception, which testlib takes for WA.
            (None, Ending::Exit(1 | 2)) if self.program.left_exception_uncaught(outcome) => {
                Err("crashed".to_owned())
            }
            (None, Ending::Exit(code)) => {
                protocol::read_ruling(self.protocol, code, &stderr, &desk.folder)
            }
        };
        ruling.unwrap_or_else(|fault| {
            let last_words = text::end_of(stderr.trim().as_bytes(), 600);
            Ruling::new(
                Verdict::JudgeError,
                format!("the {role} {fault}\n{last_words}"),
            )
        })
    }
}
