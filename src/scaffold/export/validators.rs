//! The package's input validators, and its output validator.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::folders::Folder;
use super::{Contents, Package, Program, names, scripts};
use crate::compile::Standalone;
use crate::inputs;
use crate::model::{
    Aggregation, Awards, CaseOptions, Error, Mode, Problem, Protocol, Result, Signature, Tool,
};

/// What decides whether an output is right.
pub enum Validation {
    /// The format's default validator, with these flags.
    Default(Vec<String>),
    Comparison,
    /// The problem's checkers and interactor. A legacy grader takes partial credit only as points.
    Tools {
        writes_points: bool,
    },
}

pub fn add_input_validators(package: &mut Package, contents: &Contents, folders: &[Folder]) {
    let problem = contents.problem;
    let signature = problem.signature.as_ref();
    let is_plain = signature.is_none_or(Signature::has_plain_arguments);
    let of_types = signature.filter(|_| is_plain).map(inputs::of_signature);
    if !is_plain && problem.description.is_some() {
        package.warn("no validator checks `constraints` on calls or on such nodes".to_owned());
    } else if let Some(description) = problem.description.as_deref().or(of_types.as_ref()) {
        let groups = folders.iter().map(|folder| {
            let own = description
                .groups
                .iter()
                .filter(|(name, _)| folder.lies_in(name));
            (
                folder.path.as_str(),
                own.flat_map(|(_, rules)| rules).collect(),
            )
        });
        let script = scripts::constraints(description, groups.collect());
        package.add("input_validators/constraints.py", script);
        for line in &description.unchecked {
            package.warn(format!("no validator checks `{}`", line.text));
        }
    }
    let stems = contents
        .validators
        .iter()
        .map(|(tool, _)| tool.source.path.file_stem());
    let names =
        names::in_order(stems.map(|stem| stem.and_then(|it| it.to_str()).unwrap_or_default()));
    for (validator, name) in contents.validators.iter().zip(names) {
        let folder = format!("input_validators/{name}");
        if let Ok(script) = &validator.1
            && script.language.name == "checktestdata"
        {
            package.add(format!("{folder}.ctd"), &script.files[&script.main]);
            continue;
        }
        let mut wrapper = Wrapper::new(package, folder);
        match wrapper.add("validator", validator) {
            Ok(tool) => wrapper.finish(json!({ "validator": tool }), problem, folders),
            Err(reason) => {
                let name = validator.0.source.file_name();
                package.warn(format!("the validator {name} is left out: {reason}"));
            }
        }
    }
    if !package
        .files
        .keys()
        .any(|path| path.starts_with("input_validators/"))
    {
        package.warn(
            "the format asks for an input validator: describe the `input`, or add a validator",
        );
    }
}

pub fn add_output_validator(
    package: &mut Package,
    contents: &Contents,
    folders: &[Folder],
) -> Result<Validation> {
    let problem = contents.problem;
    let folder = if contents.is_legacy() {
        "output_validators/judge"
    } else {
        "output_validator"
    };
    if problem.tools.judges().next().is_none() {
        return Ok(default_flags(problem).map_or_else(
            || {
                let script = scripts::compare(&problem.comparison, problem.signature.as_ref());
                package.add(format!("{folder}/compare.py"), script);
                Validation::Comparison
            },
            Validation::Default,
        ));
    }
    let mut wrapper = Wrapper::new(package, folder.to_owned());
    let mut add = |role: &str, judge: &Program<Tool>| {
        wrapper.add(role, judge).map_err(|reason| {
            let cause = format!("no package can hold this program: {reason}");
            Error::at(
                &judge.0.source.path,
                cause,
                "write it as a whole program in C++ or Python",
            )
        })
    };
    let interactor = contents.interactor.as_ref().map(|it| add("interactor", it));
    let checkers = contents.checkers.iter().zip(1..);
    let checkers = checkers.map(|(it, number)| add(&format!("checker{number}"), it));
    let checkers = checkers.collect::<Result<Vec<_>>>()?;
    let writes_points = contents.is_legacy() && folders.iter().any(takes_partial_credit);
    let settings = json!({
        "validator": null,
        "interactor": interactor.transpose()?,
        "checkers": checkers,
        "type": problem.signature.as_ref().map(|it| it.answer_type().to_string()),
        "zero_is_wrong": problem.tools.judges().any(|it| it.protocol == Protocol::Testlib),
        "writes_points": writes_points,
    });
    wrapper.finish(settings, problem, folders);
    Ok(Validation::Tools { writes_points })
}

/// The flags with which the default validator is the problem's comparison, if there are any.
fn default_flags(problem: &Problem) -> Option<Vec<String>> {
    let comparison = problem.comparison;
    let spares_integers = comparison.tolerance.is_some() && comparison.exact_integers == Some(true);
    let mut flags = match comparison.mode {
        _ if problem.signature.is_some() || spares_integers => return None,
        Mode::Lines | Mode::AnyOrder => return None,
        Mode::Tokens => Vec::new(),
        Mode::Exact | Mode::Spacing => vec!["space_change_sensitive".to_owned()],
    };
    flags.extend((!comparison.ignore_case).then(|| "case_sensitive".to_owned()));
    if let Some(tolerance) = comparison.tolerance {
        for (kind, bound) in [
            ("absolute", tolerance.absolute),
            ("relative", tolerance.relative),
        ] {
            flags.extend([format!("float_{kind}_tolerance"), format!("{bound:e}")]);
        }
    }
    Some(flags)
}

