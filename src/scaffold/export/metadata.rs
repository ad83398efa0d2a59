//! `problem.yaml`.

use super::validators::Validation;
use super::{Contents, Package, quoted};
use crate::model::{Data, MIB};

pub fn add(package: &mut Package, contents: &Contents, validation: &Validation) {
    let problem = contents.problem;
    let seconds = problem.limits.time.as_secs_f64();
    let (name, uuid) = (quoted(contents.title()), uuid(contents));
    let kind = if problem.scoring.is_some() {
        "scoring"
    } else {
        "pass-fail"
    };
    let is_interactive = contents.interactor.is_some();
    let mut limits = format!(
        "limits:\n  memory: {}\n  output: {}\n",
        problem.limits.memory.div_ceil(MIB),
        output_limit(contents).div_ceil(MIB),
    );
    let head = if contents.is_legacy() {
        package.add(".timelimit", format!("{seconds}\n"));
        let mut words = vec![match validation {
            Validation::Default(_) => "default",
            Validation::Comparison | Validation::Tools { .. } => "custom",
        }];
        words.extend(is_interactive.then_some("interactive"));
        words.extend(
            matches!(
                validation,
                Validation::Tools {
                    writes_points: true
                }
            )
            .then_some("score"),
        );
        let grading = problem
            .scoring
            .as_ref()
            .map_or("", |_| "grading:\n  show_test_data_groups: true\n");
        format!("type: {kind}\nvalidation: {}\n{grading}", words.join(" "))
    } else {
        limits += &format!("  time_limit: {seconds:?}\n");
        // The limit must be a multiple of the resolution, which is one second unless it is stated.
        if seconds.fract() != 0.0 {
            limits += &format!("  time_resolution: {seconds}\n");
        }
        let kind = if is_interactive {
            quoted([kind, "interactive"])
        } else {
            kind.to_owned()
        };
        format!("problem_format_version: 2025-09\ntype: {kind}\n")
    };
    package.add(
        "problem.yaml",
        format!("{head}name: {name}\nuuid: {uuid}\n{limits}"),
    );

    let files = &problem.named_files;
    for (name, stream) in [(&files.input, "input"), (&files.output, "output")] {
        package.warnings.extend(name.as_ref().map(|name| {
            format!("a package has no file `{name}`: submissions must use standard {stream}")
        }));
    }
}

fn output_limit(contents: &Contents) -> u64 {
    let sizes = contents.cases.iter().map(|case| match &case.answer {
        Data::File(path) => path.metadata().map_or(0, |file| file.len()),
        Data::Bytes(bytes) => bytes.len() as u64,
    });
    contents
        .problem
        .limits
        .output_for(sizes.max().unwrap_or_default())
}

/// Follows from the name and the title, so that a contest system takes a later export for the same
/// problem.
fn uuid(contents: &Contents) -> String {
    let identity = format!("{}\n{}", contents.problem.name, contents.title());
    let hex = blake3::hash(identity.as_bytes()).to_hex();
    let [a, b, c, d, e] = [0..8, 8..12, 12..15, 15..18, 18..30].map(|digits| &hex.as_str()[digits]);
    // Version 8 is for a UUID that its maker defines.
    format!("{a}-{b}-8{c}-8{d}-{e}")
}
