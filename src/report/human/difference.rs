//! Expected against actual, at the first token that differs.

use anstyle::Style;

use crate::model::{Difference, Snippet};
use crate::report::style::{BAD, GOOD, QUIET, paint};
use crate::report::text::{clip, clip_start, width, with_blanks_shown};

/// The most columns shown before the token.
const LEAD: usize = 28;
const LINE_END: &str = "(end of line)";

pub struct Excerpts {
    pub expected: String,
    pub actual: String,
    /// Carets under the actual token.
    pub underline: String,
}

pub fn excerpts(difference: &Difference, columns: usize) -> Excerpts {
    let shared = shared_start(difference);
    let line = |snippet: &Option<Snippet>, style, ended| match snippet {
        Some(snippet) => excerpt(snippet, shared, style, columns),
        None => (paint(QUIET, ended), "^".to_owned()),
    };
    let (expected, _) = line(&difference.expected, GOOD, "(end of answer)");
    let (actual, underline) = line(&difference.actual, BAD, "(end of output)");
    Excerpts {
        expected,
        actual,
        underline: paint(BAD, &underline),
    }
}

/// How many bytes of two long tokens to treat as lead, so that the place where they part shows.
fn shared_start(difference: &Difference) -> usize {
    let (Some(expected), Some(actual)) = (&difference.expected, &difference.actual) else {
        return 0;
    };
    let pairs = expected.token.chars().zip(actual.token.chars());
    let shared = pairs
        .take_while(|(a, b)| a == b)
        .map(|(a, _)| a.len_utf8())
        .sum();
    let is_long = width(&with_blanks_shown(&expected.token[..shared])) > LEAD;
    if is_long { shared } else { 0 }
}

fn excerpt(snippet: &Snippet, shared: usize, style: Style, columns: usize) -> (String, String) {
    let (start, rest) = snippet.token.split_at(shared);
    let lead = clip_start(
        &with_blanks_shown(&format!("{}{start}", snippet.before)),
        LEAD,
    );
    let indent = " ".repeat(width(&lead));
    if snippet.token.is_empty() && snippet.after.is_empty() {
        return (lead + &paint(QUIET, LINE_END), indent + "^");
    }
    let room = columns - indent.len();
    let token = clip(&with_blanks_shown(rest), room - 1);
    let after = clip(&with_blanks_shown(&snippet.after), room - width(&token));
    let carets = "^".repeat(width(&token).max(1));
    (lead + &paint(style, &token) + &after, indent + &carets)
}
