//! `judge list`.

use super::run::SelectionFlags;
use super::{Context, Exit, output};
use crate::compile::{Toolchains, identify};
use crate::model::{Result, SelectedProblem};
use crate::{discover, report};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: SelectionFlags,
    /// How to show the list
    #[arg(long, value_name = "FORMAT", default_value = "human", value_parser = ["human", "json"])]
    format: String,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let discovery = discover::discover(&args.selection.request(context), &context.cache)?;
    let (mut problems, errors) = (discovery.problems, discovery.errors);
    let toolchains = Toolchains::new(&context.cache);
    for SelectedProblem {
        problem, selection, ..
    } in &mut problems
    {
        for solution in selection
            .solutions
            .iter_mut()
            .filter(|solution| solution.skip.is_none())
        {
            let language = identify(&solution.source, &problem.languages);
            solution.source.language = language.as_ref().ok().map(|language| language.name.clone());
            solution.skip = language
                .and_then(|language| toolchains.find(language))
                .err();
        }
    }
    if !problems.is_empty() {
        output::print(|out| report::write_list(&problems, &errors, args.format == "json", out))?;
    }
    output::fail_with(&errors).map(|()| Exit::Success)
}
