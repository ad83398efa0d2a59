//! Running a problem's validators, checkers and interactor.

use std::io::{BufReader, Read};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::CaseData;
use super::protocol::{self, FEEDBACK, Ruling};
use crate::compile::{Call, Program, Runner, Side, WorkDir, temporary_fault};
use crate::model::{Data, MIB, Protocol, Result, Verdict};
use crate::sandbox::{Breach, Ending, Interaction, Outcome, Quota};
use crate::store::text;

/// A validator, a checker or an interactor, built.
#[derive(Debug, Clone, Serialize)]
pub struct Tool {
    pub program: Arc<Program>,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
}

/// Limits far above what a working tool needs.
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
    /// As a validator. Gives its first complaint, if it has one.
    pub fn validate(
        &self,
        runner: &mut Runner,
        case: CaseData,
        arguments: &[String],
        quota: Quota,
    ) -> Result<Option<String>> {
        let mut complaint_for = |group: Option<&str>| {
            let flag = group.into_iter().flat_map(|group| ["--group", group]);
            let arguments = arguments.iter().cloned().chain(flag.map(str::to_owned));
            self.complaint(runner, case, &Vec::from_iter(arguments), quota)
        };
        if case.options.validator_groups.is_empty() {
            return complaint_for(None);
        }
        for group in &case.options.validator_groups {
            let Some(complaint) = complaint_for(Some(group))? else {
                continue;
            };
            // The same complaint about the empty group is about the flag, and not about the input.
            let words = |text: &str| {
                text.replace(group, "")
                    .split_whitespace()
                    .collect::<String>()
            };
            return match complaint_for(Some(""))? {
                Some(same) if words(&same) == words(&complaint) => complaint_for(None),
                _ => Ok(Some(format!("{complaint} (with --group {group})"))),
            };
        }
        Ok(None)
    }

    fn complaint(
        &self,
        runner: &mut Runner,
        case: CaseData,
        arguments: &[String],
        quota: Quota,
    ) -> Result<Option<String>> {
        case.populate(&runner.tool, &self.program.data_files)?;
        case.read(case.input, |input| runner.tool.input.fill(input))?;
        let arguments = [&self.arguments, arguments].concat();
        let outcome = runner.run(Side::Tool, self.call(&arguments, quota), false)?;
        let message = self.program.stderr(&outcome)
            + &text::lossless(&runner.tool.output.start(1000).map_err(temporary_fault)?);
        let message = text::start_of(message.trim().as_bytes(), 1000);
        Ok(match (outcome.breach, outcome.ending) {
            (Some(breach), _) => Some(format!("the validator {}", breach.describe(&quota))),
            (None, Ending::Exit(code)) if code == protocol::accept_exit_code(self.protocol) => None,
            (None, Ending::Exit(_)) if !message.is_empty() => Some(message),
            (None, ending) => Some(
                format!("the validator {ending}\n{message}")
                    .trim()
                    .to_owned(),
            ),
        })
    }

    /// As a checker of the solution's last output.
    pub fn check(&self, runner: &mut Runner, case: CaseData, quota: Quota) -> Result<Ruling> {
        let (work_dir, output) = (&runner.tool, &runner.solution.output);
        let mut files = self.provide_files(work_dir, case)?;
        files.extend_from_slice(&case.options.checker_arguments);
        let handed = output.reader().and_then(|output| match self.protocol {
            Protocol::Testlib => work_dir
                .folder
                .put("output", output)
                .and_then(|()| work_dir.input.clear()),
            Protocol::Kattis => work_dir.input.fill(output),
        });
        handed.map_err(temporary_fault)?;
        let outcome = runner.run(Side::Tool, self.call(&files, quota), false)?;
        Ok(self.ruling("checker", &outcome, &quota, &runner.tool, case))
    }

    /// As an interactor. Gives no ruling where the solution's own failure is to decide.
    pub fn interact(
        &self,
        runner: &mut Runner,
        solution: Call,
        case: CaseData,
        mut quota: Quota,
        alone: bool,
    ) -> Result<(Interaction, Option<Ruling>)> {
        // The interactor must still be running when the solution is given up as idle.
        quota.idle += solution.quota.wall;
        quota.wall += solution.quota.wall;
        let mut files = self.provide_files(&runner.tool, case)?;
        // testlib's interactors take a further argument for the name of a report.
        if self.protocol == Protocol::Kattis {
            files.extend_from_slice(&case.options.checker_arguments);
        }
        let accept_exit_code = protocol::accept_exit_code(self.protocol);
        let interaction =
            runner.interact(solution, self.call(&files, quota), accept_exit_code, alone)?;
        let ruling = self.ruling(
            "interactor",
            &interaction.interactor,
            &quota,
            &runner.tool,
            case,
        );

        let hung = interaction.interactor.breach == Some(Breach::Idle);
        let overran = matches!(
            interaction.solution.breach,
            Some(Breach::Cpu | Breach::Memory)
        );
        let solution_decides = match ruling.verdict {
            _ if interaction.solution_failed_first => !hung,
            Verdict::JudgeError => false,
            Verdict::Accepted => !interaction.solution.succeeded(),
            // What the solution did after it was rejected does not count; what it used up before does.
            _ => overran,
        };
        // What a testlib interactor writes down is the output that a checker judges.
        let written = match self.protocol {
            Protocol::Testlib => runner.tool.folder.open("output"),
            Protocol::Kattis => None,
        };
        let output = &runner.solution.output;
        let replaced =
            written.map_or_else(|| output.clear(), |file| output.fill(BufReader::new(file)));
        replaced.map_err(temporary_fault)?;
        Ok((interaction, (!solution_decides).then_some(ruling)))
    }

    /// The input for another pass, if the tool asked for one.
    pub fn take_next_pass(work_dir: &WorkDir) -> Result<Option<Data>> {
        let name = format!("{FEEDBACK}nextpass.in");
        let Some(mut file) = work_dir.folder.open(&name) else {
            return Ok(None);
        };
        let mut input = Vec::new();
        (file.read_to_end(&mut input))
            .and_then(|_| std::fs::remove_file(work_dir.folder.path().join(name)))
            .map_err(temporary_fault)?;
        Ok(Some(Data::bytes(input)))
    }

    /// Gives the tool its own copies of the input and the answer, and returns its arguments.
    fn provide_files(&self, work_dir: &WorkDir, case: CaseData) -> Result<Vec<String>> {
        case.add_files(work_dir, &self.program.data_files)?;
        for (name, data) in [("input", case.input), ("answer", case.answer)] {
            case.read(data, |content| work_dir.folder.put(name, content))?;
        }
        let files = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => {
                std::fs::create_dir_all(work_dir.folder.path().join(FEEDBACK))
                    .map_err(temporary_fault)?;
                ["input", "answer", FEEDBACK]
            }
        };
        // Absolute, for a script that changes its folder.
        let files = files.map(|name| {
            work_dir
                .folder
                .path()
                .join(name)
                .to_string_lossy()
                .into_owned()
        });
        Ok([&files[..], &self.arguments].concat())
    }

    pub(super) fn call<'a>(&'a self, arguments: &'a [String], quota: Quota) -> Call<'a> {
        Call {
            program: &self.program,
            arguments,
            quota,
        }
    }

    fn ruling(
        &self,
        role: &str,
        outcome: &Outcome,
        quota: &Quota,
        work_dir: &WorkDir,
        case: CaseData,
    ) -> Ruling {
        let stderr = self.program.stderr(outcome);
        let ruling = match (outcome.breach, outcome.ending) {
            (Some(breach), _) => Err(breach.describe(quota)),
            (None, Ending::Signal(_)) => Err(outcome.ending.to_string()),
            // Runtimes exit with 1 or 2 after an uncaught exception, which testlib takes for WA.
            (None, Ending::Exit(1 | 2)) if self.program.left_exception_uncaught(outcome) => {
                Err("crashed".to_owned())
            }
            (None, Ending::Exit(code)) => {
                let sought = &case.options.sought_messages;
                protocol::read_ruling(self.protocol, code, &stderr, &work_dir.folder, sought)
            }
        };
        ruling.unwrap_or_else(|fault| {
            let stderr_end = text::end_of(stderr.trim().as_bytes(), 600);
            Ruling::new(
                Verdict::JudgeError,
                format!("the {role} {fault}\n{stderr_end}"),
            )
        })
    }
}
