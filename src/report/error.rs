//! Prints an error: its location, its cause and its fix.

use std::io::{self, Write};

use anstyle::Style;

use super::style::{ADVICE, BAD, paint};
use super::text::{hang, lines_of};
use crate::model::Error;

/// Lines are not wrapped, so that editors can follow `path:line:column` and `grep` can match them.
pub fn write_error(error: &Error, out: &mut dyn Write) -> io::Result<()> {
    let part =
        |style: Style, label: &str, text: &str| hang(&(paint(style, label) + " "), lines_of(text));
    let mut lines = part(BAD, "error:", &error.to_string());
    if let Error::Fault(fault) = error {
        lines.extend(part(ADVICE, "  fix:", &fault.fix));
    }
    super::write_lines(&lines, out)
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::plain;
    use super::*;

    #[test]
    fn an_error_has_a_place_a_cause_and_a_fix() {
        let error = Error::at("cases/\x1b.in", "it is invalid:\nn is odd", "make n even");
        let text = plain(|out| write_error(&error.on_line(1, 2), out));
        insta::assert_snapshot!(text, @r"
        error: cases/\x1B.in:1:2: it is invalid:
               n is odd
          fix: make n even
        ");
    }
}
