//! Guesses the shapes that fit a text, the likeliest first.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::parser::{Parser, SplitText};
use super::{LineKind, Shape, Step};

const MAX_STEPS: usize = 7;
const MAX_HEADER_WORDS: usize = 5;
/// How many words one search may parse in all. Even a short text fits very many shapes.
const WORD_BUDGET: usize = 1_000_000;
const MAX_TRIES: usize = 3000;
/// How many shapes are tried when a validator can reject the wrong ones.
const MAX_SHAPES: usize = 4;

/// `examples` are other inputs of the problem: `2 2` and two pairs could be a grid or a graph, but
/// a longer input shows which. Without a validator to reject a wrong guess, only the best shape is
/// returned.
pub fn shapes(input: &[u8], examples: &[Vec<u8>], has_validator: bool) -> Vec<Shape> {
    let Some(text) = SplitText::new(input) else {
        return Vec::new();
    };
    let examples: Vec<_> = examples
        .iter()
        .filter_map(|example| SplitText::new(example))
        .collect();
    let shape = |has_sub_cases, steps| Shape {
        has_sub_cases,
        steps,
        may_change_letters: has_validator,
        must_also_fit: None,
    };
    // Search the longest example too: fewer shapes fit it, so the right one is found sooner.
    let mut found = Vec::new();
    for source in examples.last().into_iter().chain([&text]) {
        for has_sub_cases in [false, true] {
            for shape in fitting_shapes(source, shape(has_sub_cases, Vec::new())) {
                if !found.contains(&shape) && shape.structure(&text).is_some() {
                    found.push(shape);
                }
            }
        }
    }
    found.sort_by_cached_key(|shape| {
        let fits = examples
            .iter()
            .filter(|example| shape.structure(example).is_some());
        let steps = shape.steps.iter().map(|step| penalty(*step));
        // A tree's line of values and its n - 1 edges also parse as n lines, but of unequal width.
        let is_ragged = examples
            .iter()
            .chain([&text])
            .any(|text| shape.is_ragged_in(text));
        let penalty = steps.sum::<usize>()
            + 3 * usize::from(shape.has_sub_cases)
            + 4 * usize::from(is_ragged);
        (Reverse(fits.count()), penalty)
    });
    found.truncate(if has_validator { MAX_SHAPES } else { 1 });
    if has_validator {
        found.push(shape(false, vec![Step::Rest(LineKind::Words)]));
    }
    if let Some(best) = found.first()
        && !examples.is_empty()
        && examples
            .iter()
            .all(|example| best.structure(example).is_some())
    {
        constrain_to_best(&mut found);
    }
    found
}

/// Makes every other shape keep to the best one, since many validators never check that a list is
/// as long as its count, or that the edges form a tree.
fn constrain_to_best(shapes: &mut Vec<Shape>) {
    let best = shapes[0].clone();
    let is_tree = |step: &Step| matches!(step, Step::Table(_, 1, LineKind::Edge(..)));
    if best.steps.iter().any(is_tree) {
        shapes.truncate(1);
    }
    for other in &mut shapes[1..] {
        other.must_also_fit = Some(Box::new(best.clone()));
    }
}

/// How unlikely a step is. One that explains more of the text gets a lower penalty.
fn penalty(step: Step) -> usize {
    match step {
        Step::Row(_, shortfall) => 2 + 3 * shortfall,
        Step::Letters(_) | Step::Counted => 3,
        Step::Header(_) => 4,
        Step::Words => 6,
        Step::Table(_, shortfall, LineKind::Edge(_, base)) => 3 + shortfall - base,
        Step::Table(_, shortfall, LineKind::Row(_) | LineKind::Letters(_)) => 2 + 3 * shortfall,
        Step::Table(_, shortfall, LineKind::Counted) => 3 + 3 * shortfall,
        Step::Table(_, shortfall, _) => 4 + 3 * shortfall,
        Step::Rest(_) => 30,
    }
}

/// The extensions of `start` that parse all of `text`, the shortest first.
fn fitting_shapes(text: &SplitText, start: Shape) -> Vec<Shape> {
    let words: usize = text.lines.iter().map(Vec::len).sum();
    let tries = (WORD_BUDGET / words.max(1)).clamp(200, MAX_TRIES);
    let (mut found, mut queue) = (Vec::new(), VecDeque::from([start]));
    for _ in 0..tries {
        let Some(shape) = queue.pop_front() else {
            break;
        };
        let mut parser = Parser::new(text, false);
        if shape.has_sub_cases && parser.case_count().is_none()
            || parser.case(&shape.steps).is_none()
        {
            continue;
        }
        if let Some(line) = parser.rest.first()
            && shape.steps.len() < MAX_STEPS
        {
            let steps = next_steps(&parser, line).into_iter();
            queue.extend(steps.map(|step| Shape {
                steps: [&shape.steps[..], &[step]].concat(),
                ..shape.clone()
            }));
        }
        if !shape.steps.is_empty() && shape.structure(text).is_some() {
            found.push(shape);
        }
    }
    found
}

/// The steps that could parse `line`, judging by that line alone.
fn next_steps(parser: &Parser, line: &[&str]) -> Vec<Step> {
    let counts = parser.header_words.iter().enumerate();
    let counts = counts.filter_map(|(index, (word, _))| Some((index, word.parse::<usize>().ok()?)));
    let counts: Vec<_> = counts.collect();
    let (mut steps, mut lines) = (Vec::new(), vec![LineKind::Any]);
    if line.len() > 1 && line[0].parse() == Ok(line.len() - 1) {
        steps.push(Step::Counted);
        lines.push(LineKind::Counted);
    }
    // Try later counts first: after `n m`, rows usually have `m` items.
    for &(count_index, count) in counts.iter().rev() {
        if let Some(shortfall @ 0..=1) = count.checked_sub(line.len()) {
            steps.push(Step::Row(count_index, shortfall));
            lines.extend((shortfall == 0).then_some(LineKind::Row(count_index)));
        }
        if line.len() == 1 && line[0].chars().count() == count {
            steps.push(Step::Letters(count_index));
            lines.push(LineKind::Letters(count_index));
        }
        if (2..=4).contains(&line.len()) {
            lines.extend([1, 0].map(|base| LineKind::Edge(count_index, base)));
        }
    }
    for &(count_index, count) in &counts {
        let shortfalls = (0..=1)
            .filter(|shortfall| (1 + shortfall..=parser.rest.len() + shortfall).contains(&count));
        for shortfall in shortfalls {
            // n pairs after a count n are far more often points than the edges of an n-vertex
            // graph.
            let is_plausible = |line: &&LineKind| match line {
                LineKind::Edge(vertices, _) => (*vertices == count_index) == (shortfall == 1),
                _ => true,
            };
            let tables = lines.iter().filter(is_plausible);
            steps.extend(tables.map(|line| Step::Table(count_index, shortfall, *line)));
        }
    }
    steps.extend((line.len() <= MAX_HEADER_WORDS).then_some(Step::Header(line.len())));
    steps.extend((line.len() > 1).then_some(Step::Words));
    steps.extend(
        parser
            .header_words
            .is_empty()
            .then_some(Step::Rest(LineKind::Any)),
    );
    steps
}
