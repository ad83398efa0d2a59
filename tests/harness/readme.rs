//! The README's commands do what it shows, and the manual's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Workspace, judge_binary};
use assert_cmd::Command;
use regex_lite::Regex;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// A `$` line of a `console` block, and the lines below it.
struct Step {
    command: String,
    shown: String,
}

impl Step {
    /// The file that this step only shows.
    fn file(&self) -> Option<&str> {
        self.command.strip_prefix("cat ")
    }

    /// What it prints on standard output.
    fn run(&self, folder: &Path, cache: &Path) -> String {
        let output = Command::new("/bin/sh")
            .arg("-c")
            .arg(format!("judge() {{ \"$0\" \"$@\"; }}; {}", self.command))
            .arg(judge_binary())
            .current_dir(folder)
            .env("JUDGE_CACHE_DIR", cache)
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        let judged = matches!(output.status.code(), Some(0 | 1));
        assert!(judged, "`{}` failed:\n{stderr}", self.command);
        String::from_utf8(output.stdout).unwrap()
    }

    fn assert_shows(&self, printed: &str) {
        let (printed, shown) = (
            lines_without_measurements(printed),
            lines_without_measurements(&self.shown),
        );
        assert_eq!(printed, shown, "`{}`", self.command);
    }

    /// Each match of `pattern` in what is shown is also in what was printed.
    fn assert_shows_part(&self, printed: &str, pattern: &str) {
        let matches = |text| captures(pattern, &lines_without_measurements(text).join("\n"));
        let (shown, found) = (matches(&self.shown), matches(printed));
        assert!(!shown.is_empty(), "`{}` shows no row", self.command);
        for row in shown {
            assert!(found.contains(&row), "no `{row}` in:\n{printed}");
        }
    }
}

/// The README's `console` blocks: those that show their own files, and those about the checkout.
fn transcripts() -> (Vec<Vec<Step>>, Vec<Vec<Step>>) {
    let readme = fs::read_to_string(Path::new(CHECKOUT).join("README.md")).unwrap();
    let step = |text: &str| {
        let (command, shown) = text.split_once('\n').unwrap_or((text, ""));
        Step {
            command: command.to_owned(),
            shown: format!("{shown}\n"),
        }
    };
    captures(r"(?s)```console(\n.*?)\n```", &readme.replace('\r', ""))
        .iter()
        .map(|block| Vec::from_iter(block.split("\n$ ").skip(1).map(step)))
        .partition(|steps| steps.iter().any(|step| step.file().is_some()))
}

/// The first group of each match.
fn captures(pattern: &str, text: &str) -> Vec<String> {
    let pattern = Regex::new(pattern).unwrap();
    let matches = pattern.captures_iter(text);
    matches.map(|found| found[1].to_owned()).collect()
}

/// The lines without what was measured, and without the padding that depends on it.
fn lines_without_measurements(text: &str) -> Vec<String> {
    let measured = Regex::new(r"[\d.]+ (ms|s|KiB|MiB|GiB)\b").unwrap();
    let text = measured.replace_all(text.trim(), "#");
    let squeeze = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    text.lines().map(squeeze).collect()
}

#[test]
#[ignore = "slow"]
#[needs("python3")]
fn the_commands_for_an_empty_folder_print_what_is_shown() {
    let (standalone, _) = transcripts();
    assert!(!standalone.is_empty());
    for steps in standalone {
        let workspace = Workspace::with_own_cache();
        for step in steps {
            if let Some(name) = step.file() {
                workspace.file(name, &step.shown);
                continue;
            }
            let printed = step.run(workspace.root(), &workspace.cache());
            if !step.shown.trim().is_empty() {
                step.assert_shows(&printed);
            }
        }
    }
}

#[test]
#[ignore = "slow"]
#[needs("g++", "javac", "python3")]
fn the_commands_for_the_checkout_print_what_is_shown() {
    let (_, in_checkout) = transcripts();
    assert!(!in_checkout.is_empty());
    for step in in_checkout.iter().flatten() {
        let printed = step.run(Path::new(CHECKOUT), &Workspace::new().cache());
        if step.command.starts_with("judge growth") {
            // The classes are measured, so only the solutions' names are sure.
            step.assert_shows_part(&printed, r"(?m)^[a-z] (\S+\.\w+) ");
        } else if step.command.starts_with("judge audit") {
            // How many inputs are tried depends on the machine.
            step.assert_shows_part(&printed, r"(?m)^(weak \S+|\S+\.rs \d+) ?");
        } else if step.shown.contains(" runs)") {
            // The checkout may have gained solutions and cases.
            step.assert_shows_part(&printed, r"(?m)^((?:ok|FAIL) \S+ [A-Z]+) ");
        } else {
            step.assert_shows(&printed);
        }
    }
}

#[test]
fn every_relative_link_leads_to_a_file_and_its_heading() {
    let manual = fs::read_dir(Path::new(CHECKOUT).join("docs")).unwrap();
    let pages: Vec<PathBuf> = manual
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain([Path::new(CHECKOUT).join("README.md")])
        .collect();
    let mut broken = Vec::new();
    for page in pages {
        for link in captures(r"\]\(([^):\s]+)\)", &prose(&page)) {
            if !leads_somewhere(&page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    target.exists() && (heading.is_empty() || anchors(&target).iter().any(|it| it == heading))
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

/// A page's headings, as GitHub names them in links.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &String| {
        let mut anchor = heading.to_lowercase().replace(' ', "-");
        anchor.retain(|it| it.is_alphanumeric() || "-_".contains(it));
        anchor
    };
    let headings = captures(r"(?m)^#+ (.*)", &prose(page));
    headings.iter().map(anchor).collect()
}
