//! Two programs that talk to each other, and which of them failed first.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use super::relay::{Relay, Transcript};
use super::spawn::Streams;
use super::{Activity, Launcher};
use crate::sandbox::{Breach, Ending, Interaction, Job, Outcome};

/// After the solution fails, the interactor may still be about to reject what it was told earlier. Only
/// when it has slept this long do we take it to be waiting for more.
const HOST_SETTLES_IN: Duration = Duration::from_millis(250);

impl Launcher {
    pub(super) fn interact(
        &mut self,
        [solution, interactor]: [&Job; 2],
        [solution_rules, interactor_rules]: [Option<OwnedFd>; 2],
        accept_exit_code: i32,
    ) -> io::Result<Interaction> {
        self.spawner.jail.cores.keep_to(None);
        let (mut up, mut down) = (Relay::new(b"> ")?, Relay::new(b"< ")?);
        let mut start = |job, heard: &Relay, spoken: &Relay, rules: Option<OwnedFd>| {
            let streams = Streams {
                input: heard.ear.as_fd(),
                output: Some(spoken.mouth.as_fd()),
                line: None,
            };
            self.spawner.start(job, streams, rules.as_ref())
        };
        let mut interactor = start(interactor, &up, &down, interactor_rules)?;
        let mut solution = start(solution, &down, &up, solution_rules)?;
        let mut transcript = Transcript::default();
        let (mut solution_end, mut interactor_end) = (None::<Outcome>, None::<Outcome>);
        let (mut solution_failed_first, mut interactor_slept) = (false, Duration::ZERO);
        self.watch.restart();
        loop {
            let interests = vec![up.interest(), down.interest()];
            let elapsed = self
                .watch
                .wait(&mut [&mut solution, &mut interactor], interests)?;
            let activity = elapsed.map(|_| {
                self.streaks.expire();
                let crowded = self.slots.others_run();
                solution
                    .sample(up.bytes, crowded)
                    .max(interactor.sample(down.bytes, crowded))
            });
            let moved = up.pump(&mut transcript) | down.pump(&mut transcript);
            // Both may sleep just because the next word is still with us.
            if let Some((elapsed, activity)) = elapsed.zip(activity).filter(|_| !moved) {
                solution.pass_time(elapsed, activity);
                interactor.pass_time(elapsed, activity);
                if solution_end.is_some() && activity == Activity::Asleep {
                    interactor_slept += elapsed;
                }
            }

            if let Some(outcome) = interactor.reap(|| down.bytes)? {
                (up.discarding, down.closing) = (true, true);
                if outcome.breach.is_some() || outcome.ending != Ending::Exit(accept_exit_code) {
                    solution.group.kill();
                }
                interactor_end = Some(outcome);
            }
            if let Some(outcome) = solution.reap(|| up.bytes)? {
                (down.discarding, up.closing) = (true, outcome.succeeded());
                solution_end = Some(outcome);
            }
            match (solution_end, interactor_end) {
                (Some(solution), Some(interactor)) => {
                    up.pump(&mut transcript);
                    down.pump(&mut transcript);
                    let transcript = transcript.text;
                    return Ok(Interaction {
                        solution,
                        interactor,
                        solution_failed_first,
                        transcript,
                    });
                }
                ends => (solution_end, interactor_end) = ends,
            }
            if let Some(failed) = solution_end
                .as_ref()
                .filter(|_| !up.closing && interactor_slept >= HOST_SETTLES_IN)
            {
                (solution_failed_first, up.closing) = (true, true);
                // In a deadlock the interactor lives on: if the end of input does not wake it, it hangs.
                if failed.breach != Some(Breach::Idle) {
                    interactor.group.kill();
                }
            }
            if up.closing || down.closing {
                up.pump(&mut transcript);
                down.pump(&mut transcript);
            }
        }
    }
}
