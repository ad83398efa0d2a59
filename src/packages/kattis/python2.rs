//! Tells Python 2 from Python 3. Old packages hold both under `.py`, and the wrong interpreter
//! gives RE.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::compile::shebang;
use crate::store::text;

/// A `print` statement, or a built-in that Python 3 removed, outside comments and strings.
static PYTHON2_ONLY: LazyLock<Regex> = LazyLock::new(|| {
    let statement = r#"(?:^|:)\s*print +(?:["'\d]|\w+\s*$|\w+[(\[.,])"#;
    let name = r"\b(?:raw_input|xrange)\b";
    Regex::new(&format!(r##"(?m)^[^#"'\n]*(?:{statement}|{name})"##)).expect("the pattern is valid")
});

/// Signs that a program is written to run under both versions.
static PORTABLE: LazyLock<Regex> = LazyLock::new(|| {
    let defined = r"\b(?:raw_input|xrange) *=[^=]|(?:def|import) .*\b(?:raw_input|xrange)\b";
    Regex::new(&format!("NameError|version_info|{defined}")).expect("the pattern is valid")
});

/// Decides by the extension and the `#!` line. If neither gives the version, the source itself is
/// examined, but only in a legacy package.
pub fn is_python2(path: &Path, is_legacy: bool) -> bool {
    let shebang = shebang(path).unwrap_or_default();
    let extension = path.extension().unwrap_or_default();
    let is_ambiguous = is_legacy && extension == "py" && !shebang.contains('3');
    extension == "py2"
        || shebang.contains("python2")
        || (is_ambiguous && text::read(path, 1 << 20).is_ok_and(|source| needs_python2(&source)))
}

fn needs_python2(source: &str) -> bool {
    // Drops the contents of triple-quoted strings.
    let code: String = source.split(r#"""""#).step_by(2).collect();
    PYTHON2_ONLY.is_match(&code) && !PORTABLE.is_match(&code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_python_3_cannot_run_counts() {
        for source in [
            "read = raw_input",
            "for i in xrange(3): pass",
            "print n",
            "if n: print 'a'",
        ] {
            assert!(needs_python2(source), "{source}");
        }
        for source in [
            "print (n)",
            "print(input())  # was raw_input",
            "print('xrange')",
            "\"\"\"\nprint it\n\"\"\"",
            "xrange = range\nfor i in xrange(3): pass",
            "try: input = raw_input\nexcept NameError: pass",
        ] {
            assert!(!needs_python2(source), "{source}");
        }
    }
}
