//! Whatever happens to the cache or the disk: a rebuild or a clear error, never a wrong verdict.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Output;

use walkdir::WalkDir;

use crate::runner::Condition;
use crate::support::{ECHO, Workspace};
use crate::tracked::{
    Running, TrackedWorkspace, assert_verdict, entries, finish, first_solution, problem,
    stderr_line, wait_until, wrapped_in,
};

const VERDICTS: &str = "echo.sh: WA WA, probe.c: AC AC, wrong_answer/mute.sh: WA WA";

/// Leaves every kind of entry: a toolchain, builds, a generated case, results and failures.
fn busy_workspace() -> TrackedWorkspace {
    let workspace = TrackedWorkspace::probe_with_own_cache();
    let settings = "reference = 'probe.c'\n[generate]\nmade = 'generator'\n";
    workspace
        .set_input("nothing")
        .file("solutions/echo.sh", ECHO)
        .file("solutions/wrong_answer/mute.sh", "#!/bin/sh\n")
        .file("cases/problem.toml", settings)
        .file("cases/tools/generator.sh", "#!/bin/sh\necho touch 1\n");
    workspace
}

fn judge(workspace: &TrackedWorkspace) -> Output {
    finish(workspace.command(&["--format=json"]))
}

fn verdicts(output: &Output) -> String {
    let word = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let problem = problem(output);
    let rows = problem["solutions"].as_array().unwrap().iter().map(|row| {
        let cases = row["cases"].as_array().unwrap().iter();
        let cases: Vec<_> = cases.map(|case| word(&case["verdict"])).collect();
        format!("{}: {}", word(&row["name"]), cases.join(" "))
    });
    rows.collect::<Vec<_>>().join(", ")
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder).into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.is_file()).collect()
}

fn truncate(path: &Path, length: impl Fn(u64) -> u64) {
    // An earlier rebuild may have replaced it.
    if let Ok(file) = File::options().write(true).open(path) {
        let whole = file.metadata().unwrap().len();
        file.set_len(length(whole)).unwrap();
    }
}

/// Says whether it judged. If not, the error must name the setting that helps.
#[track_caller]
fn assert_right_or_refused(output: &Output, setting: &str) -> bool {
    let refused = output.status.code() == Some(2);
    if refused {
        assert!(stderr_line(output).contains(setting), "{output:?}");
        assert!(output.stdout.is_empty(), "{output:?}");
    } else {
        assert_eq!(verdicts(output), VERDICTS, "{output:?}");
    }
    !refused
}

#[test]
#[ignore = "slow"]
fn eight_judges_on_one_cache_are_all_right() {
    let workspace = busy_workspace();
    for flags in [&["--format=json"][..], &["--format=json", "--fresh"]] {
        let judges = [(); 8].map(|()| Running::start(workspace.command(flags)));
        for output in judges.map(Running::finish) {
            assert_eq!(verdicts(&output), VERDICTS);
        }
    }
    workspace.assert_nothing_is_left();
}

