//! Two programs that talk to each other, and which of them failed first.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use super::relay::{Relay, Transcript};
use super::spawn::Streams;
use super::{Activity, Launcher};
use crate::sandbox::{Breach, Conversation, Ending, Job, Outcome};

/// After the guest fails, the host may still be about to reject what it was told earlier. Only
/// when it has slept this long do we take it to be waiting for more.
const HOST_SETTLES_IN: Duration = Duration::from_millis(250);

impl Launcher {
    pub(super) fn converse(
        &mut self,
        [guest, host]: [&Job; 2],
        [guest_rules, host_rules]: [Option<OwnedFd>; 2],
        consent: i32,
    ) -> io::Result<Conversation> {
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
        let mut host = start(host, &up, &down, host_rules)?;
        let mut guest = start(guest, &down, &up, guest_rules)?;
        let mut transcript = Transcript::default();
        let (mut guest_end, mut host_end) = (None::<Outcome>, None::<Outcome>);
        let (mut guest_failed_first, mut host_slept) = (false, Duration::ZERO);
        self.watch.restart();
        loop {
            let interests = vec![up.interest(), down.interest()];
            let elapsed = self.watch.wait(&mut [&mut guest, &mut host], interests)?;
            let activity = elapsed.map(|_| {
                self.streaks.expire();
                let crowded = self.slots.others_run();
                guest
                    .sample(up.bytes, crowded)
                    .max(host.sample(down.bytes, crowded))
            });
            let moved = up.pump(&mut transcript) | down.pump(&mut transcript);
            // Both may sleep just because the next word is still with us.
            if let Some((elapsed, activity)) = elapsed.zip(activity).filter(|_| !moved) {
                guest.pass_time(elapsed, activity);
                host.pass_time(elapsed, activity);
                if guest_end.is_some() && activity == Activity::Asleep {
                    host_slept += elapsed;
                }
            }

            if let Some(outcome) = host.reap(|| down.bytes)? {
                (up.discarding, down.closing) = (true, true);
                if outcome.breach.is_some() || outcome.ending != Ending::Exit(consent) {
                    guest.group.kill();
                }
                host_end = Some(outcome);
            }
            if let Some(outcome) = guest.reap(|| up.bytes)? {
                (down.discarding, up.closing) = (true, outcome.succeeded());
                guest_end = Some(outcome);
            }
            match (guest_end, host_end) {
                (Some(guest), Some(host)) => {
                    up.pump(&mut transcript);
                    down.pump(&mut transcript);
                    let transcript = transcript.text;
                    return Ok(Conversation {
                        guest,
                        host,
                        guest_failed_first,
                        transcript,
                    });
                }
                ends => (guest_end, host_end) = ends,
            }
            if let Some(failed) = guest_end
                .as_ref()
                .filter(|_| !up.closing && host_slept >= HOST_SETTLES_IN)
            {
                (guest_failed_first, up.closing) = (true, true);
                // In a deadlock the host lives on: if the end of input does not wake it, it hangs.
                if failed.breach != Some(Breach::Idle) {
                    host.group.kill();
                }
            }
            if up.closing || down.closing {
                up.pump(&mut transcript);
                down.pump(&mut transcript);
            }
        }
    }
}
