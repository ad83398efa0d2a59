//! Escapes untrusted text for display, and clips or wraps it to fit.
//!
//! Escape first, then measure and cut: an escape is wider than the character it stands for.

use std::fmt::Write;

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthChar;

/// The columns that terminal output fits in.
pub const COLUMNS: usize = 80;

/// Escapes control characters, except newlines.
pub fn printable(text: &str) -> String {
    escape(text, |character| character != '\n' && is_control(character))
}

/// Escapes control characters, newlines included.
pub fn one_line(text: &str) -> String {
    escape(text, is_control)
}

/// Like `one_line`, and also makes blanks and zero-width characters visible.
pub fn with_blanks_shown(text: &str) -> String {
    let needs_escape = |character: char| {
        let is_unusual_blank = character != ' ' && character.is_whitespace();
        is_control(character) || is_unusual_blank || character.width() == Some(0)
    };
    escape(text, needs_escape).replace(' ', "·")
}

/// The printable lines of a message, with tabs as indentation and no blank lines at the end.
pub fn lines_of(message: &str) -> impl Iterator<Item = String> {
    let lines = message.trim_end().lines();
    lines.map(|line| one_line(&line.trim_end().replace('\t', "    ")))
}

/// Whether `character` can control a terminal, reorder or hide the text around it, or break XML.
pub fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}'
            | '\u{FFFE}' | '\u{FFFF}')
}

fn escape(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            _ if !needs_escape(character) => shown.write_char(character),
            '\n' | '\r' | '\t' => write!(shown, "{}", character.escape_default()),
            '\0'..='\x7F' => write!(shown, "\\x{code:02X}"),
            _ => write!(shown, "\\u{{{code:X}}}"),
        };
    }
    shown
}

/// The most columns that `text` takes in a terminal. Style escapes take none.
pub fn width(text: &str) -> usize {
    strip_str(text).flat_map(str::chars).map(columns_of).sum()
}

fn columns_of(character: char) -> usize {
    match character {
        // This variation selector turns the preceding symbol into an emoji, two columns wide.
        '\u{FE0F}' => 1,
        _ => character.width().unwrap_or(0),
    }
}

pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

pub fn pad_start(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// Cuts the end off `text` to fit `columns`, and marks the cut with `…`.
pub fn clip(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let kept = fitting_bytes(text.chars(), columns.saturating_sub(1));
    format!("{}…", &text[..kept])
}

/// Cuts the start off `text` to fit `columns`, so that a path keeps its file name.
pub fn clip_start(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let kept = fitting_bytes(text.chars().rev(), columns.saturating_sub(1));
    format!("…{}", &text[text.len() - kept..])
}

/// The length in bytes of the leading `characters` that fit in `columns`.
fn fitting_bytes(characters: impl Iterator<Item = char>, columns: usize) -> usize {
    let mut used = 0;
    let fitting = characters.take_while(|&character| {
        used += columns_of(character);
        used <= columns
    });
    fitting.map(char::len_utf8).sum()
}

/// Breaks a line at spaces. A word is split only if it is longer than `columns`.
pub fn wrap(line: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = line;
    loop {
        let fitting = fitting_bytes(rest.chars(), columns.max(2));
        if fitting == rest.len() {
            lines.push(rest.to_owned());
            return lines;
        }
        let last_space = rest[..rest.ceil_char_boundary(fitting + 1)].rfind(' ');
        let after_a_word = last_space.filter(|&space| !rest[..space].trim().is_empty());
        let (head, tail) = rest.split_at(after_a_word.unwrap_or(fitting));
        lines.push(head.trim_end().to_owned());
        rest = tail.trim_start_matches(' ');
    }
}

/// Escapes `message` and wraps it to `columns`.
pub fn paragraph(message: &str, columns: usize) -> Vec<String> {
    let lines = lines_of(message);
    lines.flat_map(|line| wrap(&line, columns)).collect()
}

/// A hanging indent: puts `label` before the first line, and indents the others to match.
pub fn hang(label: &str, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let indent = " ".repeat(width(label));
    let margins = std::iter::once(label).chain(std::iter::repeat(indent.as_str()));
    let joined = margins.zip(lines);
    joined
        .map(|(margin, line)| format!("{margin}{line}").trim_end().to_owned())
        .collect()
}

/// Wraps `message` to the terminal's width, with a hanging indent after `label`.
pub fn labelled(label: &str, message: &str) -> Vec<String> {
    hang(label, paragraph(message, COLUMNS - width(label)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn controls_of_every_kind_are_spelled_out() {
        let shown = printable("a\x1b[2J\0\x7f\r\t\u{9b}\u{202e}\u{2066}é\n");
        assert_eq!(
            shown,
            "a\\x1B[2J\\x00\\x7F\\r\\t\\u{9B}\\u{202E}\\u{2066}é\n"
        );
        assert_eq!(one_line("a\nb"), "a\\nb");
        assert_eq!(
            with_blanks_shown("1 2\u{a0}3\u{200d}"),
            "1·2\\u{A0}3\\u{200D}"
        );
    }

    #[test]
    fn wide_characters_count_twice() {
        assert_eq!(clip("石子游戏", 6), "石子…");
        assert_eq!(clip_start("石子游戏", 6), "…游戏");
        assert_eq!(pad("石", 3), "石 ");
    }

    #[test]
    fn lines_break_between_words_where_they_can() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("  abcdefgh i", 6), ["  abcd", "efgh i"]);
    }

    proptest! {
        #![proptest_config(crate::model::seeded(200))]

        #[test]
        fn any_text_fits_and_loses_nothing(
            characters in prop::collection::vec(prop_oneof![any::<char>(), Just(' ')], 0..60),
            columns in 3..20_usize,
        ) {
            let line = one_line(&String::from_iter(characters));
            prop_assert!(!line.contains(is_control));
            prop_assert!(width(&clip(&line, columns)) <= columns);
            prop_assert!(width(&clip_start(&line, columns)) <= columns);
            let lines = wrap(&line, columns);
            prop_assert!(lines.iter().all(|line| width(line) <= columns));
            let without_blanks = |text: &str| text.replace(char::is_whitespace, "");
            prop_assert_eq!(without_blanks(&lines.concat()), without_blanks(&line));
        }
    }
}
