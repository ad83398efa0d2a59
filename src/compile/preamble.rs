//! The directives with which a C++ file starts, down to the `#include` of the precompiled header.
//!
//! GCC uses no precompiled header after a pragma, or after a macro that the header mentions. So the
//! preamble is precompiled together with the header, and the source includes that in its place.

use serde::{Deserialize, Serialize};

use crate::model::pattern;

pub const HEADER_FILE: &str = "judge-preamble.h";
pub const PRAGMAS_FILE: &str = "judge-pragmas.h";

/// A comment, a line continuation, a literal, a word, or any other character.
const TOKEN: &str = concat!(
    r"(?s)//(?:\\[ \t\r]*\n|[^\n])*|/\*.*?\*/|\\[ \t\r]*\n",
    r#"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|\w+|."#
);
/// The directives that mean the same in a header. The pragmas also mean the same when repeated, or
/// are unknown to GCC.
const MOVABLE: &str = concat!(
    r#"^#(?:define|undef|if|ifdef|ifndef|elif|else|endif)\b|^#include\s*[<"]"#,
    r"|^#pragma\s+(?:GCC\s+)?(?:optimi|target|diagnostic\s+ignored|comment|warning|region)"
);
/// In a condition, these would tell the header from the source.
const PLACE_MACROS: [&str; 3] = ["__INCLUDE_LEVEL__", "__LINE__", "__COUNTER__"];

/// One directive a line, without comments, so that files from one template share a header.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preamble(Vec<String>);

impl Preamble {
    /// Also returns the source with its preamble replaced, and every other line where it was.
    /// Returns `None` unless `header` is included after other directives, and before any code.
    pub fn split(source: &[u8], header: &str) -> Option<(Self, Vec<u8>)> {
        let text = String::from_utf8_lossy(source);
        let text = text.trim_start_matches('\u{FEFF}');
        let (directives, end) = directives_through(text, header)?;
        // GCC also ends a line at a lone CR.
        if directives.len() < 2 || text[..end].replace("\r\n", "").contains('\r') {
            return None;
        }
        let lines = text[..end].matches('\n').count();
        let rest = source.splitn(lines + 1, |&byte| byte == b'\n').last()?;
        let includes = format!("#include <{HEADER_FILE}>\n#include <{PRAGMAS_FILE}>\n");
        let replaced = [includes.as_bytes(), &b"\n".repeat(lines - 2), rest].concat();
        Some((Self(directives), replaced))
    }

    pub fn has_pragma(&self) -> bool {
        self.pragmas().next().is_some()
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.0.iter().any(|directive| directive.contains(text))
    }

    /// The content of [`HEADER_FILE`]. A macro records each pragma that no `#if` skipped.
    pub fn header(&self) -> String {
        let mut lines = self.0.clone();
        for (index, _) in self.pragmas() {
            lines[index] += &format!("\n#define JUDGE_PRAGMA_{index}");
        }
        lines.join("\n") + "\n"
    }

    /// The content of [`PRAGMAS_FILE`]. A precompiled header keeps what a pragma did to its own
    /// functions, but GCC forgets the pragma for the code that follows.
    pub fn repeated_pragmas(&self) -> String {
        let repeat = |(index, pragma)| format!("#ifdef JUDGE_PRAGMA_{index}\n{pragma}\n#endif\n");
        self.pragmas().map(repeat).collect()
    }

    fn pragmas(&self) -> impl Iterator<Item = (usize, &String)> {
        (self.0.iter().enumerate()).filter(|(_, directive)| directive.starts_with("#pragma"))
    }
}

/// The directives until `header` is included and every `#if` is closed, and the offset after them.
fn directives_through(text: &str, header: &str) -> Option<(Vec<String>, usize)> {
    let movable = pattern(MOVABLE);
    let (mut directives, mut line) = (Vec::new(), String::new());
    let (mut depth, mut is_included) = (0, false);
    for token in pattern(TOKEN).find_iter(text) {
        match token.as_str() {
            comment if comment.starts_with("//") || comment.starts_with("/*") => line.push(' '),
            continuation if continuation.starts_with('\\') && continuation.ends_with('\n') => {}
            "\n" if line.trim().is_empty() => {}
            "\n" => {
                let directive = format!("#{}", line.trim().strip_prefix('#')?.trim_start());
                let is_condition = directive.starts_with("#if") || directive.starts_with("#elif");
                let depends_on_place =
                    is_condition && PLACE_MACROS.iter().any(|name| directive.contains(name));
                let was_misread = directive.contains("R\"") || directive.contains('\u{FFFD}');
                if !movable.is_match(&directive) || depends_on_place || was_misread {
                    return None;
                }
                depth += i32::from(directive.starts_with("#if"));
                depth -= i32::from(directive.starts_with("#endif"));
                is_included |= directive.starts_with("#include") && directive.contains(header);
                directives.push(directive);
                if is_included && depth == 0 {
                    return Some((directives, token.end()));
                }
                line.clear();
            }
            other => line.push_str(other),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(source: &[u8]) -> Option<(Vec<String>, String)> {
        let (preamble, replaced) = Preamble::split(source, "all.h")?;
        Some((preamble.0, String::from_utf8(replaced).unwrap()))
    }

    #[test]
    fn comments_go_and_lines_keep_their_numbers() {
        let source = b"\xEF\xBB\xBF/* \xE9\n#define NO */\r\n # define URL \\\n\"a://b\" // c\\\n\
            #define NO\n#if X\n#include <all.h>\n#endif\r\nint x;\n";
        let (directives, replaced) = split(source).unwrap();
        let expected = [
            "#define URL \"a://b\"",
            "#if X",
            "#include <all.h>",
            "#endif",
        ];
        assert_eq!(directives, expected);
        assert_eq!(replaced.lines().nth(8), Some("int x;"));
        assert!(!replaced.contains("define"));
    }

    #[test]
    fn only_directives_that_mean_the_same_in_a_header_are_moved() {
        for top in [
            "",
            "int x;\n#define A\n",
            "#pragma pack(1)\n",
            "#pragma GCC push_options\n",
            "#line 7\n",
            "#include __FILE__\n",
            "#if __INCLUDE_LEVEL__\n#endif\n",
            "#define A R\"(\"//)\"\n",
            "// a\r#define B\n#define C\n",
            "#ifdef UNCLOSED\n",
        ] {
            let source = format!("{top}#include <all.h>\nint main() {{}}\n");
            assert_eq!(split(source.as_bytes()), None, "{top}");
        }
    }
}
