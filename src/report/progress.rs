//! News while a run is under way, on standard error.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::standing::{Standing, complaint, is_surprise};
use super::style::{BAD, CAUTION, QUIET, paint};
use super::text::{COLUMNS, clip, clip_start, labelled, one_line, width};
use crate::model::Event;
use crate::store::locked;

/// A live bar on a terminal; elsewhere, only lines that stay.
pub struct Progress {
    bar: Option<ProgressBar>,
    news: News,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            bar: io::stderr()
                .is_terminal()
                .then(live_bar)
                .filter(|bar| !bar.is_hidden()),
            news: News::default(),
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
            _ => self.news.of(event),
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

    /// Clears the bar, as dropping it does.
    pub fn finish(self) {
        if let Some(bar) = self.bar {
            bar.finish_and_clear();
        }
    }
}

fn live_bar() -> ProgressBar {
    let bar = ProgressBar::new(0).with_style(style("{spinner} {msg}"));
    // A thread of its own draws it, so that a judged case costs only an atomic addition.
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    style.progress_chars("=> ")
}

fn advance(bar: &ProgressBar, event: Event) {
    let doing = |verb, name| bar.set_message(format!("{verb} {}", clip_start(&one_line(name), 28)));
    match event {
        Event::Planned { runs: 0 } => {}
        Event::Planned { runs } => {
            bar.set_style(style("{spinner} [{bar:20}] {pos}/{len} {msg}"));
            bar.inc_length(runs as u64);
        }
        Event::Status { text } => bar.set_message(clip(&one_line(text), COLUMNS - 3)),
        Event::Compiling { name } => doing("compiling", name),
        Event::Preparing { problem } => doing("preparing", problem),
        Event::CaseJudged { .. } => bar.inc(1),
        Event::SolutionJudged { result, unrun, .. } => {
            bar.inc(unrun as u64);
            doing("judged", &result.name);
        }
        Event::Warning { .. } => {}
    }
}

/// The lines that events are worth: each warning once, and each solution's first failure.
#[derive(Default)]
struct News {
    told: Mutex<HashSet<String>>,
}

impl News {
    fn of(&self, event: Event) -> Vec<String> {
        match event {
            Event::CaseJudged {
                problem,
                solution,
                result,
            } if is_surprise(result) => self.failure(
                problem,
                solution,
                &format!("{} on {}", result.verdict, result.name),
            ),
            Event::SolutionJudged {
                problem, result, ..
            } if Standing::of(result) == Standing::Fail => {
                self.failure(problem, &result.name, &complaint(result))
            }
            Event::Warning { text } if self.is_new(text) => {
                labelled(&(paint(CAUTION, "warning:") + " "), text)
            }
            _ => Vec::new(),
        }
    }

    fn failure(&self, problem: &str, solution: &str, complaint: &str) -> Vec<String> {
        let name = format!("{problem}/{solution}");
        if !self.is_new(&name) {
            return Vec::new();
        }
        let complaint = clip(&one_line(complaint), 40);
        let name = clip_start(
            &one_line(&name),
            COLUMNS - "FAIL  : ".len() - width(&complaint),
        );
        vec![format!("{}  {name}: {complaint}", paint(BAD, "FAIL"))]
    }

    fn is_new(&self, subject: &str) -> bool {
        let mut told = locked(&self.told);
        told.insert(subject.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{declared, plain, solution, unbuilt};
    use super::*;
    use crate::model::Verdict;

    #[test]
    fn only_first_failures_and_new_warnings_are_news() {
        let news = News::default();
        let mut lines = Vec::new();
        let problem = "sum";
        for judged in [
            solution("a.rs", ".WR"),
            declared("WA", "b.rs", "ww"),
            unbuilt("c.rs", Verdict::CompileError, "error"),
        ] {
            for result in &judged.cases {
                let solution = &judged.name;
                lines.extend(news.of(Event::CaseJudged {
                    problem,
                    solution,
                    result,
                }));
            }
            lines.extend(news.of(Event::SolutionJudged {
                problem,
                result: &judged,
                unrun: 0,
            }));
            lines.extend(news.of(Event::Warning {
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
