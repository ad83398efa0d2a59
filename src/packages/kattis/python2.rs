//! Tells Python 2 from Python 3. Old packages hold both under `.py`, and the wrong interpreter
//! gives RE.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::compile::{EXECUTABLE, identify, shebang};
use crate::model::{Languages, Source};
use crate::store::{text, walk};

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

/// Decides as problemtools does: Python 2 must have at least as many files as Python 3, where a
/// `.py` file counts for 3, and with `python2` in its `#!` line for 2 as well. In a legacy package, a
/// file that only Python 2 can run decides too.
pub fn is_python2(source: &Source, is_legacy: bool, languages: &Languages) -> bool {
    let language = identify(source, languages).map(|language| language.name.as_str());
    if !matches!(language, Ok("python" | "python2" | EXECUTABLE)) {
        return false;
    }
    let files = match source.path.is_dir() {
        true => walk::tree(&source.path, |folder| !walk::is_installation(&folder.path)),
        false => walk::Entry::at(&source.path).map(|file| vec![file]),
    };
    let (mut for_two, mut for_three) = (0, 0);
    for walk::Entry { path, .. } in files.unwrap_or_default() {
        let shebang = shebang(&path).unwrap_or_default();
        let extension = path.extension().unwrap_or_default();
        let is_ambiguous = is_legacy && extension == "py" && !shebang.contains('3');
        if is_ambiguous && text::read(&path, 1 << 20).is_ok_and(|code| needs_python2(&code)) {
            return true;
        }
        for_two += usize::from(extension == "py2" || shebang.contains("python2"));
        for_three += usize::from(extension == "py" || extension == "py3");
    }
    for_two >= for_three.max(1)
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
