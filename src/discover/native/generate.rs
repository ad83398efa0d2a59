//! `[generate]`: cases that a program or the description makes.

use std::collections::HashMap;
use std::path::PathBuf;

use super::ProblemConfig;
use super::tools::{self, Toolbox};
use crate::discover::config::Text;
use crate::discover::suggestions::suggest;
use crate::inputs::Generator;
use crate::model::{
    Answer, Case, Data, Diagnostics, GeneratorCall, Input, Problem, Result, Source,
};

const MAX_CASES: usize = 500_000;
/// A line that starts with this word has the words of `judge input`.
const DESCRIBED: &str = "input";

pub fn cases(
    config: &ProblemConfig,
    toolbox: &Toolbox,
    problem: &mut Problem,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut generators = HashMap::new();
    for (name, call) in &config.keys.generate {
        let words = shlex::split(call.get_ref()).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            let fix = r#"write a tool's name and its arguments, as in "generator 1 1000""#;
            return Err(config.fault(call, "this command is empty, or has an unclosed quote", fix));
        };
        let is_described = program == DESCRIBED && toolbox.find(program)?.is_none();
        if !is_described && !generators.contains_key(program) {
            generators.insert(program.clone(), generator(program, call, config, toolbox)?);
        }
        let answer = answer(name, config, problem)?;
        let call_with = |arguments| GeneratorCall {
            generator: generators[program].clone(),
            arguments,
            file_names: Vec::new(),
        };
        if !is_described && arguments.iter().any(|word| word.contains("{}")) {
            (problem.tools.numbered_calls).push(call_with(arguments.to_vec()));
        }
        for (name, number) in expand_name(name, MAX_CASES.saturating_sub(cases.len()), config)? {
            let fill = |word: &String| match &number {
                Some(number) => word.replace("{}", number),
                None => word.clone(),
            };
            let arguments: Vec<_> = arguments.iter().map(fill).collect();
            let input = match is_described {
                true => described(&arguments, call, config, problem)?,
                false => Input::Generated(Box::new(call_with(arguments))),
            };
            cases.push(Case {
                name,
                input,
                answer: answer.clone(),
                options: None,
                origin: None,
            });
        }
    }
    let used = generators.into_values().chain(problem.reference.clone());
    pass_over_unused(
        toolbox,
        &used.map(|source| source.path).collect::<Vec<_>>(),
        diagnostics,
    );
    Ok(cases)
}

/// `--seed N --size N`, in either order.
fn described(
    words: &[String],
    call: &Text,
    config: &ProblemConfig,
    problem: &Problem,
) -> Result<Input> {
    if !Generator::exists_for(problem) {
        let cause = "nothing describes the input that this line is to make";
        return Err(config.fault(call, cause, "set `input` or `signature`, and `constraints`"));
    }
    let words: Vec<_> = words.iter().flat_map(|word| word.split('=')).collect();
    let numbers = match words[..] {
        ["--seed", seed, "--size", size] | ["--size", size, "--seed", seed] => {
            seed.parse().ok().zip(size.parse().ok())
        }
        _ => None,
    };
    let fix = r#"write it as in "input --seed 1 --size 1000""#;
    let (seed, size) =
        numbers.ok_or_else(|| config.fault(call, "this line needs a seed and a size", fix))?;
    Ok(Input::Described { seed, size })
}

fn generator(
    program: &str,
    call: &Text,
    config: &ProblemConfig,
    toolbox: &Toolbox,
) -> Result<Source> {
    toolbox.find(program)?.ok_or_else(|| {
        let fix = suggest(program, toolbox.entries().map(tools::stem));
        config.fault(call, format!("there is no `{program}` in tools/"), fix)
    })
}

fn answer(name: &Text, config: &ProblemConfig, problem: &Problem) -> Result<Answer> {
    match (&problem.tools.interactor, &problem.reference) {
        (Some(_), _) => Ok(Answer::Stored(Data::bytes(""))),
        (None, Some(_)) => Ok(Answer::FromReference),
        (None, None) => Err(config.fault(
            name,
            "no solution is named to answer the generated cases",
            r#"add reference = "NAME" above the first [table]"#,
        )),
    }
}

/// Expands `a{1..3}` into names, each with its number. A name without a range has no number.
fn expand_name(
    key: &Text,
    max_count: usize,
    config: &ProblemConfig,
) -> Result<Vec<(String, Option<String>)>> {
    let name = key.get_ref();
    let fault = |cause: String| config.fault(key, cause, r#"name cases like "large/{1..20}""#);
    if name.split('/').any(|part| ["", ".", ".."].contains(&part)) {
        return Err(fault(format!("`{name}` cannot be the name of a case")));
    }
    let Some((before, rest)) = name.split_once('{') else {
        return Ok(vec![(name.clone(), None)]);
    };
    let range = rest.split_once('}').and_then(|(range, after)| {
        let (first, last) = range.split_once("..")?;
        let range = first.parse::<usize>().ok()?..=last.parse().ok()?;
        (!range.is_empty() && !after.contains('{')).then_some((range, first.len(), after))
    });
    match range {
        None => Err(fault(format!(
            "`{name}` must have exactly one range, in ascending order"
        ))),
        Some((range, ..)) if range.end() - range.start() >= max_count => {
            Err(fault(format!("this makes more than {MAX_CASES} cases")))
        }
        Some((range, width, after)) => {
            let named = |n| (format!("{before}{n:0width$}{after}"), Some(format!("{n}")));
            Ok(range.map(named).collect())
        }
    }
}

/// Records the tools that nothing uses, so that `judge list` reveals a misnamed one.
fn pass_over_unused(toolbox: &Toolbox, used: &[PathBuf], diagnostics: &mut Diagnostics) {
    let unused = toolbox.entries().filter(|entry| {
        let role = tools::stem(entry).to_lowercase();
        !tools::ROLES.contains(&role.as_str()) && !used.contains(&entry.path)
    });
    let reason = "not named validator, checker, interactor or generator, nor called by [generate]";
    (diagnostics.passed_over).extend(unused.map(|entry| entry.passed_over(reason)));
}