fn takes_partial_credit(folder: &Folder) -> bool {
    folder.aggregation != Aggregation::AllOrNothing && folder.points > 0.0
}

/// A folder with the problem's own tools, a `build` script for them, and a `run` that calls them.
struct Wrapper<'a> {
    package: &'a mut Package,
    folder: String,
    build: String,
}

impl<'a> Wrapper<'a> {
    fn new(package: &'a mut Package, folder: String) -> Self {
        let build = "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n".to_owned();
        Self {
            package,
            folder,
            build,
        }
    }

    /// Puts a tool in the subfolder `role`, and gives its settings.
    fn add(&mut self, role: &str, (tool, program): &Program<Tool>) -> Result<Value, String> {
        let program = program.as_ref().map_err(String::clone)?;
        let (compile, run) = commands(role, program)?;
        if !compile.is_empty() {
            let words = compile.iter().map(String::as_str);
            self.build += &(shlex::try_join(words).map_err(|error| error.to_string())? + "\n");
        }
        self.package
            .add_program(&format!("{}/{role}", self.folder), program);
        Ok(json!({
            "command": run,
            "arguments": tool.arguments,
            "protocol": if program.is_function { json!("function") } else { json!(tool.protocol) },
            "uncaught": program.language.uncaught,
        }))
    }

    fn finish(self, mut settings: Value, problem: &Problem, folders: &[Folder]) {
        let of_folder =
            |folder: &Folder| (folder.path.clone(), group_settings(problem, Some(folder)));
        settings["groups"] = folders.iter().map(of_folder).collect::<Map<_, _>>().into();
        settings["no_group"] = group_settings(problem, None);
        self.package
            .add(format!("{}/build", self.folder), self.build);
        self.package
            .add(format!("{}/run", self.folder), scripts::wrapper(&settings));
    }
}

/// What tools are told of a folder's cases, and what their awards mean there.
fn group_settings(problem: &Problem, folder: Option<&Folder>) -> Value {
    let options: Option<&CaseOptions> =
        folder.and_then(|it| it.cases[0].1.definition.options.as_deref());
    let options = options.unwrap_or(&problem.new_case_options);
    let group = folder.and_then(|it| it.group);
    json!({
        "validator_group": options.validator_groups.first(),
        "validator_arguments": options.validator_arguments.first().cloned().unwrap_or_default(),
        "checker_arguments": options.checker_arguments,
        "is_scored": problem.scoring.is_some(),
        "worth": group.map(|(_, worth)| worth),
        "points": folder.map_or(0.0, |it| it.points),
        "points_are_percent": group.is_some_and(|(it, _)| it.awards == Awards::Percent),
        "takes_partial_credit": folder.is_some_and(takes_partial_credit),
    })
}

/// How a tool in the subfolder `role` is compiled, and how it is run. `{here}` is the wrapper's folder.
fn commands(role: &str, program: &Standalone) -> Result<(Vec<String>, Vec<String>), String> {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
    let path = |name: &Path| format!("{role}/{}", name.display());
    let main = vec![path(&program.main)];
    let sources = program
        .files
        .keys()
        .filter(|it| it.extension() == program.main.extension());
    let sources = Vec::from_iter(sources.map(|it| path(it)));
    let binary = vec![format!("{{here}}/{role}/program")];
    let script = vec![format!("{{here}}/{}", main[0])];
    let compile = |compiler: &str, libraries: &[&str]| {
        let start = words(&format!("{compiler} -o {role}/program"));
        let libraries = libraries.iter().map(|it| (*it).to_owned()).collect();
        [start, program.flags.clone(), main.clone(), libraries].concat()
    };
    let interpreted = |interpreter| (Vec::new(), [words(interpreter), script.clone()].concat());
    Ok(match program.language.name.as_str() {
        "c" => (compile("gcc", &["-lm"]), binary),
        "cpp" => (compile("g++", &[]), binary),
        "rust" => (compile("rustc --crate-name=tool", &[]), binary),
        "java" => {
            let class = program.entry.as_deref().unwrap_or("Main");
            let javac = words(&format!("javac -encoding UTF-8 -d {role}"));
            let java = format!("java -XX:+UseSerialGC -Xss64m -cp {{here}}/{role} {class}");
            ([javac, sources].concat(), words(&java))
        }
        "python" => interpreted("python3"),
        "javascript" => interpreted("node"),
        "ruby" => interpreted("ruby"),
        "php" => interpreted("php"),
        "executable" => (Vec::new(), script.clone()),
        other => return Err(format!("there is no wrapper for a tool in {other}")),
    })
}
