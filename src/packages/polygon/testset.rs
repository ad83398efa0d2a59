//! A Polygon testset: its stored and generated cases, and their groups and points.

use std::collections::HashMap;
use std::sync::Arc;

use super::programs;
use super::xml::Element;
use crate::model::{
    Aggregation, Answer, Awards, Case, CaseOptions, Data, GeneratorCall, Group, Input, Problem,
    Result, Worth,
};
use crate::packages::{path_in_package, program, required_file};
use crate::store::walk;

pub fn read(root: Element, testset: Element, problem: &mut Problem) -> Result<()> {
    let tests = testset.all("tests/test");
    let count = testset.required("test-count")?;
    if count.number::<usize>()? != tests.len() {
        let (stated, listed) = (count.text(), tests.len());
        return Err(count.fault(format!(
            "<test-count> is {stated}, but <tests> lists {listed}"
        )));
    }
    let mut tests_per_command = HashMap::new();
    for command in tests.iter().filter_map(|test| test.attribute("cmd")) {
        *tests_per_command.entry(command).or_default() += 1;
    }
    let tells_checker = problem.tools.checkers.iter().any(program::asks_for_group);
    let reader = TestReader {
        root,
        testset,
        input_pattern: testset.required("input-path-pattern")?,
        answer_pattern: testset.required("answer-path-pattern")?,
        tests_per_command,
        tells_checker,
        problem,
    };
    let cases = tests
        .iter()
        .zip(1..)
        .map(|(test, number)| reader.case(*test, number));
    problem.cases = cases.collect::<Result<_>>()?;
    problem.new_case_options = options(testset, None, tells_checker, problem);
    let has_points = |element: &Element| element.attribute("points").is_some();
    if tests
        .iter()
        .chain(&testset.all("groups/group"))
        .any(has_points)
    {
        problem.scoring = Some(scoring(
            root.required("judging")?,
            testset,
            &tests,
            &problem.cases,
        )?);
    }
    Ok(())
}

fn options(
    testset: Element,
    group: Option<&str>,
    tells_checker: bool,
    problem: &Problem,
) -> CaseOptions {
    let mut arguments = vec!["--testset", testset.attribute("name").unwrap_or("tests")];
    arguments.extend(group.into_iter().flat_map(|group| ["--group", group]));
    let arguments: Vec<_> = arguments.into_iter().map(str::to_owned).collect();
    CaseOptions {
        checker_arguments: if tells_checker {
            arguments.clone()
        } else {
            Vec::new()
        },
        validator_arguments: vec![arguments; problem.tools.validators.len()],
        ..CaseOptions::default()
    }
}

struct TestReader<'a> {
    root: Element<'a>,
    testset: Element<'a>,
    input_pattern: Element<'a>,
    answer_pattern: Element<'a>,
    tests_per_command: HashMap<&'a str, usize>,
    tells_checker: bool,
    problem: &'a Problem,
}

impl TestReader<'_> {
    fn case(&self, test: Element, number: usize) -> Result<Case> {
        let input_name = fill_pattern(self.input_pattern, number)?;
        let path = path_in_package(self.root.file, &input_name)?;
        let input = match test.attribute("cmd") {
            Some(command) if !path.exists() => {
                Input::Generated(self.generator_call(test, command, number)?)
            }
            _ => Input::Stored(Data::File(required_file(self.root.file, &input_name)?)),
        };
        let group = test.attribute("group");
        let options = options(self.testset, group, self.tells_checker, self.problem);
        Ok(Case {
            name: match group {
                Some(group) => format!("{group}/{number:02}"),
                None => format!("{number:02}"),
            },
            input,
            answer: self.answer(test, number)?,
            options: Some(Arc::new(options)),
            origin: None,
        })
    }

    fn answer(&self, test: Element, number: usize) -> Result<Answer> {
        let path = path_in_package(self.root.file, &fill_pattern(self.answer_pattern, number)?)?;
        if path.exists() {
            return Ok(Answer::Stored(Data::File(path)));
        }
        let name = walk::name_of(&path);
        let missing = || {
            test.fault(format!(
                "{name} is missing, and no main solution can make it"
            ))
        };
        let reference = self.problem.reference.clone().ok_or_else(missing)?;
        program::essential(reference, &self.problem.languages)?;
        Ok(Answer::FromReference)
    }

    fn generator_call(
        &self,
        test: Element,
        command: &str,
        number: usize,
    ) -> Result<Box<GeneratorCall>> {
        let words = words(command);
        let Some((name, arguments)) = words.split_first() else {
            return Err(test.fault(format!("cannot split the command `{command}` into words")));
        };
        let generator = programs::generator(self.root, name, &self.problem.languages)?;
        let missing = || {
            test.fault(format!(
                "the generator `{name}` is not among the executables"
            ))
        };
        // A command that serves several tests writes a file for each.
        let from_file = test.attribute("from-file");
        let mut file_names: Vec<_> = from_file.into_iter().map(str::to_owned).collect();
        if from_file.is_some() || self.tests_per_command[command] > 1 {
            file_names.extend(["", "0", "00"].map(|zeros| format!("{zeros}{number}")));
        }
        Ok(Box::new(GeneratorCall {
            generator: generator.ok_or_else(missing)?,
            arguments: arguments.to_vec(),
            file_names,
        }))
    }
}

