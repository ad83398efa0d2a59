//! The command that repeats one run, written so that it can be pasted into a shell.

use super::text::{is_control, width};

/// Builds the command that a report suggests for repeating a failure.
#[derive(Debug, Clone)]
pub struct RerunCommand {
    /// `judge`, and the flags that a rerun needs.
    pub prefix: Vec<String>,
}

impl Default for RerunCommand {
    fn default() -> Self {
        Self {
            prefix: vec!["judge".to_owned()],
        }
    }
}

impl RerunCommand {
    /// The unquoted words of the command that reruns `target`, on one case or on all.
    pub(super) fn words(&self, target: &str, case: Option<&str>) -> Vec<String> {
        let selection = match case.map(glob::Pattern::escape) {
            Some(glob) if glob.starts_with('-') => vec![format!("--case={glob}")],
            Some(glob) => vec!["--case".to_owned(), glob],
            None => Vec::new(),
        };
        let (prefix, target) = (self.prefix.clone(), target.to_owned());
        if target.starts_with('-') {
            [prefix, selection, vec!["--".to_owned(), target]].concat()
        } else {
            [prefix, vec![target], selection].concat()
        }
    }
}

/// Wraps a command to `columns`, ending each line but the last with a backslash. The lines must be
/// printed unindented, because a word that is too long for one line continues on the next.
pub fn command_lines(words: &[String], columns: usize) -> Vec<String> {
    let whole = command(words);
    if width(&whole) <= columns {
        return vec![whole];
    }
    let max_width = columns - r" \".len();
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in words {
        let quoted = quote(word);
        if !line.is_empty() {
            line.push(' ');
            if width(&line) + width(&quoted) > max_width {
                lines.push(std::mem::take(&mut line) + "\\");
            }
        }
        let mut piece = String::new();
        for character in word.chars() {
            if width(&quote(&format!("{piece}{character}"))) > max_width {
                lines.push(quote(&std::mem::take(&mut piece)) + "\\");
            }
            piece.push(character);
        }
        line += &quote(&piece);
    }
    lines.push(line);
    lines
}

pub fn command(words: &[String]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| quote(word)).collect();
    quoted.join(" ")
}

/// Quotes `word` for a shell. Unlike `shlex`, this never leaves a control character in the text.
fn quote(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./:,+@=".contains(character);
    if word.contains(is_control) {
        let escape = |byte: u8| match char::from(byte) {
            plain if plain.is_ascii() && is_plain(plain) => plain.to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("$'{}'", word.bytes().map(escape).collect::<String>())
    } else if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_are_neither_globs_nor_flags_nor_shell() {
        let rerun = |target, case| command(&RerunCommand::default().words(target, case));
        assert_eq!(
            rerun("p/a.rs", Some("sample/1")),
            "judge p/a.rs --case sample/1"
        );
        assert_eq!(
            rerun("it's $x.c", Some("a*")),
            r"judge 'it'\''s $x.c' --case 'a[*]'"
        );
        assert_eq!(rerun("-a.c", Some("-1")), "judge --case=-1 -- -a.c");
        assert_eq!(rerun("a\x1b'.c", None), r"judge $'a\033\047.c'");
    }

    proptest! {
        #![proptest_config(crate::model::seeded(64))]

        #[test]
        fn a_wrapped_command_reads_back_the_same(
            words in prop::collection::vec("[ -~é石]{0,40}", 1..5),
        ) {
            let lines = command_lines(&words, 24);
            prop_assert!(lines.iter().all(|line| width(line) <= 24));
            let joined = lines.join("\n").replace("\\\n", "");
            prop_assert_eq!(shlex::split(&joined), Some(words));
        }
    }
}
