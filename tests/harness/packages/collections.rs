//! Zips, and folders of packages.

use std::io::{Cursor, Write};

use predicates::str::contains;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::kattis::LEGACY;
use super::outcomes;
use super::polygon::Xml;
use crate::support::{ECHO, Workspace};

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn polygon_zip(answer: &str) -> Vec<u8> {
    let xml = Xml {
        tests: &["<test/>"],
        ..Xml::default()
    };
    zip(&[
        ("problem.xml", xml.text().as_str()),
        ("solutions/main.sh", ECHO),
        ("tests/01", "1\n"),
        ("tests/01.a", answer),
    ])
}

const KATTIS: [(&str, &str); 4] = [
    ("a/problem.yaml", LEGACY),
    ("a/data/secret/1.in", "1\n"),
    ("a/data/secret/1.ans", "1\n"),
    ("a/submissions/accepted/echo.sh", ECHO),
];

#[test]
fn a_zip_is_judged_by_what_it_holds_now() {
    let folder = Workspace::new();
    for (answer, outcome) in [("1\n", "main.sh AC"), ("2\n", "main.sh WA !")] {
        folder.file("echo-7$linux.zip", polygon_zip(answer));
        assert_eq!(outcomes(&folder.report(&["echo-7$linux.zip"])), [outcome]);
    }
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 1);
}

#[test]
#[ignore = "slow"]
fn a_contest_mixes_formats_folders_and_zips() {
    let folder = Workspace::new();
    for (name, content) in KATTIS {
        folder.file(&format!("contest/day1/{name}"), content);
    }
    folder
        .file("contest/day2/a.kpp", zip(&KATTIS))
        .file("contest/day2/b.zip", polygon_zip("1\n"))
        .file("contest/photos.zip", zip(&[("team.txt", "")]));
    let report = folder.report(&["contest"]);
    let problems = report["problems"].as_array().unwrap().iter();
    let names: Vec<_> = problems.map(|problem| &problem["name"]).collect();
    assert_eq!(names, ["day1/a", "day2/a.kpp/a", "echo"]);
    let echo = "accepted/echo.sh AC";
    assert_eq!(outcomes(&report), [echo, echo, "main.sh AC"]);

    folder.file("contest/day2/c.zip", &polygon_zip("1\n")[..99]);
    folder
        .judge(&["contest"])
        .assert()
        .code(2)
        .stderr(contains("c.zip: cannot unpack"));
}

#[test]
fn a_broken_package_does_not_stop_its_contest() {
    let folder = Workspace::new();
    for (name, content) in KATTIS {
        folder.file(&format!("contest/{name}"), content);
    }
    folder.file("contest/b/problem.yaml", "limits: [");
    let report = folder.report(&["contest"]);
    assert_eq!(outcomes(&report), ["accepted/echo.sh AC"]);
    assert_eq!(report["errors"][0]["name"], "b");
    folder.file("contest/b/problem.yaml", "");
    let outcome = folder.judge(&["contest"]).assert().code(2);
    outcome.stderr(contains("contest/b: there are no solutions"));
    folder.judge(&["contest/a"]).assert().success();
}

#[test]
fn a_package_in_a_zip_inside_a_zip_is_named() {
    let folder = Workspace::new();
    let mut files = Vec::from(KATTIS.map(|(name, text)| (name, Vec::from(text))));
    files.push(("b.zip", polygon_zip("1\n")));
    folder.file("all.zip", zip(&files));
    let report = folder.report(&["all.zip"]);
    assert_eq!(outcomes(&report), ["accepted/echo.sh AC"]);
    assert_eq!(report["errors"][0]["name"], "all.zip/b.zip");
}

#[test]
fn a_zip_of_samples_gives_the_cases() {
    let folder = Workspace::new();
    let samples = [("1.in", "1"), ("1.ans", "1"), ("2.in", "2"), ("2.ans", "3")];
    folder.file("a.sh", ECHO).file("samples.zip", zip(&samples));
    let report = folder.report(&["a.sh", "--cases", "samples.zip"]);
    assert_eq!(super::cases(&report), ["1 AC", "2 WA"]);
    let outcome = folder.judge(&["a.sh"]).assert().code(2);
    outcome.stderr(contains("passed over: samples.zip"));
}

#[test]
fn a_zip_that_would_write_outside_its_folder_is_refused() {
    let folder = Workspace::with_own_cache();
    folder.file("a.zip", zip(&[KATTIS[0], ("../stray", "")]));
    let outcome = folder.judge(&["a.zip"]).assert().code(2);
    outcome.stderr(contains("`../stray` would land outside"));
}
