//! Changes to a user's file. None adds or removes a line, so messages keep their line numbers.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn to(text: &'a str) -> Self {
        Self {
            text,
            changes: Vec::new(),
        }
    }

    pub fn replace(&mut self, span: Range<usize>, with: &str) {
        self.changes.push((span, with.to_owned()));
    }

    pub fn insert(&mut self, offset: usize, text: &str) {
        self.replace(offset..offset, text);
    }

    pub fn blank(&mut self, span: Range<usize>) {
        let blanks = self.text[span.clone()].replace(|letter| letter != '\n', " ");
        self.replace(span, &blanks);
    }

    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut copied) = (String::new(), 0);
        for (span, replacement) in self.changes {
            edited += &self.text[copied..span.start.max(copied)];
            edited += &replacement;
            copied = span.end.max(copied);
        }
        edited + &self.text[copied..]
    }
}
