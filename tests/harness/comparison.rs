//! What counts as a right answer, through the real binary.

use crate::support::{ECHO, Workspace};
use predicates::str::contains;
use serde_json::Value;

/// Judges a shell script, on one case with this answer.
fn script(body: &str, answer: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .file("solutions/print", format!("#!/bin/sh\n{body}\n"))
        .case("1", "", answer);
    workspace
}

/// The results of printing each of `outputs` where `answer` is expected.
fn results(flags: &[&str], answer: &str, outputs: &[&str]) -> Vec<Value> {
    // The input is spelled in octal escapes, so that no cleaning of case files can touch it.
    let workspace = Workspace::new();
    workspace.file(
        "solutions/print",
        "#!/bin/sh\nread -r text\nprintf \"$text\"\n",
    );
    for (number, output) in outputs.iter().enumerate() {
        let escaped: String = output.bytes().map(|byte| format!("\\{byte:03o}")).collect();
        workspace.case(&number.to_string(), escaped + "\n", answer);
    }
    workspace.solution(flags)["cases"]
        .as_array()
        .unwrap()
        .clone()
}

fn verdicts(flags: &[&str], answer: &str, outputs: &[&str]) -> Vec<Value> {
    let results = results(flags, answer, outputs).into_iter();
    results.map(|mut case| case["verdict"].take()).collect()
}

const SAME_LINES: [&str; 5] = ["1 2\r\n", "\u{feff}1 2\n", "1 2 \t\n", "1 2", "1  2\n\n\n"];
const OTHER_LINES: [&str; 2] = ["1\n2\n", "\n1 2\n"];

#[test]
fn line_ends_a_bom_and_trailing_blanks_are_forgiven() {
    assert_eq!(verdicts(&[], "1 2\n", &SAME_LINES), ["AC"; 5]);
}

#[test]
#[ignore = "slow"]
fn another_layout_is_wrong_with_a_hint_but_right_as_tokens() {
    let results = results(&[], "1 2\n", &OTHER_LINES);
    assert_eq!(results.len(), 2);
    for case in results {
        assert_eq!(case["verdict"], "WA");
        assert_eq!(case["detail"]["difference"]["hint"], "only-layout");
    }
    let as_tokens = verdicts(&["--compare", "tokens"], "1 2\n", &OTHER_LINES);
    assert_eq!(as_tokens, ["AC"; 2]);
}

#[test]
#[ignore = "slow"]
fn exact_forgives_nothing() {
    let exact = ["--compare", "exact"];
    assert_eq!(verdicts(&exact, "1 2\n", &SAME_LINES), ["WA"; 5]);
    assert_eq!(verdicts(&exact, "1\r\n", &["1\r\n", "1\n"]), ["AC", "WA"]);
}

#[test]
fn any_order_counts_each_line() {
    let outputs = ["b\na 1\na 1", "b\nb\na 1", "b\n1 a\na 1"];
    let verdicts = verdicts(&["--compare", "any-order"], "a 1\na 1\nb\n", &outputs);
    assert_eq!(verdicts, ["AC", "WA", "WA"]);
}

#[test]
#[ignore = "slow"]
fn letter_case_counts_unless_ignored() {
    assert_eq!(verdicts(&[], "Yes\n", &["YES\n"]), ["WA"]);
    assert_eq!(verdicts(&["--ignore-case"], "Yes\n", &["YES\n"]), ["AC"]);
}

#[test]
fn an_empty_answer_asks_for_no_output() {
    assert_eq!(verdicts(&[], "", &["", "x"]), ["AC", "WA"]);
}

#[test]
fn a_byte_that_is_not_text_is_wrong_and_shown_escaped() {
    let workspace = script(r"printf '\377'", "5\n");
    let run = workspace.judge(&[]).assert().code(1);
    run.stdout(contains("WA")).stdout(contains(r"\xFF"));
}

