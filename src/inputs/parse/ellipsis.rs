//! Rewrites a sequence that a rule spells out, `A_1 < A_2 < ... < A_N`, in terms of its item.

use std::ops::Range;

use super::tokens::{Class, Token, matched, split};

/// `A_1, ..., A_N` becomes `A_i`, and `A_1 + ... + A_N` its sum. With a relation between the
/// items, the line also gains `A_i < A_{i+1}`. A sequence that is only a part of its list in
/// `format` stays as it is, and so cannot be read.
pub fn rewrite(mut tokens: Vec<Token>, format: &[Token]) -> Vec<Token> {
    let mut from = 1;
    while let Some(dots) = (from..tokens.len()).find(|&at| tokens[at].is("...")) {
        from = dots + 1;
        let Some(sequence) = Sequence::around(&tokens, dots).filter(|it| it.is_whole(format))
        else {
            continue;
        };
        let start = sequence.first.span.start;
        if let Some(rewritten) = sequence.rewrite(&tokens) {
            (tokens, from) = (rewritten, start + 1);
        }
    }
    tokens
}

/// An item with one subscript.
#[derive(Clone)]
struct Item {
    name: String,
    subscript: String,
    span: Range<usize>,
}

impl Item {
    fn at(tokens: &[Token], at: usize) -> Option<Self> {
        let word = &tokens.get(at).filter(|it| it.class == Class::Word)?.text;
        if let Some((name, subscript)) = word.rsplit_once('_') {
            return Some(Self {
                name: name.to_owned(),
                subscript: subscript.to_owned(),
                span: at..at + 1,
            });
        }
        matched(&tokens[at + 1..], "_ {")?;
        let end = (at..tokens.len()).find(|&end| tokens[end].is("}|,"))?;
        tokens[end].is("}").then(|| Self {
            name: word.clone(),
            subscript: tokens[at + 3..end].iter().map(|it| &*it.text).collect(),
            span: at..end + 1,
        })
    }
}

/// Items of one name, with the same joint between them and around the dots.
struct Sequence {
    first: Item,
    last: Item,
    joint: String,
}

impl Sequence {
    fn around(tokens: &[Token], dots: usize) -> Option<Self> {
        let joint = tokens[dots - 1].text.clone();
        let is_joint = |at: usize| tokens.get(at).is_some_and(|it| it.text == joint);
        let mut last = Item::at(tokens, dots + 2).filter(|_| is_joint(dots + 1))?;
        let name = last.name.clone();
        let item = |at: usize| Item::at(tokens, at).filter(|it| it.name == name);
        while let Some(later) = item(last.span.end + 1).filter(|_| is_joint(last.span.end)) {
            last = later;
        }
        let before = |start: usize| {
            let mut items = (0..start).filter_map(item);
            items.find(|it| it.span.end == start - 1 && is_joint(start - 1))
        };
        let mut first = before(dots)?;
        while let Some(earlier) = before(first.span.start) {
            first = earlier;
        }
        Some(Self { first, last, joint })
    }

    /// True also if `format` does not spell the list out, as for the letters of a string.
    fn is_whole(&self, format: &[Token]) -> bool {
        let items = (0..format.len()).filter_map(|at| Item::at(format, at));
        match &Vec::from_iter(items.filter(|it| it.name == self.first.name))[..] {
            [first, .., last] => {
                first.subscript == self.first.subscript && last.subscript == self.last.subscript
            }
            _ => true,
        }
    }

    fn rewrite(self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (name, joint) = (&self.first.name, self.joint.as_str());
        let mut head = tokens[..self.first.span.start].to_vec();
        let mut tail = tokens[self.last.span.end..].to_vec();
        tail.pop_if(|last| last.is("."));
        let item = split(&format!(" {name}_i"));
        let or_equal = match joint {
            "," => return Some([head, item, tail].concat()),
            "+" => return Some([head, split(&format!(" sum({name}_i)")), tail].concat()),
            "<" | "<=" => split(" <="),
            ">" | ">=" => split(" >="),
            _ => return None,
        };
        if head
            .last()
            .into_iter()
            .chain(tail.first())
            .any(|it| it.is("!="))
        {
            return None;
        }
        let mut clauses = vec![split(&format!(" {name}_i {joint} {name}_{{i+1}}"))];
        // In `0 = A_1 < ... < A_N = M`, an equation fixes its own end, and only bounds the rest.
        if head.last().is_some_and(|it| it.is("==")) {
            clauses.push(tokens[..self.first.span.end].to_vec());
            head.splice(head.len() - 1.., or_equal.clone());
        }
        if tail.first().is_some_and(|it| it.is("==")) {
            clauses.push([&tokens[self.last.span], &tail].concat());
            tail.splice(..1, or_equal);
        }
        if !(head.is_empty() && tail.is_empty()) {
            clauses.insert(0, [head, item, tail].concat());
        }
        Some(clauses.join(&split(";")[..]))
    }
}