/// Splits as a shell would, except that `#` starts no comment. Empty if a quote is left open.
fn words(command: &str) -> Vec<String> {
    // XML cannot hold a NUL, so NUL can safely stand in for `#`.
    let words = shlex::split(&command.replace('#', "\0")).unwrap_or_default();
    words.iter().map(|word| word.replace('\0', "#")).collect()
}

/// Fills in a pattern such as `tests/%02d.a`.
fn fill_pattern(pattern: Element, number: usize) -> Result<String> {
    let fill = || {
        let (before, rest) = pattern.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
        Some(format!("{before}{number:0width$}{after}"))
    };
    fill().ok_or_else(|| pattern.fault("this pattern has no place for a number, such as %02d"))
}

fn scoring(judging: Element, testset: Element, tests: &[Element], cases: &[Case]) -> Result<Group> {
    let template = Group {
        worth: Worth::Listed(Vec::new()),
        awards: match judging.attribute("treat-points-from-checker-as-percent") {
            Some("true") => Awards::Percent,
            _ => Awards::Points,
        },
        ..Group::default()
    };
    let mut root = template.clone();
    for (test, case) in tests.iter().zip(cases) {
        let group = match test.attribute("group") {
            Some(name) => subgroup(&mut root, name, &template),
            None => &mut root,
        };
        group.cases.push(case.name.clone());
        if let Worth::Listed(worths) = &mut group.worth {
            worths.push(test.points()?.unwrap_or_default());
        }
    }
    for listed in testset.all("groups/group") {
        apply_group_settings(listed, &mut root)?;
    }
    Ok(root)
}

/// The subgroup called `name`, which is created from `template` on first use.
fn subgroup<'a>(root: &'a mut Group, name: &str, template: &Group) -> &'a mut Group {
    let known = root.groups.iter().position(|group| group.name == name);
    let index = known.unwrap_or_else(|| {
        root.groups.push(Group {
            name: name.to_owned(),
            ..template.clone()
        });
        root.groups.len() - 1
    });
    &mut root.groups[index]
}

/// Applies a `<group>`'s dependencies and points policy.
/// Groups without tests score nothing and block nothing, so they are left out.
fn apply_group_settings(listed: Element, root: &mut Group) -> Result<()> {
    let dependencies = listed.all("dependencies/dependency").into_iter();
    let dependencies = dependencies.filter_map(|dependency| dependency.attribute("group"));
    let has_tests = |name: &&str| root.groups.iter().any(|group| group.name == *name);
    let depends_on = dependencies.filter(has_tests).map(str::to_owned).collect();
    let name = listed.attribute("name").unwrap_or_default();
    let Some(group) = root.groups.iter_mut().find(|group| group.name == name) else {
        return Ok(());
    };
    group.depends_on = depends_on;
    match listed.attribute("points-policy") {
        Some("complete-group") => {
            group.aggregation = Aggregation::AllOrNothing;
            group.points = listed.points()?;
        }
        Some("each-test") | None => {}
        Some(other) => return Err(listed.fault(format!("`{other}` is not a points policy"))),
    }
    Ok(())
}
