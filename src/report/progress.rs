//! Progress on standard error while a run is under way.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::style::{BAD, CAUTION, QUIET, paint};
use super::summary::{Status, failure_summary, is_unexpected};
use super::text::{COLUMNS, clip, clip_start, labelled, one_line, width};
use crate::model::Event;
use crate::store::locked;

/// Prints failures and warnings as they happen, and draws a progress bar on a terminal.
pub struct Progress {
    bar: Option<ProgressBar>,
    notices: Notices,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            bar: io::stderr()
                .is_terminal()
                .then(live_bar)
                .filter(|bar| !bar.is_hidden()),
            notices: Notices::default(),
        }
    }

    pub fn observe(&self, event: Event) {
        let lines = match (&self.bar, event) {
            // Without a bar, this is the only sign of life during a long build.
            (None, Event::Compiling { name }) => {
                vec![format!(
                    "{} {}",
                    paint(QUIET, "compiling"),
                    clip_start(&one_line(name), 70)
                )]
            }
            _ => self.notices.lines_for(event),
        };
        if let Some(bar) = &self.bar {
            advance(bar, event);
        }
        if lines.is_empty() {
            return;
        }
        // A closed standard error is no reason to stop judging.
        let print = || drop(super::write_lines(&lines, &mut anstream::stderr().lock()));
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Clears the progress bar. Dropping `self` does so too.
    pub fn finish(self) {
        if let Some(bar) = self.bar {
            bar.finish_and_clear();
        }
    }
}

fn live_bar() -> ProgressBar {
    let bar = ProgressBar::new(0).with_style(style("{spinner} {msg}"));
    // A separate thread draws the bar, so that a judged case costs only an atomic addition.
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    style.progress_chars("=> ")
}

fn advance(bar: &ProgressBar, event: Event) {
    let show_activity =
        |verb, name| bar.set_message(format!("{verb} {}", clip_start(&one_line(name), 28)));
    match event {
        Event::Planned { runs: 0 } => {}
        Event::Planned { runs } => {
            bar.set_style(style("{spinner} [{bar:20}] {pos}/{len} {wide_msg}"));
            bar.inc_length(runs as u64);
        }
        Event::Status { text } => bar.set_message(clip(&one_line(text), COLUMNS - 3)),
        Event::Compiling { name } => show_activity("compiling", name),
        Event::Preparing { problem } => show_activity("preparing", problem),
        Event::CaseJudged { .. } => bar.inc(1),
        Event::Advanced { runs } => bar.inc(runs as u64),
        Event::SolutionJudged { result, unrun, .. } => {
            bar.inc(unrun as u64);
            show_activity("judged", &result.name);
        }
        Event::HandingOver => bar.finish_and_clear(),
        Event::Warning { .. } => {}
    }
}

/// Decides which events are printed: each warning once, and each solution's first failure.
#[derive(Default)]
struct Notices {
    printed: Mutex<HashSet<String>>,
}

impl Notices {
    fn lines_for(&self, event: Event) -> Vec<String> {
        match event {
            Event::CaseJudged {
                problem,
                solution,
                result,
            } if is_unexpected(result) => self.failure(
                problem,
                solution,
                &format!("{} on {}", result.verdict, result.name),
            ),
            Event::SolutionJudged {
                problem, result, ..
            } if Status::of(result) == Status::Fail => {
                self.failure(problem, &result.name, &failure_summary(result))
            }
            Event::Warning { text } if self.is_new(text) => {
                labelled(&(paint(CAUTION, "warning:") + " "), text)
            }
            _ => Vec::new(),
        }
    }

    fn failure(&self, problem: &str, solution: &str, cause: &str) -> Vec<String> {
        let name = format!("{problem}/{solution}");
        if !self.is_new(&name) {
            return Vec::new();
        }
        let cause = clip(&one_line(cause), 40);
        let name = clip_start(&one_line(&name), COLUMNS - "FAIL  : ".len() - width(&cause));
        vec![format!("{}  {name}: {cause}", paint(BAD, "FAIL"))]
    }

    fn is_new(&self, subject: &str) -> bool {
        let mut printed = locked(&self.printed);
        printed.insert(subject.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{declared, plain, solution, unbuilt};
    use super::*;
    use crate::model::Verdict;

    #[test]
    fn only_first_failures_and_new_warnings_are_printed() {
        let notices = Notices::default();
        let mut lines = Vec::new();
        let problem = "sum";
        for judged in [
            solution("a.rs", ".WR"),
            declared("WA", "b.rs", "ww"),
            unbuilt("c.rs", Verdict::CompileError, "error"),
        ] {
            for result in &judged.cases {
                let solution = &judged.name;
                lines.extend(notices.lines_for(Event::CaseJudged {
                    problem,
                    solution,
                    result,
                }));
            }
            lines.extend(notices.lines_for(Event::SolutionJudged {
                problem,
                result: &judged,
                unrun: 0,
            }));
            lines.extend(notices.lines_for(Event::Warning {
                text: "a.rs is near the time limit",
            }));
        }
        let text = plain(|out| super::super::write_lines(&lines, out));
        insta::assert_snapshot!(text, @r"
        FAIL  sum/a.rs: WA on sample/2
        warning: a.rs is near the time limit
        FAIL  sum/c.rs: CE, does not compile
        ");
    }
}
