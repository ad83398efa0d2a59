//! Reading a text by the steps of a shape.

use super::{Counter, Line, Step};
use crate::lab::shrink::sketch::{Axis, Extent, Node, Number, Sketch};
use crate::notation::Value;

/// The words of each line that has any.
pub struct Text<'a> {
    pub lines: Vec<Vec<&'a str>>,
    is_positive: bool,
}

impl<'a> Text<'a> {
    pub fn new(input: &'a [u8]) -> Option<Self> {
        let lines = str::from_utf8(input).ok()?.lines();
        let lines = lines.map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
        let mut numbers = lines.iter().flatten().filter_map(|word| integer(word));
        let is_positive = numbers.all(|number| number > 0);
        Some(Self { lines, is_positive })
    }
}

/// Only a word that would be written back the same: `007` and `+1` are not.
fn integer(word: &str) -> Option<i64> {
    let is_usual = word == "0" || !word.trim_start_matches('-').starts_with(['0', '+']);
    word.parse().ok().filter(|_| is_usual)
}

pub struct Parser<'a> {
    text: &'a Text<'a>,
    changes_letters: bool,
    /// The lines not yet read.
    pub rest: &'a [Vec<&'a str>],
    /// The words of this case's headings, each with its axis once it is known to be a count.
    pub headings: Vec<(&'a str, Option<Axis>)>,
    /// A table of any lines had lines of unequal width.
    pub is_ragged: bool,
    axes: Vec<Extent>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a Text, changes_letters: bool) -> Self {
        Self {
            text,
            changes_letters,
            rest: &text.lines,
            headings: Vec::new(),
            is_ragged: false,
            axes: Vec::new(),
        }
    }

    pub fn finish(self, root: Node) -> Option<Sketch> {
        let axes = self.axes;
        self.rest.is_empty().then_some(Sketch { root, axes })
    }

    pub fn case_count(&mut self) -> Option<usize> {
        let [count] = self.line()? else { return None };
        let count = count.parse().ok()?;
        (1..=self.rest.len()).contains(&count).then_some(count)
    }

    pub fn sub_cases(&mut self, steps: &[Step]) -> Option<Node> {
        let count = self.case_count()?;
        let axis = self.axis(count);
        let cases = (0..count).map(|_| self.case(steps));
        let cases = Node::List(axis, "\n", cases.collect::<Option<_>>()?);
        Some(Node::Group("\n", vec![Node::Count(axis), cases]))
    }

    pub fn case(&mut self, steps: &[Step]) -> Option<Node> {
        self.headings.clear();
        let parts = steps.iter().map(|step| self.step(*step));
        let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
        // Only now is it known which words of the headings are counts.
        let mut headings = self.headings.iter();
        for (step, part) in steps.iter().zip(&mut parts) {
            let (Step::Heading(_), Node::Group(_, words)) = (step, part) else {
                continue;
            };
            for (word, (_, axis)) in words.iter_mut().zip(&mut headings) {
                if let Some(axis) = axis {
                    *word = Node::Count(*axis);
                }
            }
        }
        Some(Node::Group("\n", parts))
    }

    fn step(&mut self, step: Step) -> Option<Node> {
        match step {
            Step::Heading(width) => {
                let words = self.rest.first().filter(|words| words.len() == width)?;
                self.headings.extend(words.iter().map(|word| (*word, None)));
                self.table_line(Line::Any)
            }
            Step::Words => self.table_line(Line::Words),
            Step::Counted => self.table_line(Line::Counted),
            Step::Row(counter, fewer) => self.row(counter, fewer),
            Step::Letters(counter) => self.table_line(Line::Letters(counter)),
            Step::Table(counter, fewer, line) => {
                let (mut axis, count) = self.count(counter)?;
                let length = count.checked_sub(fewer)?;
                if fewer > 0 && matches!(line, Line::Edge(..)) {
                    axis = self.axis(length);
                }
                let mut rows = self.rest.get(..length)?.windows(2);
                self.is_ragged |= line == Line::Any && rows.any(|two| two[0].len() != two[1].len());
                self.table(axis, length, line)
            }
            Step::Rest(line) => {
                let axis = self.axis(self.rest.len());
                self.table(axis, self.rest.len(), line)
            }
        }
    }

    fn table(&mut self, axis: Axis, length: usize, line: Line) -> Option<Node> {
        let lines = (0..length).map(|_| self.table_line(line));
        Some(Node::List(axis, "\n", lines.collect::<Option<_>>()?))
    }

    fn row(&mut self, counter: Counter, fewer: usize) -> Option<Node> {
        let (axis, count) = self.count(counter)?;
        let length = count.checked_sub(fewer)?;
        let words = if length == 0 { &[] } else { self.line()? };
        (words.len() == length).then(|| Node::List(axis, " ", self.words(words)))
    }

    fn table_line(&mut self, line: Line) -> Option<Node> {
        if let Line::Row(counter) = line {
            self.count(counter).filter(|(_, count)| *count > 0)?;
            return self.row(counter, 0);
        }
        match (line, self.line()?) {
            (Line::Any, [word]) if word.parse::<f64>().is_err() => {
                let axis = self.axis(word.chars().count());
                Some(Node::Group(" ", vec![self.letters(axis, word)]))
            }
            (Line::Any, words) => Some(Node::Group(" ", self.words(words))),
            (Line::Words, words) => {
                Some(Node::List(self.axis(words.len()), " ", self.words(words)))
            }
            (Line::Counted, [count, words @ ..]) if count.parse() == Ok(words.len()) => {
                let axis = self.axis(words.len());
                let list = (!words.is_empty()).then(|| Node::List(axis, " ", self.words(words)));
                let parts = [Node::Count(axis)].into_iter().chain(list);
                Some(Node::Group(" ", parts.collect()))
            }
            (Line::Letters(counter), [word]) => {
                let (axis, count) = self.count(counter)?;
                (word.chars().count() == count).then(|| self.letters(axis, word))
            }
            (Line::Edge(counter, base), [from, to, rest @ ..]) if rest.len() <= 2 => {
                let mut end = |word| self.vertex(counter, base, word);
                let ends = vec![end(from)?, end(to)?];
                Some(Node::Group(" ", [ends, self.words(rest)].concat()))
            }
            _ => None,
        }
    }

    fn vertex(&mut self, counter: Counter, base: usize, word: &str) -> Option<Node> {
        let (axis, count) = self.count(counter)?;
        let index = word.parse::<usize>().ok()?.checked_sub(base)?;
        (index < count).then_some(Node::Vertex { axis, index, base })
    }

    fn line(&mut self) -> Option<&'a [&'a str]> {
        self.rest.split_off_first().map(Vec::as_slice)
    }

    fn count(&mut self, counter: Counter) -> Option<(Axis, usize)> {
        const MOST: i64 = 1 << 24;
        let (word, known) = *self.headings.get(counter)?;
        let count = integer(word).filter(|count| (0..=MOST).contains(count))? as usize;
        let axis = known.unwrap_or_else(|| self.axis(count));
        self.headings[counter].1 = Some(axis);
        Some((axis, count))
    }

    fn axis(&mut self, length: usize) -> Axis {
        let least = length.min(1);
        self.axes.push(Extent { length, least });
        self.axes.len() - 1
    }

    fn letters(&self, axis: Axis, word: &str) -> Node {
        let letters = word.chars().map(|letter| match self.changes_letters {
            true => Number::letter(letter),
            false => Number::fixed(letter as i64),
        });
        Node::List(axis, "", letters.map(Node::Letter).collect())
    }

    /// Where every number is positive, that may be a rule; so they stay so.
    fn words(&self, words: &[&str]) -> Vec<Node> {
        let (simplest, low) = match self.text.is_positive {
            true => (1, 1),
            false => (0, i64::MIN),
        };
        let node = |word: &&str| match integer(word) {
            Some(value) => Node::Number(Number::towards(value, simplest, (low, i64::MAX))),
            None => Node::Fixed(Value::String((*word).to_owned())),
        };
        words.iter().map(node).collect()
    }
}
