//! Timing commands, in turns, so that a drift of the machine touches all of them alike.

use std::fs::File;
use std::io::{Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;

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

/// The peak resident memory of the largest process that `command` is or starts, in MiB.
pub fn peak_mib(command: &Command) -> Result<f64> {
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
    Ok(run
        .stderr
        .lines()
        .last()
        .unwrap_or_default()
        .parse::<f64>()?
        / 1024.0)
}

/// One tool on one workload.
pub struct Contender<'a> {
    pub name: &'static str,
    repeats: usize,
    /// Gives the seconds of one run, or an error if its result was wrong.
    run: Box<dyn Fn() -> Result<f64> + 'a>,
    pub times: Vec<f64>,
}

impl<'a> Contender<'a> {
    pub fn new(name: &'static str, repeats: usize, run: impl Fn() -> Result<f64> + 'a) -> Self {
        Self {
            name,
            repeats,
            run: Box::new(run),
            times: Vec::new(),
        }
    }

    /// Does `prepare` before each run, off the clock.
    pub fn after(self, prepare: impl Fn() -> Result<()> + 'a) -> Self {
        let run = self.run;
        Self::new(self.name, self.repeats, move || {
            prepare().and_then(|()| run())
        })
    }

    pub fn spread(&self) -> Spread {
        Spread::of(self.times.iter().copied())
    }

    /// How many times as long as `other` it took, round by round.
    pub fn over(&self, other: &Self) -> Spread {
        let rounds = self.times.len().max(other.times.len());
        let pairs = self.times.iter().cycle().zip(other.times.iter().cycle());
        Spread::of(pairs.take(rounds).map(|(own, other)| own / other))
    }
}

pub fn race<'a, 'b: 'a>(contenders: impl IntoIterator<Item = &'a mut Contender<'b>>) -> Result<()> {
    let mut waiting: Vec<_> = contenders.into_iter().collect();
    while !waiting.is_empty() {
        for contender in &mut waiting {
            let name = contender.name;
            let seconds = (contender.run)().map_err(|error| format!("{name}: {error}"))?;
            eprintln!("  {name}: {seconds:.3} s");
            contender.times.push(seconds);
        }
        waiting.retain(|contender| contender.times.len() < contender.repeats);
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
