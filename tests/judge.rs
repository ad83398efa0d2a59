//! One test for each solution in the workspace, found when the tests run.
//!
//! A test passes if the solution gets what it declares, and if no verdict recorded in
//! `tests/snapshots/` has changed. New solutions and new cases are recorded without ado.
//!
//! This file stands alone, so that any repository can copy it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{ExitCode, Output};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{env, fs, panic};

use assert_cmd::Command;
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use serde::Deserialize;

static WORKSPACE: LazyLock<PathBuf> = LazyLock::new(|| {
    let elsewhere = env::var_os("JUDGE_TEST_WORKSPACE").unwrap_or_default();
    Path::new(env!("CARGO_MANIFEST_DIR")).join(elsewhere)
});

pub fn main() -> ExitCode {
    let mut arguments = Arguments::from_args();
    let (problems, outcome) = discover();
    let mut trials = trials(problems, outcome.is_ok(), &arguments);
    if outcome.is_err() {
        // Or else `cargo test NAME` would miss a solution of a broken problem, and pass.
        trials.retain(|trial| !arguments.is_filtered_out(trial));
        (arguments.filter).take_if(|_| trials.is_empty() || !arguments.exact);
    }
    trials.insert(0, Trial::test("discovery", || outcome));
    libtest_mimic::run(&arguments, trials).exit_code()
}

#[derive(Deserialize)]
struct Listing {
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
struct Problem {
    name: String,
    solutions: Vec<Solution>,
    #[serde(skip)]
    all_as_declared: OnceLock<bool>,
}

#[derive(Clone, Deserialize)]
struct Solution {
    name: String,
    target: String,
    skip: Option<String>,
}

/// The problems that can be judged, and what is wrong with the others.
fn discover() -> (Vec<Problem>, Result<(), Failed>) {
    let output = match start(judge().args(["list", "--format", "json"])) {
        Ok(output) => output,
        Err(error) => return (Vec::new(), Err(error)),
    };
    let listing = serde_json::from_slice::<Listing>(&output.stdout);
    let said = String::from_utf8_lossy(&output.stderr).into();
    match (listing, output.status.success()) {
        (Ok(listing), true) => (listing.problems, Ok(())),
        (Ok(listing), false) => (listing.problems, Err(said)),
        (Err(error), true) => (Vec::new(), Err(error.into())),
        (Err(_), false) => (Vec::new(), Err(said)),
    }
}

fn trials(problems: Vec<Problem>, is_complete: bool, arguments: &Arguments) -> Vec<Trial> {
    let mut trials = Vec::new();
    let mut orphans = Snapshot::all_under(&Snapshot::folder());
    for problem in problems.into_iter().map(Arc::new) {
        for solution in problem.solutions.clone() {
            let snapshot = Snapshot(problem.prefix() + &solution.name);
            orphans.remove(&snapshot);
            let (name, problem) = (snapshot.0.clone(), Arc::clone(&problem));
            trials.push(match &solution.skip {
                None => Trial::test(name, move || check(&problem, &solution, &snapshot)),
                Some(reason) if snapshot.path().exists() => skipped(name, reason, arguments),
                Some(reason) => failed(name, format!("it has never been judged: {reason}")),
            });
        }
    }
    // The solutions of a broken problem are not listed, but they are not gone.
    if is_complete {
        trials.extend(orphans.into_iter().map(|it| orphaned(it, arguments)));
    }
    trials
}

fn check(problem: &Problem, solution: &Solution, snapshot: &Snapshot) -> Result<(), Failed> {
    let mut verdicts = solution.verdicts()?;
    if problem.prefix().is_empty() {
        // The problem is named after the workspace's folder, which differs from clone to clone.
        verdicts = verdicts.replacen(&format!("{}/", problem.name), "", 1);
    }
    if !update_mode_is("no") {
        if !snapshot.path().exists() {
            snapshot.record(&verdicts)?;
        } else if snapshot.only_gains_rows(&verdicts)? {
            // A new case that trips another solution may be at fault itself, and soon be gone.
            if !problem.all_as_declared() {
                return Ok(());
            }
            snapshot.record(&verdicts)?;
        }
    }
    snapshot.assert(&verdicts)
}

fn failed(name: String, message: String) -> Trial {
    Trial::test(name, || Err(message.into()))
}

fn skipped(name: String, reason: &str, arguments: &Arguments) -> Trial {
    if env::var_os("JUDGE_TEST_STRICT").is_some() {
        return failed(name, format!("JUDGE_TEST_STRICT is set: {reason}"));
    }
    // Only a test that runs can give its reason, but nextest learns what to skip from the list.
    let completion = Completion::ignored_with(reason);
    Trial::ignorable_test(name, || Ok(completion))
        .with_ignored_flag(arguments.list || arguments.ignored)
}

/// A snapshot outlives its solution until someone removes it: the solution may only be mislaid.
fn orphaned(snapshot: Snapshot, arguments: &Arguments) -> Trial {
    let (path, name) = (snapshot.path(), snapshot.0);
    if update_mode_is("always") {
        return Trial::test(name, || Ok(fs::remove_file(path)?));
    }
    let reason = format!("the solution is gone; delete tests/snapshots/{name}.snap");
    skipped(name, &reason, arguments)
}

fn update_mode_is(mode: &str) -> bool {
    env::var_os("INSTA_UPDATE").is_some_and(|value| value == mode)
}

impl Problem {
    /// `NAME/`, or nothing in a workspace that leaves out the level of problems.
    fn prefix(&self) -> String {
        let has_folder_in = |parent| WORKSPACE.join(parent).join(&self.name).is_dir();
        if has_folder_in("solutions") && has_folder_in("cases") {
            format!("{}/", self.name)
        } else {
            String::new()
        }
    }

