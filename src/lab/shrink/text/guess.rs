//! Finding the shapes that fit a text, the likeliest first.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::parser::{Parser, Text};
use super::{Line, Shape, Step};

const MOST_STEPS: usize = 7;
const WIDEST_HEADING: usize = 5;
/// How many words the search may read in all. A short text has very many readings.
const EFFORT: usize = 1_000_000;
const MOST_TRIES: usize = 3000;
/// How many readings a validator is asked to choose among.
const MOST_SHAPES: usize = 4;

/// `examples` are other inputs of the problem: `2 2` and two pairs is a grid or a graph, but a
/// longer input shows which. With no validator to refuse a wrong guess, only the best is given.
pub fn shapes(input: &[u8], examples: &[Vec<u8>], is_validated: bool) -> Vec<Shape> {
    let Some(text) = Text::new(input) else {
        return Vec::new();
    };
    let examples: Vec<_> = examples.iter().filter_map(|it| Text::new(it)).collect();
    let shape = |repeats, steps| Shape {
        repeats,
        steps,
        changes_letters: is_validated,
        within: None,
    };
    // A longer example has fewer readings, so its own are soon found.
    let mut found = Vec::new();
    for source in examples.last().into_iter().chain([&text]) {
        for repeats in [false, true] {
            for shape in fitting(source, shape(repeats, Vec::new())) {
                if !found.contains(&shape) && shape.sketch(&text).is_some() {
                    found.push(shape);
                }
            }
        }
    }
    found.sort_by_cached_key(|shape| {
        let fits = examples.iter().filter(|it| shape.sketch(it).is_some());
        let steps = shape.steps.iter().map(|step| oddness(*step));
        // A tree's values and edges are n lines too, but not n of a kind.
        let is_ragged = examples
            .iter()
            .chain([&text])
            .any(|it| shape.is_ragged_in(it));
        let oddness =
            steps.sum::<usize>() + 3 * usize::from(shape.repeats) + 4 * usize::from(is_ragged);
        (Reverse(fits.count()), oddness)
    });
    found.truncate(if is_validated { MOST_SHAPES } else { 1 });
    if is_validated {
        found.push(shape(false, vec![Step::Rest(Line::Words)]));
    }
    if let Some(best) = found.first()
        && !examples.is_empty()
        && examples.iter().all(|it| best.sketch(it).is_some())
    {
        keep_to_the_first(&mut found);
    }
    found
}

/// Many validators never check that a list is as long as its count, or that a tree is one.
fn keep_to_the_first(shapes: &mut Vec<Shape>) {
    let best = shapes[0].clone();
    let is_tree = |step: &Step| matches!(step, Step::Table(_, 1, Line::Edge(..)));
    if best.steps.iter().any(is_tree) {
        shapes.truncate(1);
    }
    for other in &mut shapes[1..] {
        other.within = Some(Box::new(best.clone()));
    }
}

/// A step that explains more of the text is likelier to be right.
fn oddness(step: Step) -> usize {
    match step {
        Step::Row(_, fewer) => 2 + 3 * fewer,
        Step::Letters(_) | Step::Counted => 3,
        Step::Heading(_) => 4,
        Step::Words => 6,
        Step::Table(_, fewer, Line::Edge(_, base)) => 3 + fewer - base,
        Step::Table(_, fewer, Line::Row(_) | Line::Letters(_)) => 2 + 3 * fewer,
        Step::Table(_, fewer, Line::Counted) => 3 + 3 * fewer,
        Step::Table(_, fewer, _) => 4 + 3 * fewer,
        Step::Rest(_) => 30,
    }
}

/// Every shape that `start` can grow into and that reads all of `text`, the shortest first.
fn fitting(text: &Text, start: Shape) -> Vec<Shape> {
    let words: usize = text.lines.iter().map(Vec::len).sum();
    let tries = (EFFORT / words.max(1)).clamp(200, MOST_TRIES);
    let (mut found, mut queue) = (Vec::new(), VecDeque::from([start]));
    for _ in 0..tries {
        let Some(shape) = queue.pop_front() else {
            break;
        };
        let mut parser = Parser::new(text, false);
        if shape.repeats && parser.case_count().is_none() || parser.case(&shape.steps).is_none() {
            continue;
        }
        if let Some(line) = parser.rest.first()
            && shape.steps.len() < MOST_STEPS
        {
            let steps = next_steps(&parser, line).into_iter();
            queue.extend(steps.map(|step| Shape {
                steps: [&shape.steps[..], &[step]].concat(),
                ..shape.clone()
            }));
        }
        if !shape.steps.is_empty() && shape.sketch(text).is_some() {
            found.push(shape);
        }
    }
    found
}

/// The steps that may read `line`, judging by that line alone.
fn next_steps(parser: &Parser, line: &[&str]) -> Vec<Step> {
    let counts = parser.headings.iter().enumerate();
    let counts = counts.filter_map(|(counter, it)| Some((counter, it.0.parse::<usize>().ok()?)));
    let counts: Vec<_> = counts.collect();
    let (mut steps, mut lines) = (Vec::new(), vec![Line::Any]);
    if line.len() > 1 && line[0].parse() == Ok(line.len() - 1) {
        steps.push(Step::Counted);
        lines.push(Line::Counted);
    }
    // The later count first: it is `n m` with rows of `m`.
    for &(counter, count) in counts.iter().rev() {
        if let Some(fewer @ 0..=1) = count.checked_sub(line.len()) {
            steps.push(Step::Row(counter, fewer));
            lines.extend((fewer == 0).then_some(Line::Row(counter)));
        }
        if line.len() == 1 && line[0].chars().count() == count {
            steps.push(Step::Letters(counter));
            lines.push(Line::Letters(counter));
        }
        if (2..=4).contains(&line.len()) {
            lines.extend([1, 0].map(|base| Line::Edge(counter, base)));
        }
    }
    for &(counter, count) in &counts {
        let fitting =
            (0..=1).filter(|fewer| (1 + fewer..=parser.rest.len() + fewer).contains(&count));
        for fewer in fitting {
            // As many edges as vertices is a list of points far more often than a graph.
            let is_sound = |line: &&Line| match line {
                Line::Edge(vertices, _) => (*vertices == counter) == (fewer == 1),
                _ => true,
            };
            let tables = lines.iter().filter(is_sound);
            steps.extend(tables.map(|line| Step::Table(counter, fewer, *line)));
        }
    }
    steps.extend((line.len() <= WIDEST_HEADING).then_some(Step::Heading(line.len())));
    steps.extend((line.len() > 1).then_some(Step::Words));
    steps.extend(parser.headings.is_empty().then_some(Step::Rest(Line::Any)));
    steps
}
