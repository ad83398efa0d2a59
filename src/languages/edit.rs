//! Splices into a user's file. Every other byte stays as it is, whatever the file's encoding, and no
//! line moves, so that the compiler's messages keep their line numbers.

use std::ops::Range;

pub struct Edits<'a> {
    source: &'a [u8],
    splices: Vec<(Range<usize>, Vec<u8>)>,
}

impl<'a> Edits<'a> {
    pub fn to(source: &'a [u8]) -> Self {
        Self {
            source,
            splices: Vec::new(),
        }
    }

    pub fn replace(&mut self, span: Range<usize>, text: &str) {
        self.splices.push((span, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: &str) {
        self.replace(offset..offset, text);
    }

    pub fn append(&mut self, text: &str) {
        self.insert(self.source.len(), text);
    }

    /// Overwrites everything but line ends with spaces.
    pub fn blank(&mut self, span: Range<usize>) {
        let blank = |&byte| if byte == b'\n' { byte } else { b' ' };
        let blanks = self.source[span.clone()].iter().map(blank).collect();
        self.splices.push((span, blanks));
    }

    pub fn apply(mut self) -> Vec<u8> {
        self.splices.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut copied) = (Vec::new(), 0);
        for (span, replacement) in self.splices {
            edited.extend(&self.source[copied..span.start.max(copied)]);
            edited.extend(replacement);
            copied = span.end.max(copied);
        }
        edited.extend(&self.source[copied..]);
        edited
    }
}
