//! The other judges: how each is set up, run with two jobs, and read.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::Result;
use crate::context::{self, Context};
use crate::timing::Run;
use crate::workload::Workload;

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Oj,
    Bt,
    Verifyproblem,
}

const METADATA: &str = "name: Speed\nuuid: 8ee7605a-26db-497d-95c8-b72d4e1bfcbb\n";

/// Fills in the peers' home folder, which is not the user's.
pub fn configure(context: &Context) -> Result<()> {
    // `oj` looks for updates unless it has done so lately, and it has no switch for that.
    let checked = json!({"time": u32::MAX, "version": "0.0.0"});
    let checks = json!({"online-judge-tools": checked, "online-judge-api-client": checked});
    context::write(
        &context.path("home/.cache/online-judge-tools/pypi.json"),
        checks.to_string(),
    )?;

    // The same Python and Java as everyone else, in place of PyPy and Java 21. JSON is YAML.
    let python = &context.python;
    let languages = json!({
        "java": {"compile": "javac -encoding UTF-8 -sourcepath {path} -d {path} {files}"},
        "python3": {
            "compile": format!("{python} -m py_compile {{files}}"),
            "run": format!("{python} {{mainfile}}"),
        },
    });
    for tool in ["bapctools", "problemtools"] {
        let path = context.path(&format!("home/.config/{tool}/languages.yaml"));
        context::write(&path, languages.to_string())?;
    }
    context.empty_folder("home/tmp").map(drop)
}

impl Peer {
    pub const ALL: [Self; 3] = [Self::Oj, Self::Bt, Self::Verifyproblem];

    pub fn name(self) -> &'static str {
        match self {
            Self::Oj => "oj",
            Self::Bt => "bt",
            Self::Verifyproblem => "verifyproblem",
        }
    }

    pub fn repeats(self) -> usize {
        if self == Self::Oj { 3 } else { 1 }
    }

    pub fn is_installed(self) -> bool {
        context::which(self.name()).is_some()
    }

    /// Asks the Python beside the peer, since not every peer has `--version`.
    pub fn version(self) -> String {
        let package = match self {
            Self::Oj => "online-judge-tools",
            Self::Bt => "bapctools",
            Self::Verifyproblem => "problemtools",
        };
        let script = format!("import importlib.metadata as m; print(m.version('{package}'))");
        let version = context::which(self.name()).map_or(Some("not installed".into()), |path| {
            let python = path.canonicalize().ok()?.with_file_name("python3");
            context::first_line(python.to_str()?, &["-c", &script])
        });
        format!(
            "{} {}",
            self.name(),
            version.as_deref().unwrap_or("of unknown version")
        )
    }

    /// One folder for every workload, so that `bt` builds its own comparator only once.
    pub fn package(self, context: &Context) -> PathBuf {
        context.path(self.name()).join("speed")
    }

    /// Links the workload into a Kattis package, of the version that this peer reads.
    pub fn write_package(self, workload: &Workload) -> Result<()> {
        let package = self.package(workload.context);
        let write = |name: &str, text: &str| context::write(&package.join(name), text);
        let tolerance = workload.tolerance;
        context::empty(&package)?;
        match self {
            Self::Oj => return Ok(()),
            Self::Bt => {
                let rest =
                    "problem_format_version: 2025-09\nlimits: {time_limit: 10, output: 256}\n";
                write("problem.yaml", &format!("{METADATA}{rest}"))?;
                write("statement/problem.en.tex", "\\problemname{Speed}\n")?;
                if let Some(bound) = tolerance {
                    let arguments =
                        format!("output_validator_args: [float_tolerance, '{bound}']\n");
                    write("data/secret/test_group.yaml", &arguments)?;
                }
            }
            Self::Verifyproblem => {
                let flags =
                    tolerance.map(|bound| format!("validator_flags: float_tolerance {bound}\n"));
                let flags = flags.unwrap_or_default();
                write(
                    "problem.yaml",
                    &format!("{METADATA}limits: {{output: 256}}\n{flags}"),
                )?;
                write("problem_statement/problem.en.tex", "\\problemname{Speed}\n")?;
            }
        }
        for folder in [
            "data/sample",
            "data/secret",
            "submissions/accepted",
            "input_validators",
        ] {
            fs::create_dir_all(package.join(folder))?;
        }
        for name in &workload.solutions {
            let link = package.join("submissions/accepted").join(name);
            fs::hard_link(workload.folder.join("solutions").join(name), link)?;
        }
        for number in 1..=workload.cases {
            for (ours, theirs) in [("in", "in"), ("out", "ans")] {
                let link = package.join(format!("data/secret/{number:06}.{theirs}"));
                fs::hard_link(workload.case_file(number, ours), link)?;
            }
        }
        Ok(())
    }

    /// Starts in the folder that this peer reads.
    pub fn command(self, workload: &Workload) -> Command {
        let mut command = workload.command(self.name());
        if self != Self::Oj {
            command.current_dir(self.package(workload.context));
        }
        for (name, folder) in [
            ("HOME", "home"),
            ("XDG_CACHE_HOME", "home/.cache"),
            ("XDG_CONFIG_HOME", "home/.config"),
            ("XDG_DATA_HOME", "home/.local/share"),
            ("TMPDIR", "home/tmp"),
        ] {
            command.env(name, workload.context.path(folder));
        }
        command
    }

    pub fn run(self, workload: &Workload) -> Result<Run> {
        let arguments: &[&str] = match self {
            Self::Oj => return run_oj(workload),
            Self::Bt => &[
                "run",
                "--no-bar",
                "--no-generate",
                "--no-test-case-sanity-checks",
            ],
            Self::Verifyproblem => &[".", "-p", "submissions", "-t", "10"],
        };
        Run::of(self.command(workload).args(arguments).args(["-j", "2"]))
    }

    /// By what it printed: `bt` can exit with 1 after a clean run.
    pub fn accepted(self, run: &Run, workload: &Workload) -> bool {
        let words = match self {
            Self::Oj => &format!("test success: {} cases", workload.cases),
            Self::Bt => " AC ",
            Self::Verifyproblem => " OK: AC",
        };
        run.count(words) == workload.solutions.len() && !self.rejected(run)
    }

    pub fn rejected(self, run: &Run) -> bool {
        let words = match self {
            Self::Oj => "[FAILURE] WA",
            Self::Bt => " WA ",
            Self::Verifyproblem => "got WA",
        };
        run.count(words) > 0
    }
}

/// `oj` builds nothing and takes one program at a time, so this is `make` and several runs.
fn run_oj(workload: &Workload) -> Result<Run> {
    let mut whole = Run::of(workload.command("make").args(["-s", "-j2"]))?;
    for program in workload.programs() {
        let mut oj = Peer::Oj.command(workload);
        oj.args(["test", "-j", "2", "-d", "cases", "-c", &program]);
        let part = Run::of(oj.args(workload.tolerance.iter().flat_map(|bound| ["-e", bound])))?;
        whole.seconds += part.seconds;
        whole.stdout += &part.stdout;
        whole.stderr += &part.stderr;
    }
    Ok(whole)
}
