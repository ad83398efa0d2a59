//! What a person is shown of one run.

use std::io::Read;

use super::trial::{Attempt, Trial};
use crate::check::compare::compare;
use crate::compile::temporary_fault;
use crate::model::{Data, Detail, Result, Signature};
use crate::notation;
use crate::sandbox::Spool;
use crate::store::text;

const SHOWN: usize = 400;
const SHOWN_OF_STDERR: usize = 1500;
/// Even of a whole text, no more is kept.
const SHOWN_OF_WHOLE: usize = 4 << 20;

type Show = fn(&Signature, &[u8]) -> Option<String>;

impl Trial<'_> {
    pub(super) fn detail(&self, attempt: &Attempt, output: &Spool) -> Result<Detail> {
        let output = output.start(self.wanted()).map_err(temporary_fault)?;
        let mut detail = self.with_case(Some(self.run_detail(attempt, &output)))?;
        if self.config.whole_detail && !attempt.ruling.is_accepted() {
            detail.differing_lines = self.differing_lines(&detail);
        }
        Ok(detail)
    }

    /// The least that [`Self::with_case`] needs to give an accepted run's detail later. That is
    /// nothing for most runs, which print just the answer.
    pub(super) fn brief_detail(&self, attempt: &Attempt, output: &Spool) -> Result<Option<Detail>> {
        let output = output.start(self.wanted()).map_err(temporary_fault)?;
        let is_quiet = attempt.outcome.stderr.is_empty() && attempt.transcript.is_none();
        let is_implied = is_quiet && output == self.start_of(self.case.answer)?;
        Ok((!is_implied).then(|| self.run_detail(attempt, &output)))
    }

    /// Completes a brief detail with what the case's own files say.
    pub(super) fn with_case(&self, brief: Option<Detail>) -> Result<Detail> {
        let expected = self.excerpt(&self.start_of(self.case.answer)?, notation::show_answer);
        let run = brief.unwrap_or_else(|| Detail {
            output: expected.clone(),
            ..Detail::default()
        });
        Ok(Detail {
            input: self.excerpt(&self.start_of(self.case.input)?, notation::show_input),
            expected,
            ..run
        })
    }

    fn run_detail(&self, attempt: &Attempt, output: &[u8]) -> Detail {
        let stderr = self.program.stderr(&attempt.outcome);
        let transcript = attempt.transcript.as_ref();
        Detail {
            output: self.excerpt(output, notation::show_answer),
            stderr: text::end_of(stderr.as_bytes(), self.shown(SHOWN_OF_STDERR)),
            difference: attempt.finding.difference().cloned(),
            transcript: transcript
                .map(|transcript| text::end_of(transcript, self.shown(2 * SHOWN))),
            ..Detail::default()
        }
    }

    fn shown(&self, usual: usize) -> usize {
        if self.config.whole_detail {
            SHOWN_OF_WHOLE
        } else {
            usual
        }
    }

    /// Holds each line against the answer's under the problem's own comparison.
    fn differing_lines(&self, detail: &Detail) -> Vec<usize> {
        let comparison = self.config.comparison_for(self.case.options);
        let [expected, actual] =
            [&detail.expected, &detail.output].map(|text| Vec::from_iter(text.split('\n')));
        let differs = |number: &usize| {
            let [expected, actual] = [&expected, &actual]
                .map(|lines| lines.get(number - 1).map_or("", |it| *it).as_bytes());
            let found = compare(&comparison, &|| Ok(Box::new(expected)), &|| {
                Ok(Box::new(actual))
            });
            found.is_ok_and(|it| it.difference().is_some())
        };
        (1..=expected.len().max(actual.len()))
            .filter(differs)
            .collect()
    }

    /// A value must be read whole to be put in the user's notation.
    fn wanted(&self) -> u64 {
        match self.config.signature {
            Some(_) => 32 << 20,
            None => self.shown(SHOWN) as u64 + 1,
        }
    }

    fn start_of(&self, data: &Data) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (self.case).read(data, |it| it.take(self.wanted()).read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    fn excerpt(&self, bytes: &[u8], show: Show) -> String {
        let signature = self.config.signature.as_ref();
        let shown = signature.and_then(|signature| show(signature, bytes));
        text::start_of(
            shown.as_ref().map_or(bytes, String::as_bytes),
            self.shown(SHOWN),
        )
    }
}
