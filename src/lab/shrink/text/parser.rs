//! Parses a text by the steps of a shape.

use super::structure::{Axis, AxisLength, Node, Structure};
use super::{CountIndex, LineKind, Step};
use crate::lab::shrink::number::Number;

/// A text split into lines of words, without its blank lines.
pub struct SplitText<'a> {
    pub lines: Vec<Vec<&'a str>>,
    all_positive: bool,
}

impl<'a> SplitText<'a> {
    pub fn new(input: &'a [u8]) -> Option<Self> {
        let lines = str::from_utf8(input).ok()?.lines();
        let lines = lines.map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
        let mut numbers = lines.iter().flatten().filter_map(|word| integer(word));
        let all_positive = numbers.all(|number| number > 0);
        Some(Self {
            lines,
            all_positive,
        })
    }
}

/// Parses an integer only if it would be written back the same, unlike `007` or `+1`.
fn integer(word: &str) -> Option<i64> {
    let is_canonical = word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']);
    word.parse().ok().filter(|_| is_canonical)
}

pub struct Parser<'a> {
    text: &'a SplitText<'a>,
    may_change_letters: bool,
    /// The lines not yet read.
    pub rest: &'a [Vec<&'a str>],
    /// The words of this case's headers, each with its axis once it is known to be a count.
    pub header_words: Vec<(&'a str, Option<Axis>)>,
    /// Whether a table of `LineKind::Any` had lines of unequal width.
    pub is_ragged: bool,
    axes: Vec<AxisLength>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a SplitText, may_change_letters: bool) -> Self {
        Self {
            text,
            may_change_letters,
            rest: &text.lines,
            header_words: Vec::new(),
            is_ragged: false,
            axes: Vec::new(),
        }
    }

    pub fn finish(self, root: Node) -> Option<Structure> {
        let axes = self.axes;
        self.rest.is_empty().then_some(Structure { root, axes })
    }

    pub fn case_count(&mut self) -> Option<usize> {
        let [count] = self.line()? else { return None };
        let count = count.parse().ok()?;
        (1..=self.rest.len()).contains(&count).then_some(count)
    }

    pub fn sub_cases(&mut self, steps: &[Step]) -> Option<Node> {
        let count = self.case_count()?;
        let axis = self.new_axis(count);
        let cases = (0..count).map(|_| self.case(steps));
        let cases = Node::List(axis, "\n", cases.collect::<Option<_>>()?);
        Some(Node::Group("\n", vec![Node::Count(axis), cases]))
    }

    pub fn case(&mut self, steps: &[Step]) -> Option<Node> {
        self.header_words.clear();
        let parts = steps.iter().map(|step| self.step(*step));
        let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
        // Only now is it known which header words are counts.
        let mut header_words = self.header_words.iter();
        for (step, part) in steps.iter().zip(&mut parts) {
            let (Step::Header(_), Node::Group(_, words)) = (step, part) else {
                continue;
            };
            for (word, (_, axis)) in words.iter_mut().zip(&mut header_words) {
                if let Some(axis) = axis {
                    *word = Node::Count(*axis);
                }
            }
        }
        Some(Node::Group("\n", parts))
    }

    fn step(&mut self, step: Step) -> Option<Node> {
        match step {
            Step::Header(width) => {
                let words = self.rest.first().filter(|words| words.len() == width)?;
                self.header_words
                    .extend(words.iter().map(|word| (*word, None)));
                self.table_line(LineKind::Any)
            }
            Step::Words => self.table_line(LineKind::Words),
            Step::Counted => self.table_line(LineKind::Counted),
            Step::Row(count_index, shortfall) => self.row(count_index, shortfall),
            Step::Letters(count_index) => self.table_line(LineKind::Letters(count_index)),
            Step::Table(count_index, shortfall, line) => {
                let (mut axis, count) = self.count(count_index)?;
                let length = count.checked_sub(shortfall)?;
                if shortfall > 0 && matches!(line, LineKind::Edge(..)) {
                    axis = self.new_axis(length);
                }
                let mut rows = self.rest.get(..length)?.windows(2);
                self.is_ragged |=
                    line == LineKind::Any && rows.any(|two| two[0].len() != two[1].len());
                self.table(axis, length, line)
            }
            Step::Rest(line) => {
                let axis = self.new_axis(self.rest.len());
                self.table(axis, self.rest.len(), line)
            }
        }
    }

    fn table(&mut self, axis: Axis, length: usize, line: LineKind) -> Option<Node> {
        let lines = (0..length).map(|_| self.table_line(line));
        Some(Node::List(axis, "\n", lines.collect::<Option<_>>()?))
    }

    fn row(&mut self, count_index: CountIndex, shortfall: usize) -> Option<Node> {
        let (axis, count) = self.count(count_index)?;
        let length = count.checked_sub(shortfall)?;
        let words = if length == 0 { &[] } else { self.line()? };
        (words.len() == length).then(|| Node::List(axis, " ", self.words(words)))
    }

    fn table_line(&mut self, line: LineKind) -> Option<Node> {
        if let LineKind::Row(count_index) = line {
            self.count(count_index).filter(|(_, count)| *count > 0)?;
            return self.row(count_index, 0);
        }
        match (line, self.line()?) {
            (LineKind::Any, [word]) if word.parse::<f64>().is_err() => {
                let axis = self.new_axis(word.chars().count());
                Some(Node::Group(" ", vec![self.letters(axis, word)]))
            }
            (LineKind::Any, words) => Some(Node::Group(" ", self.words(words))),
            (LineKind::Words, words) => Some(Node::List(
                self.new_axis(words.len()),
                " ",
                self.words(words),
            )),
            (LineKind::Counted, [count, words @ ..]) if count.parse() == Ok(words.len()) => {
                let axis = self.new_axis(words.len());
                let list = (!words.is_empty()).then(|| Node::List(axis, " ", self.words(words)));
                let parts = [Node::Count(axis)].into_iter().chain(list);
                Some(Node::Group(" ", parts.collect()))
            }
            (LineKind::Letters(count_index), [word]) => {
                let (axis, count) = self.count(count_index)?;
                (word.chars().count() == count).then(|| self.letters(axis, word))
            }
            (LineKind::Edge(count_index, base), [from, to, rest @ ..]) if rest.len() <= 2 => {
                let mut end = |word| self.vertex(count_index, base, word);
                let ends = vec![end(from)?, end(to)?];
                Some(Node::Group(" ", [ends, self.words(rest)].concat()))
            }
            _ => None,
        }
    }

    fn vertex(&mut self, count_index: CountIndex, base: usize, word: &str) -> Option<Node> {
        let (axis, count) = self.count(count_index)?;
        let index = word.parse::<usize>().ok()?.checked_sub(base)?;
        (index < count).then_some(Node::Vertex { axis, index, base })
    }

    fn line(&mut self) -> Option<&'a [&'a str]> {
        self.rest.split_off_first().map(Vec::as_slice)
    }

    fn count(&mut self, count_index: CountIndex) -> Option<(Axis, usize)> {
        const MAX_COUNT: i64 = 1 << 24;
        let (word, known) = *self.header_words.get(count_index)?;
        let count = integer(word).filter(|count| (0..=MAX_COUNT).contains(count))? as usize;
        let axis = known.unwrap_or_else(|| self.new_axis(count));
        self.header_words[count_index].1 = Some(axis);
        Some((axis, count))
    }

    fn new_axis(&mut self, length: usize) -> Axis {
        let min_length = length.min(1);
        self.axes.push(AxisLength { length, min_length });
        self.axes.len() - 1
    }

    fn letters(&self, axis: Axis, word: &str) -> Node {
        let letters = word.chars().map(|letter| match self.may_change_letters {
            true => Number::letter(letter),
            false => Number::fixed(letter as i64),
        });
        Node::List(axis, "", letters.map(Node::Letter).collect())
    }

    /// If every number in the text is positive, the problem may require it, so they stay positive.
    fn words(&self, words: &[&str]) -> Vec<Node> {
        let (simplest, low) = match self.text.all_positive {
            true => (1, 1),
            false => (0, i64::MIN),
        };
        let node = |word: &&str| match integer(word) {
            Some(value) => Node::Number(Number::towards(value, simplest, (low, i64::MAX))),
            None => Node::Fixed((*word).to_owned()),
        };
        words.iter().map(node).collect()
    }
}
