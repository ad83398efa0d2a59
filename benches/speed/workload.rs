//! A workspace of solutions and cases, and the judge and a shell loop at work on it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Result;
use crate::context::{self, Context, Judge};
use crate::peers::Peer;
use crate::timing::{Run, Subject};

/// A file's name and text.
pub type Program = (&'static str, &'static str);

/// An input and its answer.
pub type Case = (String, String);

pub struct Workload<'a> {
    pub context: &'a Context,
    pub folder: PathBuf,
    pub solutions: Vec<&'static str>,
    pub cases: usize,
    pub tolerance: Option<&'static str>,
    /// If set, the solutions are methods, which only the judge can run.
    pub signature: Option<&'static str>,
    /// The peers that have shown that they can detect a wrong answer here.
    peers: Vec<Peer>,
}

impl<'a> Workload<'a> {
    /// Replaces the last workload of that name, and starts with an empty cache.
    pub fn new(context: &'a Context, name: &str, solutions: &[Program]) -> Result<Self> {
        let folder = context.empty_folder(name)?;
        context::write(&folder.join("Makefile"), include_str!("programs/Makefile"))?;
        context::write(&folder.join("loop.sh"), include_str!("programs/loop.sh"))?;
        for (name, text) in solutions {
            context::write(&folder.join("solutions").join(name), text)?;
        }
        Ok(Self {
            context,
            folder,
            solutions: solutions.iter().map(|(name, _)| *name).collect(),
            cases: 0,
            tolerance: None,
            signature: None,
            peers: Vec::new(),
        })
    }

    /// Has the tools build the solutions and find a wrong answer, which is planted in `case`.
    pub fn warm_up(&mut self, (input, answer): Case, peers: &[Peer]) -> Result<()> {
        self.peers = peers
            .iter()
            .copied()
            .filter(|peer| peer.is_installed())
            .collect();
        self.set_cases([(input, format!("1{answer}"))])?;
        for judge in self.context.judges() {
            let judged = Run::of(&mut self.judge_command(judge, &[]))?;
            judged.seconds_if(cases_with(&judged.json()?, "WA") == self.solutions.len())?;
        }
        if self.signature.is_none() {
            let looped = self.run_loop()?;
            looped.seconds_if(looped.count("WA") == self.solutions.len())?;
        }
        for peer in &self.peers {
            let run = peer.run(self)?;
            run.seconds_if(peer.rejected(&run))?;
        }
        Ok(())
    }

    pub fn set_cases(&mut self, cases: impl IntoIterator<Item = Case>) -> Result<()> {
        context::empty(&self.folder.join("cases"))?;
        if let Some(signature) = self.signature {
            let settings = format!("signature = '{signature}'\n");
            fs::write(self.folder.join("cases/problem.toml"), settings)?;
        }
        self.cases = 0;
        for (input, answer) in cases {
            self.cases += 1;
            fs::write(self.case_file(self.cases, "in"), input)?;
            fs::write(self.case_file(self.cases, "out"), answer)?;
        }
        self.peers
            .iter()
            .try_for_each(|peer| peer.write_package(self))?;
        // Otherwise the first runs would share the machine with the writing of these files.
        if !self.context.is_quick {
            rustix::fs::sync();
        }
        Ok(())
    }

    pub fn case_file(&self, number: usize, extension: &str) -> PathBuf {
        self.folder.join(format!("cases/{number}.{extension}"))
    }

    pub fn cache(&self, judge: &Judge) -> PathBuf {
        self.folder.join("cache").join(judge.name)
    }

    /// Changes a solution in place, so that the peers' links to it change too.
    pub fn edit(&self, solution: &str) -> Result<()> {
        let path = self.folder.join("solutions").join(solution);
        let is_python = path.extension().is_some_and(|it| it == "py");
        let comment = if is_python { "#" } else { "//" };
        let mut file = File::options().append(true).open(path)?;
        Ok(writeln!(file, "{comment} edited")?)
    }

    /// The command that runs each solution, once `make` has built it.
    pub fn programs(&self) -> Vec<String> {
        self.solutions
            .iter()
            .map(|name| self.program(name))
            .collect()
    }

    pub fn program(&self, name: &str) -> String {
        match name.split_once('.') {
            Some((class, "java")) => format!("java -XX:+UseSerialGC -cp build {class}"),
            Some((_, "py")) => format!("{} solutions/{name}", self.context.python),
            _ => format!("build/{}", Path::new(name).with_extension("").display()),
        }
    }

    pub fn command(&self, program: &str) -> Command {
        context::command(program, &self.folder)
    }

    /// `judge ARGUMENTS`, sandboxed, with this workload's cache.
    pub fn bare_judge_command(&self, judge: &Judge, arguments: &[&str]) -> Command {
        let mut command = context::command(&judge.binary, &self.folder);
        command
            .args(arguments)
            .args(["--format=json", "--sandbox=require"]);
        command.env("JUDGE_CACHE_DIR", self.cache(judge));
        command
    }

    pub fn judge_command(&self, judge: &Judge, arguments: &[&str]) -> Command {
        let mut command = self.bare_judge_command(judge, arguments);
        command.arg("--time-limit=10s");
        command.args(
            self.tolerance
                .map(|bound| format!("--float-tolerance={bound}")),
        );
        command
    }

    pub fn judge(&self, arguments: &'static [&str]) -> Subject<'_> {
        self.context
            .judge_subject(5, move |judge| self.run_judge(judge, arguments))
    }

    pub fn run_judge(&self, judge: &Judge, arguments: &[&str]) -> Result<f64> {
        self.seconds_if_accepted(&Run::of(&mut self.judge_command(judge, arguments))?)
    }

    pub fn seconds_if_accepted(&self, run: &Run) -> Result<f64> {
        run.seconds_if(cases_with(&run.json()?, "AC") == self.cases * self.solutions.len())
    }

    pub fn shell_loop(&self) -> Subject<'_> {
        Subject::new("shell loop", self.context.repeats(3), || {
            let run = self.run_loop()?;
            run.seconds_if(run.count("AC") == self.cases * self.solutions.len())
        })
    }

    fn run_loop(&self) -> Result<Run> {
        let mut command = self.command("sh");
        command.args(["loop.sh", &self.cases.to_string()]);
        Run::of(command.args(self.programs()))
    }

    pub fn peers(&self) -> Vec<Subject<'_>> {
        let subject = |&peer: &Peer| {
            Subject::new(
                peer.name(),
                self.context.repeats(peer.repeats()),
                move || {
                    let run = peer.run(self)?;
                    run.seconds_if(peer.accepted(&run, self))
                },
            )
        };
        self.peers.iter().map(subject).collect()
    }
}

fn cases_with(report: &Value, verdict: &str) -> usize {
    let solutions = report["problems"][0]["solutions"]
        .as_array()
        .into_iter()
        .flatten();
    let cases = solutions
        .filter_map(|solution| solution["cases"].as_array())
        .flatten();
    cases.filter(|case| case["verdict"] == verdict).count()
}
