//! Shows the expected and the actual output around the first token that differs.

use anstyle::Style;

use crate::model::{Difference, Snippet};
use crate::report::style::{BAD, GOOD, QUIET, paint};
use crate::report::text::{clip, clip_start, width, with_blanks_shown};

/// The most columns shown before the token.
const LEAD_COLUMNS: usize = 28;
const LINE_END: &str = "(end of line)";

pub struct Excerpts {
    pub expected: String,
    pub actual: String,
    /// Carets under the actual token.
    pub underline: String,
}

pub fn excerpts(difference: &Difference, columns: usize) -> Excerpts {
    let shared = long_common_prefix(difference);
    let line = |snippet: &Option<Snippet>, style, end_marker| match snippet {
        Some(snippet) => excerpt(snippet, shared, style, columns),
        None => (paint(QUIET, end_marker), "^".to_owned()),
    };
    let (expected, _) = line(&difference.expected, GOOD, "(end of answer)");
    let (actual, underline) = line(&difference.actual, BAD, "(end of output)");
    Excerpts {
        expected,
        actual,
        underline: paint(BAD, &underline),
    }
}

/// The length of the two tokens' common prefix, if it is so long that it would push their
/// difference out of view; otherwise 0.
fn long_common_prefix(difference: &Difference) -> usize {
    let (Some(expected), Some(actual)) = (&difference.expected, &difference.actual) else {
        return 0;
    };
    let pairs = expected.token.chars().zip(actual.token.chars());
    let shared = pairs
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    let is_long = width(&with_blanks_shown(&expected.token[..shared])) > LEAD_COLUMNS;
    if is_long { shared } else { 0 }
}

/// Returns the snippet's line, and the line of carets that goes under its token.
fn excerpt(snippet: &Snippet, shared: usize, style: Style, columns: usize) -> (String, String) {
    let (start, rest) = snippet.token.split_at(shared);
    let lead = clip_start(
        &with_blanks_shown(&format!("{}{start}", snippet.before)),
        LEAD_COLUMNS,
    );
    let indent = " ".repeat(width(&lead));
    if snippet.token.is_empty() && snippet.after.is_empty() {
        return (lead + &paint(QUIET, LINE_END), indent + "^");
    }
    let available = columns - indent.len();
    let token = clip(&with_blanks_shown(rest), available - 1);
    let after = clip(
        &with_blanks_shown(&snippet.after),
        available - width(&token),
    );
    let carets = "^".repeat(width(&token).max(1));
    (lead + &paint(style, &token) + &after, indent + &carets)
}
