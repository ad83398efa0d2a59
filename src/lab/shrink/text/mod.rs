//! Plain text as a sketch, and back.
//!
//! A *shape* is a guess at the format of an input, a step for each part of it. `guess` finds the
//! shapes that fit, and `parser` reads a text by one.

mod guess;
mod parser;

use std::fmt::Write;

pub use guess::shapes;
use parser::{Parser, Text};

use super::Reading;
use super::sketch::{Node, Sketch};
use crate::notation::Value;

/// The place of a count among the words of the `Heading`s so far.
type Counter = usize;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Step {
    /// A line of this many words, which may count what follows.
    Heading(usize),
    /// A line of words with no count.
    Words,
    /// A line that starts with the count of its other words.
    Counted,
    /// A line of as many words as counted, or this many fewer.
    Row(Counter, usize),
    /// One word of as many letters as counted.
    Letters(Counter),
    /// As many lines as counted, or this many fewer.
    Table(Counter, usize, Line),
    /// All other lines, with no count.
    Rest(Line),
}

/// What each line of a table is.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Line {
    Any,
    Words,
    Counted,
    Row(Counter),
    Letters(Counter),
    /// Two of the counted vertices, which are numbered from this, and perhaps a weight.
    Edge(Counter, usize),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Whether the first line counts sub-cases, each of which has all the steps.
    repeats: bool,
    steps: Vec<Step>,
    changes_letters: bool,
    /// A likelier shape, which what is written must have too.
    within: Option<Box<Shape>>,
}

impl Reading for Shape {
    fn read(&self, input: &[u8]) -> Option<Sketch> {
        self.sketch(&Text::new(input)?)
    }

    /// Refuses what has lost the shape, such as a tree with too few edges.
    fn write(&self, sketch: &Sketch) -> Option<Vec<u8>> {
        let mut text = String::new();
        write(&sketch.root, sketch, &mut text);
        text.push('\n');
        if let Some(likelier) = &self.within {
            likelier.read(text.as_bytes())?;
        }
        self.read(text.as_bytes()).map(|_| text.into_bytes())
    }
}

impl Shape {
    fn sketch(&self, text: &Text) -> Option<Sketch> {
        let mut parser = Parser::new(text, self.changes_letters);
        let root = self.parse(&mut parser)?;
        parser.finish(root)
    }

    fn is_ragged_in(&self, text: &Text) -> bool {
        let mut parser = Parser::new(text, false);
        self.parse(&mut parser).is_some() && parser.is_ragged
    }

    fn parse(&self, parser: &mut Parser) -> Option<Node> {
        match self.repeats {
            true => parser.sub_cases(&self.steps),
            false => parser.case(&self.steps),
        }
    }
}

fn write(node: &Node, sketch: &Sketch, out: &mut String) {
    // Writing to a `String` cannot fail.
    match node {
        Node::Fixed(Value::String(word)) => out.push_str(word),
        Node::Fixed(value) => _ = write!(out, "{value}"),
        Node::Number(number) => _ = write!(out, "{}", number.value),
        Node::Letter(letter) => out.extend(char::from_u32(letter.value as u32)),
        Node::Count(axis) => _ = write!(out, "{}", sketch.axes[*axis].length),
        Node::Vertex { index, base, .. } => _ = write!(out, "{}", index + base),
        Node::List(_, joint, items) | Node::Group(joint, items) => {
            // A table of no lines takes no line.
            let is_blank = |it: &&Node| matches!(it, Node::List(_, "\n", rows) if rows.is_empty());
            for (index, item) in items.iter().filter(|it| !is_blank(it)).enumerate() {
                out.push_str(if index > 0 { joint } else { "" });
                write(item, sketch, out);
            }
        }
    }
}
