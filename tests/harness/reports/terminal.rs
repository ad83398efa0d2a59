use std::io::Read;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::Stdio;

use assert_cmd::Command;
use unicode_width::UnicodeWidthStr;

use super::{assert_inert, hostile_workspace, streams};
use crate::support::{ECHO, JUDGE, Workspace};

fn sum_workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .case("sum/sample/1", "1 yes\n", "1 yes\n")
        .case("sum/sample/2", "2 yes\n3\n", "2 yes\n3\n")
        .file("solutions/sum/echo.sh", ECHO)
        .file("solutions/sum/wrong_answer/mute.sh", "#!/bin/sh\n");
    workspace
}

#[test]
fn a_wrong_answer_is_shown_with_all_that_it_takes_to_fix_it() {
    let workspace = sum_workspace();
    workspace.file(
        "solutions/sum/shout.sh",
        "#!/bin/sh\necho shouting >&2\nexec tr a-z A-Z\n",
    );
    let (stdout, stderr) = streams(&mut workspace.judge(&[]), 1);
    let explanation = &stdout[stdout.find("FAIL  sum/shout.sh").unwrap()..];
    let (explanation, summary) = explanation.trim_end().rsplit_once("\n\n").unwrap();
    insta::assert_snapshot!(explanation, @r"
    FAIL  sum/shout.sh: WA on sample/1

           input  1 yes
        expected  1·yes
          actual  1·YES
                    ^^^ line 1, token 2
          stderr  shouting
            hint  only the letter case differs; --ignore-case ignores it
            also  WA on sample/2
           rerun  judge sum/shout.sh --case sample/1
    ");
    assert!(summary.starts_with("FAIL  1 failed, 1 accepted, 1 rejected as declared (6 runs"));
    assert_eq!(
        stderr.matches("FAIL  sum/shout.sh: WA on sample/").count(),
        1
    );
    assert!(!stderr.contains("mute.sh"), "{stderr}");
}

#[test]
fn a_declared_failure_is_no_problem() {
    let (stdout, stderr) = streams(&mut sum_workspace().judge(&[]), 0);
    assert!(
        stdout.contains("  ok  wrong_answer/mute.sh  WA"),
        "{stdout}"
    );
    assert!(!(stdout + &stderr).contains("FAIL"));
}

#[test]
fn a_crash_names_its_signal() {
    let workspace = sum_workspace();
    workspace.file("solutions/sum/crash.sh", "#!/bin/sh\nkill -SEGV $$\n");
    let (stdout, _) = streams(&mut workspace.judge(&["sum/crash.sh"]), 1);
    assert!(
        stdout.contains("RE on sample/1") && stdout.contains("SIGSEGV"),
        "{stdout}"
    );
}

#[test]
fn hostile_text_fits_eighty_columns_and_commands_nothing() {
    let workspace = hostile_workspace();
    let (stdout, stderr) = streams(&mut workspace.judge(&[]), 1);
    assert!(stdout.contains(r"\x1B[2J\x00\xFF\u{9B}"), "{stdout}");
    let (list, _) = streams(&mut workspace.judge(&["list"]), 0);
    for text in [stdout, stderr, list] {
        assert_inert(&text);
        assert!(text.lines().all(|line| line.width() <= 80), "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn the_rerun_command_can_be_pasted() {
    let workspace = Workspace::new();
    let case = format!("it's [a] $case* {}", "long ".repeat(20).trim_end());
    workspace
        .case(&case, "1\n", "2\n")
        .case("other", "1\n", "2\n")
        .file("solutions/a b.sh", ECHO)
        .file("solutions/c.sh", ECHO);
    let (stdout, _) = streams(&mut workspace.judge(&["--ignore-case"]), 1);
    let (_, rest) = stdout.split_once(" rerun").unwrap();
    let (command, _) = rest.split_once("\n\n").unwrap();
    assert!(
        command.contains("--ignore-case") && command.contains("\\\n"),
        "{command}"
    );

    let mut shell = Command::new("/bin/sh");
    shell
        .args([
            "-c",
            &format!("PATH=\"$0:$PATH\"\n{command} --format snapshot"),
        ])
        .arg(Path::new(JUDGE).parent().unwrap())
        .current_dir(workspace.root())
        .env("JUDGE_CACHE_DIR", workspace.cache());
    let (rerun, _) = streams(&mut shell, 1);
    let rows: Vec<_> = rerun.lines().skip(1).collect();
    assert_eq!(rows, [format!("  WA   {case}")]);
}

/// Both streams, as a terminal receives them.
fn on_a_terminal(workspace: &Workspace, no_color: &str) -> String {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let screen: OwnedFd = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).unwrap();
    unlockpt(&screen).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let terminal = || std::fs::File::options().write(true).open(&name).unwrap();
    let mut judge = workspace
        .process(&["--fresh"])
        .envs([("TERM", "xterm"), ("NO_COLOR", no_color)])
        .env_remove("CLICOLOR")
        .stdin(Stdio::null())
        .stdout(terminal())
        .stderr(terminal())
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // Linux ends the stream with an error.
    let _ = std::fs::File::from(screen).read_to_end(&mut shown);
    assert!(judge.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}

#[test]
#[ignore = "slow"]
fn only_a_terminal_gets_a_bar_and_colour_and_no_color_is_obeyed() {
    let workspace = sum_workspace();
    let style = regex_lite::Regex::new("\x1b\\[[0-9;]*m").unwrap();
    let coloured = on_a_terminal(&workspace, "");
    assert!(
        coloured.contains("\x1b[32mok") && coloured.contains("/4 "),
        "{coloured:?}"
    );
    let plain = on_a_terminal(&workspace, "1");
    assert!(
        plain.contains("  ok  echo.sh") && !style.is_match(&plain),
        "{plain:?}"
    );

    let (stdout, stderr) = streams(workspace.judge(&[]).env("TERM", "xterm"), 0);
    assert_inert(&(stdout + &stderr));
}
