//! Flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::compile::Starts;
use crate::discover::{Overrides, Request, units};
use crate::engine::{Settings, cores};
use crate::model::{Mode, Protocol};
use crate::sandbox::Confinement;

const PROBLEM_HEADING: &str = "The problem (these beat problem.toml)";

/// Flags on how a solution is built, and what it may use.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = PROBLEM_HEADING)]
pub struct ProgramFlags {
    /// CPU time for each case, such as 1.5s or 500ms
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,
    /// Resident memory, such as 256MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory_limit: Option<u64>,
    /// Output for each case, such as 64MiB
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    output_limit: Option<u64>,
    /// A folder of headers or modules that solutions may use; may be repeated
    #[arg(long, value_name = "DIR")]
    library: Vec<PathBuf>,
}

impl ProgramFlags {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            output_limit: self.output_limit,
            library: self.library.clone(),
            ..Overrides::default()
        }
    }
}

/// Those, and flags on how its output is judged.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = PROBLEM_HEADING)]
pub struct ProblemFlags {
    #[command(flatten)]
    program: ProgramFlags,
    /// When an output equals the answer
    #[arg(long, value_name = "MODE", value_parser = one_of::<Mode>(&["lines", "tokens", "exact", "any-order"]))]
    compare: Option<Mode>,
    /// Take capital and small letters as equal
    #[arg(long)]
    ignore_case: bool,
    /// Accept numbers within E, absolute or relative
    #[arg(long, value_name = "E", value_parser = units::parse_tolerance)]
    float_tolerance: Option<f64>,
    /// Allow no tolerance where the answer has an integer
    #[arg(long)]
    exact_integers: bool,
    /// A program that judges each output
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// A program that talks to the solution
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// A program that checks each input
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// How those programs are called
    #[arg(long, value_name = "NAME", value_parser = one_of::<Protocol>(&["testlib", "kattis"]))]
    protocol: Option<Protocol>,
}

impl ProblemFlags {
    pub fn overrides(&self) -> Overrides {
        let flags = self.clone();
        Overrides {
            mode: flags.compare,
            ignore_case: flags.ignore_case,
            float_tolerance: flags.float_tolerance,
            exact_integers: flags.exact_integers,
            checker: flags.checker,
            interactor: flags.interactor,
            validator: flags.validator,
            protocol: flags.protocol,
            ..flags.program.overrides()
        }
    }
}

/// Flags of the commands that make their own inputs.
#[derive(Debug, Clone, clap::Args)]
pub struct InputFlags {
    /// A program that prints an input, given SEED SIZE [default: the problem's, or its description]
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The problem's folder or package, for a solution outside it
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

impl InputFlags {
    pub fn request(&self, overrides: Overrides, request: Request) -> Request {
        let generator = self.generator.clone();
        Request {
            cases: self.cases.clone(),
            overrides: Overrides {
                generator,
                ..overrides
            },
            ..request
        }
    }
}

/// Flags on how programs are run on this machine.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "This machine")]
pub struct MachineFlags {
    /// How many programs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Multiply every time limit, for a slower or a faster machine
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = parse_scale)]
    time_scale: f64,
    /// How far to confine solutions and compilers
    #[arg(long, value_name = "MODE", default_value = "auto")]
    sandbox: Confinement,
    /// Whether a program that runs many times may skip its start-up
    #[arg(long, value_name = "MODE", default_value = "warm")]
    start: Starts,
    /// Build with sanitizers and debug checks, and allow 4 times the time and memory
    #[arg(long)]
    debug: bool,
}

impl MachineFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            jobs: self.jobs.map_or_else(cores, usize::from),
            time_scale: self.time_scale,
            confinement: self.sandbox,
            starts: self.start,
            debug: self.debug,
            ..Settings::default()
        }
    }
}

/// Takes the same words as `problem.toml` does.
fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word: String| {
        T::deserialize(word.into_deserializer()).map_err(|error: serde::de::value::Error| error)
    })
}

fn parse_scale(text: &str) -> Result<f64, String> {
    let scale = text
        .parse()
        .ok()
        .filter(|scale| (0.01..=100.0).contains(scale));
    scale.ok_or_else(|| {
        "give a number from 0.01 to 100, such as 2 for a machine half as fast".to_owned()
    })
}
