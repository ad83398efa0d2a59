//! An interactive run: connects a solution to its interactor, and finds out which failed first.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use super::relay::{Relay, Transcript};
use super::spawn::Streams;
use super::{Activity, Launcher};
use crate::sandbox::{Breach, Ending, Interaction, Job, Outcome};

/// After the solution fails, the interactor may still be about to reject earlier output. Only once
/// the interactor has slept this long do we conclude that it is waiting for more.
const INTERACTOR_SETTLE_TIME: Duration = Duration::from_millis(250);

impl Launcher {
    pub(super) fn interact(
        &mut self,
        [solution, interactor]: [&Job; 2],
        [solution_rules, interactor_rules]: [Option<OwnedFd>; 2],
        accept_exit_code: i32,
    ) -> io::Result<Interaction> {
        self.spawner.jail.cores.pin_to(None);
        let (mut to_interactor, mut to_solution) = (Relay::new(b"> ")?, Relay::new(b"< ")?);
        let mut start = |job, input: &Relay, output: &Relay, rules: Option<OwnedFd>| {
            let streams = Streams {
                input: input.stdin.as_fd(),
                output: Some(output.stdout.as_fd()),
                control: None,
            };
            self.spawner.start(job, streams, rules.as_ref())
        };
        let mut interactor = start(interactor, &to_interactor, &to_solution, interactor_rules)?;
        let mut solution = start(solution, &to_solution, &to_interactor, solution_rules)?;
        let mut transcript = Transcript::default();
        let (mut solution_end, mut interactor_end) = (None::<Outcome>, None::<Outcome>);
        let (mut solution_failed_first, mut interactor_slept) = (false, Duration::ZERO);
        self.poller.restart();
        loop {
            let interests = vec![to_interactor.interest(), to_solution.interest()];
            let elapsed = self
                .poller
                .wait(&mut [&mut solution, &mut interactor], interests)?;
            let activity = elapsed.map(|_| {
                self.streaks.expire();
                let contended = self.slots.others_running();
                solution
                    .sample(to_interactor.bytes, contended)
                    .max(interactor.sample(to_solution.bytes, contended))
            });
            let moved = to_interactor.pump(&mut transcript) | to_solution.pump(&mut transcript);
            // While data is in transit through the launcher, neither program is to blame for
            // sleeping.
            if let Some((elapsed, activity)) = elapsed.zip(activity).filter(|_| !moved) {
                solution.count_idle_time(elapsed, activity);
                interactor.count_idle_time(elapsed, activity);
                if solution_end.is_some() && activity == Activity::Asleep {
                    interactor_slept += elapsed;
                }
            }

            if let Some(outcome) = interactor.try_finish(|| to_solution.bytes)? {
                (to_interactor.discarding, to_solution.closing) = (true, true);
                if outcome.breach.is_some() || outcome.ending != Ending::Exit(accept_exit_code) {
                    solution.group.kill();
                }
                interactor_end = Some(outcome);
            }
            if let Some(outcome) = solution.try_finish(|| to_interactor.bytes)? {
                (to_solution.discarding, to_interactor.closing) = (true, outcome.succeeded());
                solution_end = Some(outcome);
            }
            match (solution_end, interactor_end) {
                (Some(solution), Some(interactor)) => {
                    to_interactor.pump(&mut transcript);
                    to_solution.pump(&mut transcript);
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
                .filter(|_| !to_interactor.closing && interactor_slept >= INTERACTOR_SETTLE_TIME)
            {
                (solution_failed_first, to_interactor.closing) = (true, true);
                // After a deadlock the interactor is not killed. It gets the end of its input, and
                // if it still does not exit, the hang is its own fault.
                if failed.breach != Some(Breach::Idle) {
                    interactor.group.kill();
                }
            }
            if to_interactor.closing || to_solution.closing {
                to_interactor.pump(&mut transcript);
                to_solution.pump(&mut transcript);
            }
        }
    }
}