    /// Asks `judge`, since the other tests may be filtered out or in other processes.
    fn all_as_declared(&self) -> bool {
        let run = || succeed(judge().args(["run", "--", &self.name])).is_ok();
        *self.all_as_declared.get_or_init(run)
    }
}

impl Solution {
    /// Fails with the report that a person would read, unless it gets what it declares.
    fn verdicts(&self) -> Result<String, Failed> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("verdicts");
        let mut command = judge();
        command.args(["run", "--fresh", "--strict", "--format", "snapshot"]);
        succeed(
            command
                .arg("--output")
                .arg(&file)
                .args(["--", &self.target]),
        )?;
        Ok(fs::read_to_string(file)?)
    }
}

fn judge() -> Command {
    let mut command = Command::new(option_env!("CARGO_BIN_EXE_judge").unwrap_or("judge"));
    command.arg("-C").arg(&*WORKSPACE);
    if env::var_os("JUDGE_CACHE_DIR").is_none() {
        let in_target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        let cache = env::var_os("JUDGE_TEST_CACHE").unwrap_or(in_target.into());
        command.env("JUDGE_CACHE_DIR", cache);
    }
    command
}

fn start(command: &mut Command) -> Result<Output, Failed> {
    Ok(command.output().map_err(|error| {
        format!("cannot start `judge`: {error}\nInstall stone-judge, and put it on the PATH.")
    })?)
}

fn succeed(command: &mut Command) -> Result<Output, Failed> {
    let output = start(command)?;
    if output.status.success() {
        return Ok(output);
    }
    let said = [output.stdout, output.stderr].concat();
    Err(String::from_utf8_lossy(&said).into())
}

/// The recorded verdicts of a solution, named by its path under `solutions/`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Snapshot(String);

impl Snapshot {
    const HEADER: &str = "---\nsource: tests/judge.rs\n---\n";

    fn folder() -> PathBuf {
        WORKSPACE.join("tests/snapshots")
    }

    fn path(&self) -> PathBuf {
        Self::folder().join(format!("{}.snap", self.0))
    }

    /// Those of solutions only: other tests may keep snapshots in the same folder.
    fn all_under(folder: &Path) -> BTreeSet<Self> {
        let mut found = BTreeSet::new();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                found.append(&mut Self::all_under(&entry.path()));
            } else {
                found.extend(Self::at(&entry.path()));
            }
        }
        found
    }

    fn at(path: &Path) -> Option<Self> {
        let file = path.strip_prefix(Self::folder()).ok()?.to_str()?;
        let name = file.strip_suffix(".snap")?;
        let text = fs::read_to_string(path).ok()?;
        let is_ours = text.lines().nth(1)?.ends_with("/judge.rs");
        is_ours.then(|| Self(name.to_owned()))
    }

    fn only_gains_rows(&self, verdicts: &str) -> Result<bool, Failed> {
        let text = fs::read_to_string(self.path())?;
        let after_header = text.lines().skip(1).skip_while(|&line| line != "---");
        let recorded: BTreeSet<_> = after_header.skip(1).filter(|row| !row.is_empty()).collect();
        let current: BTreeSet<_> = verdicts.lines().collect();
        Ok(recorded.is_subset(&current) && recorded != current)
    }

    fn record(&self, verdicts: &str) -> Result<(), Failed> {
        let path = self.path();
        let written = fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, [Self::HEADER, verdicts].concat()));
        Ok(written.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
    }

    /// insta prints the diff, and obeys `INSTA_UPDATE`.
    fn assert(&self, verdicts: &str) -> Result<(), Failed> {
        let (path, name) = (self.path(), &self.0);
        let stem = name.rsplit('/').next();
        let compared = panic::catch_unwind(|| {
            let mut settings = insta::Settings::clone_current();
            settings.set_snapshot_path(path.with_file_name(""));
            settings.set_prepend_module_to_snapshot(false);
            settings.set_omit_expression(true);
            settings.bind(|| insta::assert_snapshot!(stem, verdicts));
        });
        let advice = format!(
            "The verdicts are not those in tests/snapshots/{name}.snap; the diff is above.\n\
             To accept them: INSTA_UPDATE=always cargo test --test judge"
        );
        compared.map_err(|_| advice.into())
    }
}
