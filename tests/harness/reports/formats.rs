use super::{HOSTILE, assert_inert, hostile_workspace, streams};
use crate::support::{ECHO, Workspace};

fn hostile_report(format: &str) -> String {
    let (stdout, _) = streams(&mut hostile_workspace().judge(&["--format", format]), 1);
    assert_inert(&stdout);
    stdout
}

#[test]
fn json_keeps_names_exactly() {
    let report: serde_json::Value = serde_json::from_str(&hostile_report("json")).unwrap();
    assert_eq!(report["problems"][0]["name"], HOSTILE);
    assert_eq!(
        report["problems"][0]["solutions"][0]["cases"][0]["name"],
        HOSTILE
    );
}

#[test]
fn a_snapshot_has_a_line_for_each_solution_and_case() {
    assert_eq!(hostile_report("snapshot").lines().count(), 4);
}

#[test]
fn junit_is_well_formed() {
    let xml = hostile_report("junit");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let totals = ["tests", "failures"].map(|name| document.root_element().attribute(name));
    assert_eq!(totals, [Some("2"), Some("1")]);
    let failure = document
        .descendants()
        .find(|node| node.has_tag_name("failure"));
    assert!(
        failure
            .unwrap()
            .text()
            .unwrap()
            .contains(r"</script><b>]]>|\x1B[2J\x00\xFF")
    );
}

#[test]
fn markdown_keeps_its_table_and_its_code_block() {
    let markdown = hostile_report("markdown");
    let parts: Vec<_> = markdown.split("\n````").collect();
    let [before, code, after] = parts[..] else {
        panic!("{markdown}")
    };
    assert!(code.contains("</script><b>") && !before.contains('<') && !after.contains('<'));
    let rows = after.lines().filter(|line| line.starts_with('|'));
    let bars: Vec<_> = rows
        .map(|row| row.replace(r"\|", "").matches('|').count())
        .collect();
    assert_eq!(bars, [bars[0]; 4]);
}

#[test]
fn a_page_has_only_its_own_markup() {
    let page = hostile_report("html");
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<img") && !page.contains("<b>"));
}

#[test]
fn a_page_in_a_file_has_the_data_of_cases_that_passed_even_when_cached() {
    let workspace = Workspace::new();
    workspace
        .case("1", "marker\n", "marker\n")
        .file("solutions/echo.sh", ECHO);
    workspace.judge(&[]).assert().success();
    workspace
        .judge(&["--format", "html", "--output", "report.html"])
        .assert()
        .success();
    assert!(workspace.read("report.html").contains(r#""marker\n""#));
}

#[test]
#[ignore = "slow"]
fn no_command_saves_its_report_over_a_program_a_case_or_a_setting() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/a/a.sh", crate::support::ECHO)
        .case("a/1", "1", "1");
    let save = ["a", "--format=json", "--output=report.json"];
    let save_as_readme = ["a", "--format=markdown", "--output=README.md"];
    for arguments in [save, save, save_as_readme, save_as_readme] {
        workspace.judge(&arguments).assert().success();
    }
    for (name, content) in [
        ("v.sh", "#!/bin/sh\necho 1"),
        ("a.out", "\x7fELF"),
        ("other.c", "int main() {}"),
        ("other.in", "1"),
        ("other.out", "1"),
        ("problem.yaml", "name: A"),
        ("README.md", "# My solutions"),
        ("cases/b/input.txt", "1"),
    ] {
        workspace.file(name, content);
        for command in [["run", "a"], ["growth", "a"], ["merge", "report.json"]] {
            let output = workspace
                .judge(&command)
                .args(["-o", name])
                .output()
                .unwrap();
            let error = String::from_utf8_lossy(&output.stderr);
            let error = error.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(error.contains("would overwrite"), "{name}: {error}");
            assert_eq!(workspace.read(name), content);
        }
    }
}