#[test]
fn a_megabyte_on_stderr_is_not_judged() {
    let workspace = script(r"echo 5; printf '%1048576s' x >&2", "5\n");
    assert_eq!(workspace.solution(&[])["verdict"], "AC");
}

#[test]
fn the_right_output_does_not_excuse_a_failing_exit() {
    let workspace = script("echo 5; exit 1", "5\n");
    assert_eq!(workspace.solution(&[])["verdict"], "RE");
}

#[test]
fn a_tolerance_admits_only_near_finite_numbers() {
    let outputs = ["0.5000004", "0.500002", "nan", "inf", "1e999"];
    let verdicts = verdicts(&["--float-tolerance", "1e-6"], "0.5", &outputs);
    assert_eq!(verdicts, ["AC", "WA", "WA", "WA", "WA"]);
}

#[test]
fn without_a_tolerance_every_digit_counts() {
    let outputs = ["9007199254740992", "9007199254740993"];
    assert_eq!(verdicts(&[], "9007199254740993", &outputs), ["WA", "AC"]);
}

#[test]
#[ignore = "slow"]
fn case_files_read_the_same_however_they_were_saved() {
    let clean = "2 é\n3\n";
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let ways: [(&str, Vec<u8>); 4] = [
        ("crlf", windows.into()),
        ("bom", marked.clone().into()),
        ("utf-16le", utf16(u16::to_le_bytes)),
        ("utf-16be", utf16(u16::to_be_bytes)),
    ];
    let (answers, inputs) = (Workspace::new(), Workspace::new());
    answers.file("solutions/echo", ECHO);
    // The comparison would forgive a CR or a BOM that was passed through; a count does not.
    inputs.file("solutions/count", "#!/bin/sh\nexec wc -c\n");
    for (way, saved) in &ways {
        answers.case(way, clean, saved);
        inputs.case(way, saved, clean.len().to_string());
    }
    answers.judge(&[]).assert().success();
    inputs.judge(&[]).assert().success();
}

#[test]
#[ignore = "slow"]
fn a_wrong_integer_within_the_tolerance_gets_a_warning_until_the_problem_decides() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/a.sh", ECHO)
        .case("1", "1000000001 0.5", "1000000000 0.5");
    let judge = |setting: &str, flags: &[&str]| {
        let settings = format!("[compare]\nfloat_tolerance = 1e-6\n{setting}");
        let output = workspace
            .file("judge.toml", settings)
            .judge(flags)
            .output()
            .unwrap();
        let warns = String::from_utf8_lossy(&output.stderr).contains("exact_integers");
        (output.status.code().unwrap(), warns)
    };
    assert_eq!(judge("", &[]), (0, true));
    assert_eq!(judge("", &[]), (0, true), "a cached result warns too");
    assert_eq!(judge("exact_integers = false", &[]), (0, false));
    assert_eq!(judge("exact_integers = true", &[]), (1, false));
    assert_eq!(judge("", &["--exact-integers"]), (1, false));
}

#[test]
#[ignore = "slow"]
fn the_flag_for_exact_drops_what_the_problem_forgives() {
    let workspace = Workspace::new();
    workspace
        .file("solutions/a.sh", ECHO)
        .file(
            "judge.toml",
            "[compare]\nfloat_tolerance = 1e-3\nignore_case = true",
        )
        .case("1", "0.5001", "0.5")
        .case("2", "yes", "YES");
    let verdicts = |flags: &[&str]| {
        let solution = workspace.solution(flags);
        [0, 1].map(|case| solution["cases"][case]["verdict"].clone())
    };
    assert_eq!(verdicts(&[]), ["AC", "AC"]);
    assert_eq!(verdicts(&["--compare=exact"]), ["WA", "WA"]);
    assert_eq!(
        verdicts(&["--compare=exact", "--float-tolerance=1e-3"]),
        ["AC", "WA"]
    );
}
