//! What a person is shown of one run.

use std::io::Read;

use super::trial::{Attempt, Trial};
use crate::compile::temporary_fault;
use crate::model::{Data, Detail, Result, Signature};
use crate::notation;
use crate::sandbox::Spool;
use crate::store::text;

const SHOWN: usize = 400;
const SHOWN_OF_STDERR: usize = 1500;

type Show = fn(&Signature, &[u8]) -> Option<String>;

impl Trial<'_> {
    pub(super) fn detail(&self, attempt: &Attempt, output: &Spool) -> Result<Detail> {
        // A value must be read whole to be put in the user's notation.
        let wanted = if self.config.signature.is_some() {
            32 << 20
        } else {
            SHOWN as u64 + 1
        };
        let excerpt = |bytes: &[u8], show: Show| {
            let shown = self
                .config
                .signature
                .as_ref()
                .and_then(|signature| show(signature, bytes));
            text::start_of(shown.as_ref().map_or(bytes, String::as_bytes), SHOWN)
        };
        let start = |data: &Data| {
            let mut bytes = Vec::new();
            self.case
                .read(data, |content| content.take(wanted).read_to_end(&mut bytes))
                .map(|_| bytes)
        };
        let stderr = self.program.stderr(&attempt.outcome);
        Ok(Detail {
            input: excerpt(&start(self.case.input)?, notation::show_input),
            expected: excerpt(&start(self.case.answer)?, notation::show_answer),
            output: excerpt(
                &output.start(wanted).map_err(temporary_fault)?,
                notation::show_answer,
            ),
            stderr: text::end_of(stderr.as_bytes(), SHOWN_OF_STDERR),
            difference: attempt.difference.clone(),
            transcript: attempt
                .transcript
                .as_ref()
                .map(|transcript| text::end_of(transcript, 2 * SHOWN)),
            crash: None,
        })
    }
}
