//! Explaining a crash: where and why, read from a run with checks on.

use std::sync::Arc;

use super::{PreparedProblem, Worker};
use crate::check::CaseData;
use crate::compile::Program;
use crate::model::{Crash, Language, Result, Source, pattern};
use crate::store::text;

/// Words of sanitizers and libraries, and what they mean to the author of a solution.
const PLAIN_WORDS: &[(&str, &str)] = &[
    ("buffer-overflow", "index out of range"),
    ("buffer-underflow", "index out of range"),
    ("size()' failed", "index out of range"),
    ("_M_range_check", "index out of range"),
    ("out of bounds for type", "index out of range"),
    ("insufficient space for an object", "index out of range"),
    ("empty()' failed", "the container is empty"),
    ("stack-overflow", "stack overflow"),
    ("StackOverflowError", "stack overflow"),
    ("Stack_overflow", "stack overflow"),
    ("Runtime error 200", "division by zero"),
    ("Runtime error 201", "index out of range"),
    ("Runtime error 202", "stack overflow"),
    ("Runtime error 216", "invalid memory access"),
    ("use-after", "use of memory that was freed"),
    ("SEGV", "invalid memory access"),
    ("FPE", "division by zero"),
    ("ABRT", "aborted"),
];

impl PreparedProblem<'_> {
    /// Runs a case on which `program` crashed once more, in a debug build of its `source`. If that
    /// shows nothing, the `stderr` of the first run is read.
    pub(super) fn explain_crash(
        &self,
        worker: &mut Worker,
        source: &Source,
        program: &Arc<Program>,
        case: CaseData,
        stderr: &str,
    ) -> Result<Option<Crash>> {
        let (engine, language) = (worker.engine, &program.language);
        if language.crash_causes.is_empty() {
            return Ok(None);
        }
        let read = |stderr: &str| read_report(language, &program.file_names, stderr);
        let mut rerun = || {
            let checked = match language.debug_flags.is_empty() {
                true => program.clone(),
                false => engine
                    .build_with_driver(self.problem, source, true)
                    .ok()?
                    .ok()?,
            };
            let attempt = self
                .trial(&checked, case)
                .attempt(worker.runner().ok()?)
                .ok()?;
            read(&checked.stderr(&attempt.outcome))
        };
        let crash = rerun();
        engine.cancel().check()?;
        Ok(crash.or_else(|| read(stderr)))
    }
}

/// `files` are the names of the user's own sources, among which to look for the place.
fn read_report(language: &Language, files: &[String], stderr: &str) -> Option<Crash> {
    // Python lists the innermost call and the final exception last; all others list them first.
    let innermost_last = stderr.contains("(most recent call last)");
    let pick = |mut found: Vec<(String, Option<u32>)>| {
        found.truncate(if innermost_last { found.len() } else { 1 });
        found.pop()
    };
    let search = |text: &str| {
        let pattern = pattern(text);
        let groups = pattern.captures_iter(stderr);
        let number = |group: Option<regex_lite::Match>| group?.as_str().parse().ok();
        pick(
            groups
                .filter_map(|groups| {
                    Some((groups.get(1)?.as_str().to_owned(), number(groups.get(2))))
                })
                .collect(),
        )
    };

    let (reported, _) = language
        .crash_causes
        .iter()
        .find_map(|cause| search(cause))?;
    let reported = text::start_of(reported.trim().as_bytes(), 200);
    let cause = match PLAIN_WORDS
        .iter()
        .find(|(words, _)| reported.contains(words))
    {
        Some((_, plain)) => format!("{plain} ({reported})"),
        None => reported,
    };
    let names: Vec<_> = files.iter().map(|name| regex_lite::escape(name)).collect();
    let place = search(&format!(
        r#"(?:^|[\s/("])({})(?::(?:line )?|", line )(\d+)"#,
        names.join("|")
    ));
    let (file, line) = place.map_or((None, None), |(file, line)| (Some(file), line));
    Some(Crash { cause, file, line })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Languages;

    fn read(language: &str, file: &str, stderr: &str) -> (String, Option<u32>) {
        let languages = Languages::default();
        let crash = read_report(
            languages.named(language).unwrap(),
            &[file.to_owned()],
            stderr,
        )
        .unwrap();
        (crash.cause, crash.line)
    }

    #[test]
    fn the_place_is_the_innermost_one_in_the_users_own_file() {
        let report = "==1==ERROR: AddressSanitizer: stack-overflow on address\n #0 f /usr/data.cpp:70\n #1 g a.cpp:4\n #2 main a.cpp:9";
        assert_eq!(
            read("cpp", "a.cpp", report),
            ("stack overflow (stack-overflow)".to_owned(), Some(4))
        );
        let report = "Traceback (most recent call last):\n  File \"a.py\", line 9\n  File \"a.py\", line 2\nKeyError: 5";
        assert_eq!(
            read("python", "a.py", report),
            ("KeyError: 5".to_owned(), Some(2))
        );
    }
}