#[test]
#[ignore = "slow"]
fn any_one_truncated_file_is_made_again() {
    let workspace = busy_workspace();
    assert_eq!(verdicts(&judge(&workspace)), VERDICTS);
    let files = files_in(&workspace.cache());
    assert!(files.len() > 10, "{files:?}");
    for file in files {
        truncate(&file, |whole| whole / 2);
        assert_eq!(verdicts(&judge(&workspace)), VERDICTS, "{file:?}");
        assert_eq!(verdicts(&finish(workspace.run(&[]))), VERDICTS, "{file:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_cache_damaged_all_over_is_made_again() {
    let damages: [fn(&Path); 4] = [
        |file| truncate(file, |_| 0),
        |file| truncate(file, |whole| whole.saturating_sub(1)),
        |file| fs::write(file, vec![0; fs::read(file).unwrap().len()]).unwrap(),
        |file| fs::remove_file(file).unwrap(),
    ];
    let workspace = busy_workspace();
    assert_eq!(verdicts(&judge(&workspace)), VERDICTS);
    for damage in damages {
        files_in(&workspace.cache())
            .iter()
            .for_each(|file| damage(file));
        assert_eq!(verdicts(&judge(&workspace)), VERDICTS);
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++")]
fn a_truncated_precompiled_header_is_not_ce() {
    let workspace = TrackedWorkspace::new(Workspace::with_own_cache());
    // A small header, since it is made in the background at the lowest priority.
    workspace.file("judge.toml", "[languages.cpp]\nprecompile = 'climits'\n");
    let assert_edit_is_judged = |number: u32| {
        let source = format!(
            "#include <climits>\n#include <cstdio>\nint main() {{ std::printf(\"{number}\"); }}"
        );
        workspace
            .file("solutions/a.cpp", source)
            .case("1", "\n", number.to_string());
        assert_verdict(&first_solution(&judge(&workspace)), "AC", "");
    };
    (1..=2).for_each(assert_edit_is_judged);
    let header = || {
        let mut files = files_in(&workspace.cache()).into_iter();
        files.find(|file| file.ends_with("climits.gch") && file.iter().any(|it| it == "entries"))
    };
    wait_until("the header is made", || header().is_some());
    truncate(&header().unwrap(), |whole| whole / 2);
    assert_edit_is_judged(3);
}

#[test]
fn a_cache_or_a_temporary_folder_that_cannot_be_made_is_a_clear_error() {
    let workspace = TrackedWorkspace::of("a.sh", ECHO);
    workspace.set_input("ok").file("plain-file", "");
    for setting in ["JUDGE_CACHE_DIR", "TMPDIR"] {
        let mut command = workspace.run(&[]);
        command.env(setting, workspace.path("plain-file/folder"));
        let output = finish(command);
        assert!(!assert_right_or_refused(&output, setting));
        assert!(stderr_line(&output).contains("plain-file/folder"));
    }
}

#[test]
#[ignore = "slow"]
fn a_read_only_cache_gives_no_wrong_verdict() {
    let workspace = busy_workspace();
    judge(&workspace);
    let set_modes = |mode| {
        for entry in WalkDir::new(workspace.cache()) {
            fs::set_permissions(entry.unwrap().path(), Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o500);
    // Root is not bound by modes, and simply judges.
    let output = judge(&workspace);
    set_modes(0o700);
    assert_right_or_refused(&output, "JUDGE_CACHE_DIR");
    assert_eq!(verdicts(&judge(&workspace)), VERDICTS);
}

const MOUNTING: Condition = Condition {
    holds: || {
        let mut mount = std::process::Command::new("unshare");
        mount.args([
            "--map-root-user",
            "--mount",
            "mount",
            "-t",
            "tmpfs",
            "tmpfs",
        ]);
        mount
            .arg(std::env::temp_dir())
            .output()
            .is_ok_and(|output| output.status.success())
    },
    otherwise: "this user may not mount a small disk",
};

/// Judges with `setting` on ever larger disks, each mounted for that one judge alone. The first
/// is too small and the last is large enough.
fn assert_a_full_disk_is_survived(setting: &str) {
    const MOUNT: &str = r#"mount -t tmpfs -o "size=$0" tmpfs disk && exec "$@""#;
    let on_a_disk = |size, arguments: &[&str]| {
        let workspace = busy_workspace();
        fs::create_dir(workspace.path("disk")).unwrap();
        let mut command = workspace.command(arguments);
        command.env(setting, workspace.path("disk"));
        let wrapper = [
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            MOUNT,
            size,
        ];
        finish(wrapped_in(&wrapper, &command))
    };
    let judged = ["4k", "16k", "64k", "256k", "900k", "16m"]
        .map(|size| assert_right_or_refused(&on_a_disk(size, &["--format=json"]), setting));
    assert!(matches!(judged, [false, .., true]), "{judged:?}");
}

#[test]
#[ignore = "slow"]
#[needs(MOUNTING)]
fn a_full_cache_is_a_clear_error() {
    assert_a_full_disk_is_survived("JUDGE_CACHE_DIR");
}

#[test]
#[ignore = "slow"]
#[needs(MOUNTING)]
fn a_full_temporary_folder_is_a_clear_error_and_not_ce() {
    assert_a_full_disk_is_survived("TMPDIR");
}

#[test]
#[ignore = "slow"]
fn a_build_that_lost_its_right_to_run_is_made_again() {
    let workspace = busy_workspace();
    judge(&workspace);
    for entry in entries(workspace.cache().join("judge-cache-1/entries")) {
        for file in files_in(&entry) {
            fs::set_permissions(file, Permissions::from_mode(0o600)).unwrap();
        }
    }
    assert_eq!(verdicts(&finish(workspace.run(&[]))), VERDICTS);
}
