//! Tells a problem's validators and checkers which group each case is in, as Polygon does.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::{CaseOptions, Problem};
use crate::packages::asks_for_group;

/// A case's groups are those of `[groups]` that hold it. Without that table, its top folder is one.
pub fn assign(problem: &mut Problem) {
    let checkers = &problem.tools.checkers;
    let tells_checker = !checkers.is_empty() && checkers.iter().all(asks_for_group);
    if problem.tools.validators.is_empty() && !tells_checker {
        return;
    }
    let mut scored = HashMap::<_, Vec<_>>::new();
    for group in problem.scoring.iter().flat_map(|root| &root.groups) {
        for case in &group.cases {
            scored.entry(case).or_default().push(group.name.clone());
        }
    }
    for case in &mut problem.cases {
        let groups = match &problem.scoring {
            Some(_) => scored.remove(&case.name).unwrap_or_default(),
            None => Vec::from_iter(case.name.split_once('/').map(|(top, _)| top.to_owned())),
        };
        let Some(first) = groups.first() else {
            continue;
        };
        let options: &mut CaseOptions = Arc::make_mut(case.options.get_or_insert_default());
        if tells_checker {
            options.checker_arguments = vec!["--group".to_owned(), first.clone()];
        }
        options.validator_groups = groups;
    }
}
