//! `judge new`: lay out a problem.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::exec::{STDIN, read_stdin};
use super::{Context, Exit};
use crate::discover::Defaults;
use crate::model::Result;
use crate::notation;
use crate::report::text::printable;
use crate::scaffold::{self, CreatedProblem, FirstSolution, NewProblem};
use crate::store::text;

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, such as two-sum
    name: String,
    /// The language of its solution, by name or extension; judge.toml can set it [default: rust]
    #[arg(long, value_name = "L")]
    lang: Option<String>,
    /// Start from this solution, and work out its signature; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The function to write, as in 'twoSum(nums: int[], target: int) -> int[]'
    #[arg(long, value_name = "TEXT")]
    signature: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let solution = first_solution(&args, &context.folder)?;
    let signature = solution.signature.as_ref().map(ToString::to_string);
    let new_problem = NewProblem {
        name: args.name,
        settings: Vec::from_iter(signature.clone().map(|text| ("signature", text))),
        solution,
        samples: Vec::new(),
    };
    announce(
        &scaffold::create_problem(&context.folder, &new_problem)?,
        &context.folder,
    );
    match signature {
        Some(signature) => say(&format!("signature: {signature}")),
        None if args.from.is_some() => say("no signature: it is judged as a whole program"),
        None => {}
    }
    let name = shlex::try_quote(&new_problem.name).unwrap_or_default();
    say(&format!("next: paste examples into `judge add {name}`"));
    Ok(Exit::Success)
}

fn first_solution(args: &Args, folder: &Path) -> Result<FirstSolution> {
    let defaults = Defaults::nearest_to(folder)?;
    let language = args.lang.as_deref();
    let signature = args.signature.as_deref().map(notation::parse_signature);
    let signature = (signature.transpose()).map_err(|error| error.in_file("--signature"))?;
    let (path, content) = match &args.from {
        None => return FirstSolution::stub(language, signature, &defaults),
        Some(dash) if dash == "-" => (STDIN.into(), read_stdin()?),
        Some(file) => {
            let path = folder.join(file);
            let content = text::read_bytes(&path, text::MAX_SOURCE_SIZE)?;
            (path, content)
        }
    };
    FirstSolution::pasted(&path, content, language, signature, &defaults.languages)
}

pub fn announce(created: &CreatedProblem, folder: &Path) {
    if let Some(name) = &created.moved_problem {
        say(&format!(
            "moved the first problem into solutions/{name}/ and cases/{name}/"
        ));
    }
    say_created(&created.settings, folder);
    say_created(&created.solution, folder);
}

pub fn say_created(path: &Path, folder: &Path) {
    let path = path.strip_prefix(folder).unwrap_or(path);
    say(&format!("created {}", path.display()));
}

/// The files are written by now, so a closed pipe is no failure.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}
