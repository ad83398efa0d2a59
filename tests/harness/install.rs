//! `judge` as people install it, with nothing left of the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Workspace;
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const PACKAGE: &str = concat!(env!("CARGO_PKG_NAME"), "-", env!("CARGO_PKG_VERSION"));

#[test]
fn completions_and_the_man_page_know_the_commands_and_flags() {
    let workspace = Workspace::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = workspace.judge(&["completions", shell]).assert().success();
        script.stdout(
            contains("judge")
                .and(contains("merge"))
                .and(contains("fail-fast")),
        );
    }
    let page = workspace.judge(&["man"]).assert().success();
    page.stdout(
        contains(".TH judge 1")
            .and(contains(r"fail\-fast"))
            .and(contains("judge merge")),
    );
}

#[test]
#[ignore = "slow"]
#[needs("git", "tar", "python3")]
fn it_installs_from_git_and_from_the_package_and_works_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let sources = scratch.path().join("sources");
    let repository = repository_in(&sources);

    let url = format!("file://{}", repository.display());
    let from_git = install(&["--git", &url], &scratch.path().join("from-git"));

    cargo(&["package", "--locked", "--no-verify"])
        .current_dir(&repository)
        .assert()
        .success();
    let archive = shared_target().join(format!("package/{PACKAGE}.crate"));
    Command::new("tar")
        .arg("-xzf")
        .arg(archive)
        .current_dir(&sources)
        .assert()
        .success();
    let unpacked = sources.join(PACKAGE);
    let from_package = install(
        &["--path", unpacked.to_str().unwrap()],
        &scratch.path().join("from-package"),
    );

    fs::remove_dir_all(sources).unwrap();
    for judge in [from_git, from_package] {
        judges_a_function(&judge);
        judges_a_kattis_package(&judge);
        audits_and_exports_a_problem(&judge);
    }
}

/// A new repository with the checkout's files as they are now, committed or not.
fn repository_in(folder: &Path) -> PathBuf {
    let repository = folder.join("stone-judge");
    fs::create_dir_all(&repository).unwrap();
    let git = |arguments: &[&str]| {
        Command::new("git")
            .args([
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.invalid",
            ])
            .args(["-c", "commit.gpgsign=false"])
            .args(arguments)
            .current_dir(&repository)
            .assert()
            .success();
    };
    git(&["init"]);
    git(&["--work-tree", CHECKOUT, "add", "--all"]);
    git(&["commit", "--no-verify", "--message", "Copy the checkout"]);
    git(&["reset", "--hard"]);
    repository
}

/// Both installations build here, so that the dependencies are compiled once.
fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("install")
}

fn cargo(arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(arguments)
        .env("CARGO_TARGET_DIR", shared_target());
    cargo
}

fn install(source: &[&str], root: &Path) -> PathBuf {
    let mut cargo = cargo(&["install", "--locked", "--debug", "--root"]);
    cargo
        .arg(root)
        .args(source)
        .arg(env!("CARGO_PKG_NAME"))
        .assert()
        .success();
    root.join("bin/judge")
}

fn run(judge: &Path, workspace: &Workspace, arguments: &[&str]) -> assert_cmd::assert::Assert {
    Command::new(judge)
        .args(arguments)
        .current_dir(workspace.root())
        .env_remove("CARGO_MANIFEST_DIR")
        .env("JUDGE_CACHE_DIR", workspace.cache())
        .assert()
}

fn snapshot(judge: &Path, workspace: &Workspace, target: &[&str]) -> assert_cmd::assert::Assert {
    let arguments = [&["run", "--strict", "--format", "snapshot"], target].concat();
    run(judge, workspace, &arguments).success()
}

fn judges_a_function(judge: &Path) {
    let workspace = Workspace::with_own_cache();
    workspace
        .file(
            "cases/total/problem.toml",
            "signature = 'total(values: int[]) -> int'\n",
        )
        .case("total/1", "values = [1,2,3]\n", "6\n")
        .file(
            "solutions/total/sum.rs",
            "impl Solution { pub fn total(values: Vec<i32>) -> i32 { values.iter().sum() } }\n",
        );
    snapshot(judge, &workspace, &[]).stdout("total/sum.rs: AC\n  AC   1\n");
}

fn judges_a_kattis_package(judge: &Path) {
    let workspace = Workspace::with_own_cache();
    let prints = |word| format!("fn main() {{ println!(\"{word}\"); }}\n");
    workspace
        .file("hello/problem.yaml", "name: Hello\n")
        .file("hello/data/secret/1.in", "\n")
        .file("hello/data/secret/1.ans", "hello\n")
        .file("hello/submissions/accepted/hello.rs", prints("HELLO"))
        .file("hello/submissions/wrong_answer/bye.rs", prints("bye"));
    snapshot(judge, &workspace, &["hello"])
        .stdout(contains("hello.rs: AC\n").and(contains("bye.rs: WA, as declared\n")));
}

fn audits_and_exports_a_problem(judge: &Path) {
    let workspace = Workspace::with_own_cache();
    let settings = "signature = 'isEven(n: int) -> bool'\nconstraints = '1 <= n <= 9'\n";
    workspace
        .file("cases/even/problem.toml", settings)
        .case("even/1", "2\n", "true\n")
        .case("even/2", "4\n", "true\n")
        .file(
            "solutions/even/even.rs",
            "fn is_even(n: i32) -> bool { n % 2 == 0 }\n",
        );
    let audit = run(judge, &workspace, &["audit", "even", "--format", "json"]);
    audit.code(1).stdout(contains("one-answer"));
    run(judge, &workspace, &["export", "even", "-o", "even.zip"]).success();
    snapshot(judge, &workspace, &["even.zip"]).stdout(contains("accepted/even.rs: AC\n"));
}
