//! Finds rules that no input can keep together.

use std::sync::Arc;

use super::errors::distinct_lines;
use super::solver::{Solver, System};
use crate::model::description::{Description, Kind, Line, Rule};

/// Looking for the fewest lines takes one propagation for each.
const MOST_LINES: usize = 200;

/// Lines that contradict each other, of which none can be left out. `None` does not prove that
/// there is a valid input: generating one does.
pub fn contradiction(description: &Description, rules: &[Rule]) -> Option<Vec<Arc<Line>>> {
    let description = Arc::new(description.clone());
    let mut rules = rules.to_vec();
    if is_satisfiable(&description, &rules) {
        return None;
    }
    for line in lines_of(&rules).iter().take(MOST_LINES) {
        let others = rules.iter().filter(|rule| rule.line != *line);
        let others: Vec<_> = others.cloned().collect();
        if !is_satisfiable(&description, &others) {
            rules = others;
        }
    }
    // Real numbers are solved to three decimals, and there may be a solution between those.
    let system = System::new(&description, rules);
    let mut named = system.constraints.iter().flat_map(|it| it.variables());
    named
        .all(|id| system.kind(id) != Kind::Real)
        .then(|| lines_of(&system.rules))
}

fn lines_of(rules: &[Rule]) -> Vec<Arc<Line>> {
    distinct_lines(rules.iter().map(|rule| rule.line.clone()))
}

fn is_satisfiable(description: &Arc<Description>, rules: &[Rule]) -> bool {
    let system = System::new(description, rules.to_vec());
    Solver::new(&system).is_some_and(|mut solver| solver.restrict_to_types() && !solver.has_cycle())
}
