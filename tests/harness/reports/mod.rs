//! What the real binary prints, in every format.

mod browser;
mod formats;
mod terminal;

use crate::support::{ECHO, Workspace};

/// All that a file's name can hold to break out of a terminal, a page, XML, a table or a shell.
const HOSTILE: &str = "<img src=x>]]>|`$(x)*'\"&\x1b[2J\u{9b}\u{202e}石子";

/// Hostile text in every name, in the case, and on both of a solution's streams.
fn hostile_workspace() -> Workspace {
    let workspace = Workspace::new();
    let shout = r"printf '</script><b>]]>|\033[2J\000\377\302\233\n```\n'";
    workspace
        .case(
            &format!("{HOSTILE}/{HOSTILE}"),
            format!("</script>{HOSTILE}\0\n"),
            format!("</script>{HOSTILE}\0\n"),
        )
        .file(&format!("solutions/{HOSTILE}/echo.sh"), ECHO)
        .file(
            &format!("solutions/{HOSTILE}/{HOSTILE}.sh"),
            format!("#!/bin/sh\n{shout}\n{shout} >&2\n"),
        );
    workspace
}

/// Standard output and standard error, which must be UTF-8, of a run that exits with `code`.
fn streams(command: &mut assert_cmd::Command, code: i32) -> (String, String) {
    let output = command.assert().code(code).get_output().clone();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr))
}

fn assert_inert(text: &str) {
    let commands =
        |character: char| character != '\n' && character.is_control() || character == '\u{202e}';
    assert!(!text.contains(commands), "{text:?}");
}
