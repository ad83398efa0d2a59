//! Says which rules are in the way, when no input can be made.

use std::sync::Arc;

use super::Generator;
use super::contradiction::contradiction;
use super::solver::MOST_VALUES;
use crate::model::description::{Description, Id, Line, Rule};
use crate::model::{Error, Result};

/// Why an attempt gave no input.
pub enum Obstacle {
    NoValueFor(Id),
    Broke(Option<Arc<Line>>),
}

impl Generator {
    pub(super) fn refuse_the_huge(&self) -> Result<()> {
        let least_count = |id: Id| {
            let lengths = self.system.lists[id]
                .iter()
                .map(|list| self.hulls[*list].low.max(0));
            lengths.fold(1, i128::saturating_mul)
        };
        match self
            .system
            .ids()
            .find(|id| least_count(*id) > MOST_VALUES as i128)
        {
            Some(id) => Err(Error::new(
                format!(
                    "the rules ask for too many items: over {MOST_VALUES} of {}",
                    self.system.variables[id].name
                ),
                "lower the bounds, or write a generator",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn gave_up(&self, obstacle: Obstacle) -> Error {
        let constraints = self.system.constraints.iter();
        let lines: Vec<_> = match obstacle {
            Obstacle::Broke(Some(line)) => vec![line],
            Obstacle::Broke(None) => constraints.filter_map(|it| it.line.clone()).collect(),
            Obstacle::NoValueFor(id) => {
                let naming = constraints.filter(|constraint| constraint.variables().contains(&id));
                naming.filter_map(|it| it.line.clone()).collect()
            }
        };
        let fix = "if they do not contradict each other, write a generator, or start one of them with `?`";
        fault(
            "no input was found that keeps all of these rules",
            &distinct_lines(lines),
            fix,
        )
    }
}

pub fn distinct_lines(lines: impl IntoIterator<Item = Arc<Line>>) -> Vec<Arc<Line>> {
    let mut distinct = Vec::new();
    for line in lines {
        if !distinct.contains(&line) {
            distinct.push(line);
        }
    }
    distinct
}

/// Fails, and names the lines, if `rules` are found to contradict each other.
pub fn refuse_contradiction(description: &Description, rules: &[Rule]) -> Result<()> {
    contradiction(description, rules).map_or(Ok(()), |lines| {
        Err(fault(
            "no input keeps all of these rules",
            &lines,
            "correct one of them",
        ))
    })
}

fn fault(cause: &str, lines: &[Arc<Line>], fix: &str) -> Error {
    let quoted: String = lines
        .iter()
        .map(|line| format!("\n  {}", line.text))
        .collect();
    let error = Error::new(format!("{cause}:{quoted}"), fix);
    match lines
        .iter()
        .find_map(|line| Some((line.path.as_ref()?, line.number)))
    {
        Some((path, number)) => error.in_file(path).on_line(number, 1),
        None => error,
    }
}
