//! Converts plain text to a structure, and back.
//!
//! A *shape* is a guess at an input's format, with a [`Step`] for each part of the input. `guess`
//! finds the shapes that fit a text, and `parser` parses a text by a shape.

mod guess;
mod parser;
mod structure;

use std::fmt::Write;

pub use guess::shapes;
use parser::{Parser, SplitText};

use self::structure::{Node, Structure};
use super::Codec;

/// Which word of the [`Step::Header`] lines so far holds a count.
type CountIndex = usize;

/// How many fewer items there are than the count says: 1 for a tree's edges, usually 0.
type Shortfall = usize;

/// The number of the first vertex: 0 or 1.
type VertexBase = usize;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Step {
    /// A line of this many words, any of which may be a count for a later step.
    Header(usize),
    /// A line of words with no count.
    Words,
    /// A line that starts with the count of its other words.
    Counted,
    /// A line of `count - shortfall` words.
    Row(CountIndex, Shortfall),
    /// One word of `count` letters.
    Letters(CountIndex),
    /// `count - shortfall` lines of one kind.
    Table(CountIndex, Shortfall, LineKind),
    /// All remaining lines, with no count.
    Rest(LineKind),
}

/// What each line of a table is.
#[derive(Debug, Clone, Copy, PartialEq)]
enum LineKind {
    Any,
    Words,
    Counted,
    Row(CountIndex),
    Letters(CountIndex),
    /// Two of `count` vertices, and perhaps weights.
    Edge(CountIndex, VertexBase),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Whether the first line counts sub-cases, each of which has all the steps.
    has_sub_cases: bool,
    steps: Vec<Step>,
    may_change_letters: bool,
    /// A likelier shape, which every candidate must fit as well.
    must_also_fit: Option<Box<Shape>>,
}

impl Codec for Shape {
    type Input = Structure;

    fn read(&self, input: &[u8]) -> Option<Structure> {
        self.structure(&SplitText::new(input)?)
    }

    /// `None` if the text no longer fits the shape, such as a tree with too few edges.
    fn write(&self, structure: &Structure) -> Option<Vec<u8>> {
        let mut text = String::new();
        write(&structure.root, structure, &mut text);
        text.push('\n');
        if let Some(likelier) = &self.must_also_fit {
            likelier.read(text.as_bytes())?;
        }
        self.read(text.as_bytes()).map(|_| text.into_bytes())
    }
}

impl Shape {
    fn structure(&self, text: &SplitText) -> Option<Structure> {
        let mut parser = Parser::new(text, self.may_change_letters);
        let root = self.parse(&mut parser)?;
        parser.finish(root)
    }

    fn is_ragged_in(&self, text: &SplitText) -> bool {
        let mut parser = Parser::new(text, false);
        self.parse(&mut parser).is_some() && parser.is_ragged
    }

    fn parse(&self, parser: &mut Parser) -> Option<Node> {
        match self.has_sub_cases {
            true => parser.sub_cases(&self.steps),
            false => parser.case(&self.steps),
        }
    }
}

fn write(node: &Node, structure: &Structure, out: &mut String) {
    // Writing to a `String` cannot fail.
    match node {
        Node::Fixed(word) => out.push_str(word),
        Node::Number(number) => _ = write!(out, "{}", number.value),
        Node::Letter(letter) => out.extend(char::from_u32(letter.value as u32)),
        Node::Count(axis) => _ = write!(out, "{}", structure.axes[*axis].length),
        Node::Vertex { index, base, .. } => _ = write!(out, "{}", index + base),
        Node::List(_, separator, items) | Node::Group(separator, items) => {
            // An empty table writes nothing, not even a line break.
            let is_empty_table =
                |item: &&Node| matches!(item, Node::List(_, "\n", rows) if rows.is_empty());
            for (index, item) in items
                .iter()
                .filter(|item| !is_empty_table(item))
                .enumerate()
            {
                out.push_str(if index > 0 { separator } else { "" });
                write(item, structure, out);
            }
        }
    }
}
