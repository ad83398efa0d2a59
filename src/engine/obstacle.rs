//! Saying when a failure may come from the sandbox or the shell's limits, and not from the solution.

use super::trial::{Attempt, Trial};
use crate::model::Verdict;
use crate::sandbox::{Breach, Ending, Outcome};

/// How runtimes word the errors with which the sandbox refuses a call, in lower case.
const REFUSALS: [&str; 8] = [
    "permission denied",
    "operation not permitted",
    "function not implemented",
    "permissiondenied",
    "accessdenied",
    "unauthorizedaccess",
    "eacces",
    "eperm",
];

impl Trial<'_> {
    /// Adds to the message of a failure whatever of ours may have caused it.
    pub(super) fn name_obstacles(&self, attempt: &mut Attempt) {
        let (outcome, ruling) = (&attempt.outcome, &mut attempt.ruling);
        if matches!(ruling.verdict, Verdict::Accepted | Verdict::JudgeError) {
            return;
        }
        let (mut notes, quota) = (Vec::new(), self.quota());
        if may_have_hit_a_hard_limit(outcome) {
            let limits = self.config.hard_limits.iter();
            let binding = limits.filter(|limit| limit.binds(&quota));
            notes.extend(binding.map(|limit| format!("{limit} may be the cause")));
        }
        let features = self.config.features;
        if let Some(path) = &outcome.refused_file {
            notes.push(format!(
                "the sandbox did not let it write {path}, outside its folder"
            ));
        } else if (features.landlock || features.seccomp) && reports_a_refusal(outcome) {
            let note = "the sandbox may have refused it a file or a system call: \
                        `--sandbox off` allows them";
            notes.push(note.to_owned());
        }
        if !notes.is_empty() {
            let parts: Vec<_> = ruling.message.take().into_iter().chain(notes).collect();
            ruling.message = Some(parts.join("; "));
        }
    }
}

/// A thread or a child that hits one leaves the exit code alone, but does complain.
fn may_have_hit_a_hard_limit(outcome: &Outcome) -> bool {
    match outcome.breach {
        None => outcome.ending != Ending::Exit(0) || !outcome.stderr.is_empty(),
        Some(breach) => breach == Breach::Output,
    }
}

fn reports_a_refusal(outcome: &Outcome) -> bool {
    let stderr = String::from_utf8_lossy(&outcome.stderr).to_ascii_lowercase();
    let starts_a_word = |(at, _)| !stderr[..at].ends_with(char::is_alphabetic);
    (REFUSALS.iter()).any(|words| stderr.match_indices(words).any(starts_a_word))
}
