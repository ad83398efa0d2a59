//! Timing commands, in turns, so that a drift of the machine touches all of them alike.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::Result;

/// A command that has ended.
pub struct Run {
    pub seconds: f64,
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Result<Self> {
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(Stdio::null());
        command
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let started = Instant::now();
        let status = command.status();
        Ok(Self {
            seconds: started.elapsed().as_secs_f64(),
            status: status.map_err(|error| format!("{:?}: {error}", command.get_program()))?,
            stdout: read(stdout)?,
            stderr: read(stderr)?,
        })
    }

    /// The seconds that it took, if it did what it should.
    pub fn seconds_if(&self, is_right: bool) -> Result<f64> {
        if is_right {
            return Ok(self.seconds);
        }
        let end = |text: &str| {
            text[text.ceil_char_boundary(text.len().saturating_sub(1500))..].to_owned()
        };
        let (status, stdout, stderr) = (self.status, end(&self.stdout), end(&self.stderr));
        Err(format!("not the expected result ({status}):\n{stdout}\n{stderr}").into())
    }

    pub fn seconds_if_successful(&self) -> Result<f64> {
        self.seconds_if(self.status.success())
    }

    pub fn count(&self, words: &str) -> usize {
        self.stdout.matches(words).count() + self.stderr.matches(words).count()
    }

    pub fn json(&self) -> Result<serde_json::Value> {
        let value = serde_json::from_str(&self.stdout);
        self.seconds_if(value.is_ok())?;
        Ok(value?)
    }
}

fn read(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs `command`, and gives the peak resident MiB of the largest process that it is or starts.
pub fn run_with_peak_mib(command: &Command) -> Result<(Run, f64)> {
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program());
    timed.args(command.get_args());
    timed.current_dir(command.get_current_dir().ok_or("no folder")?);
    timed.envs(
        command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let run = Run::of(&mut timed)?;
    run.seconds_if_successful()?;
    let kib: f64 = run.stderr.lines().last().unwrap_or_default().parse()?;
    Ok((run, kib / 1024.0))
}

/// One tool on one workload.
pub struct Subject<'a> {
    pub name: &'static str,
    repeats: usize,
    /// Gives the seconds of one run, or an error if its result was wrong.
    run: Box<dyn Fn() -> Result<f64> + 'a>,
    pub times: Vec<f64>,
    /// Another build of the judge, at the same work.
    pub baseline: Option<Box<Subject<'a>>>,
}

impl<'a> Subject<'a> {
    pub fn new(name: &'static str, repeats: usize, run: impl Fn() -> Result<f64> + 'a) -> Self {
        Self {
            name,
            repeats,
            run: Box::new(run),
            times: Vec::new(),
            baseline: None,
        }
    }

    /// Does `setup` before each run, untimed.
    pub fn with_setup(self, setup: impl Fn() -> Result<()> + Copy + 'a) -> Self {
        let run = self.run;
        Self {
            run: Box::new(move || setup().and_then(|()| run())),
            baseline: self.baseline.map(|it| Box::new(it.with_setup(setup))),
            ..self
        }
    }

    /// Does nothing if the subject has had its repeats, or has used up `budget`.
    fn run_once(&mut self, budget: Duration) -> Result<()> {
        if self.times.len() >= self.repeats || self.times.iter().sum::<f64>() > budget.as_secs_f64()
        {
            return Ok(());
        }
        let seconds = (self.run)().map_err(|error| format!("{}: {error}", self.name))?;
        eprintln!("  {}: {seconds:.3} s", self.name);
        self.times.push(seconds);
        Ok(())
    }

    /// The baseline goes first in every other round, in case the order matters.
    fn run_round(&mut self, budget: Duration) -> Result<()> {
        let Some(mut baseline) = self.baseline.take() else {
            return self.run_once(budget);
        };
        if self.times.len().is_multiple_of(2) {
            self.run_once(budget)?;
            baseline.run_once(budget)?;
        } else {
            baseline.run_once(budget)?;
            self.run_once(budget)?;
        }
        self.baseline = Some(baseline);
        Ok(())
    }

    pub fn spread(&self) -> Spread {
        Spread::of(self.times.iter().copied())
    }

    /// How many times as long as `other` it took, round by round.
    pub fn ratio_to(&self, other: &Self) -> Spread {
        let rounds = self.times.len().max(other.times.len());
        let pairs = self.times.iter().cycle().zip(other.times.iter().cycle());
        Spread::of(pairs.take(rounds).map(|(own, other)| own / other))
    }
}

/// Runs each subject once in each round. `budget` is for each of them.
pub fn time_in_turns<'a>(
    judge: &mut Subject<'a>,
    others: &mut [Subject<'a>],
    budget: Duration,
) -> Result<()> {
    for _ in 0..judge.repeats {
        judge.run_round(budget)?;
        for other in others.iter_mut() {
            other.run_round(budget)?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        Self {
            least: values[0],
            median: values[last / 2].midpoint(values[last.div_ceil(2)]),
            most: values[last],
        }
    }
}
