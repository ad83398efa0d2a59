use proptest::prelude::*;

use super::*;
use crate::model::{Case, Expectation, Problem, ProblemResult, Selection, Solution, Source};

/// Problems, each with so many solutions and so many cases.
fn archive(sizes: &[(usize, usize)]) -> Vec<SelectedProblem> {
    let solution = |number| Solution {
        name: format!("{number}.rs"),
        target: String::new(),
        source: Source::default(),
        expectation: Expectation::accepted(),
        author: None,
        sets_time_limit: true,
        skip: None,
    };
    let case = |number: usize| Case::stored(number.to_string(), Data::bytes("1"), Data::bytes("1"));
    let problem = |(number, &(solutions, cases))| SelectedProblem {
        problem: Problem {
            name: format!("p{number}"),
            cases: (0..cases).map(case).collect(),
            ..Problem::default()
        },
        selection: Selection {
            solutions: (0..solutions).map(solution).collect(),
            ..Selection::default()
        },
        ..SelectedProblem::default()
    };
    sizes.iter().enumerate().map(problem).collect()
}

fn judged(problems: &[SelectedProblem], shard: Option<Shard>) -> Report {
    let solution = |solution: &Solution| {
        let fields = serde_json::json!({
            "name": solution.name, "target": "", "expected": "AC", "verdict": "AC",
            "as_expected": true, "fails_run": false, "machine_dependent": false, "cases": [],
        });
        serde_json::from_value(fields).unwrap()
    };
    let problem = |selected: &SelectedProblem| ProblemResult {
        name: selected.problem.name.clone(),
        title: None,
        group_order: Vec::new(),
        time_limit_ms: 1000.0,
        memory_limit_kib: 1024,
        solutions: selected.solutions().iter().map(solution).collect(),
    };
    Report {
        shard,
        ..Report::of(problems.iter().map(problem).collect())
    }
}

fn part(problems: &[SelectedProblem], index: usize, count: usize) -> (PathBuf, Report) {
    let (selected, shard) = select(problems.to_vec(), index, count);
    (
        format!("{index}.json").into(),
        judged(&selected, Some(shard)),
    )
}

proptest! {
    #![proptest_config(crate::model::seeded(48))]

    #[test]
    #[ignore = "slow"]
    fn shards_are_even_and_merge_into_the_single_run(
        sizes in prop::collection::vec((1..6_usize, 1..12_usize), 1..6),
        order in (1..9_usize).prop_flat_map(|count| Just(Vec::from_iter(1..=count)).prop_shuffle()),
    ) {
        let (problems, count) = (archive(&sizes), order.len());
        let parts = order.iter().map(|&index| part(&problems, index, count)).collect();
        prop_assert_eq!(merge(parts), Ok(judged(&problems, None)));

        let runs = |problems: &[SelectedProblem]| -> usize {
            problems.iter().map(|problem| problem.cases().len() * problem.solutions().len()).sum()
        };
        let largest = sizes.iter().map(|size| size.1).max().unwrap();
        let shards: Vec<_> = order.iter().map(|&index| select(problems.clone(), index, count).0).collect();
        for shard in &shards {
            prop_assert!(runs(shard).abs_diff(runs(&problems) / count) <= largest);
        }
        // Only a cut between two shards makes both prepare one problem.
        prop_assert!(shards.iter().map(Vec::len).sum::<usize>() < problems.len() + count);
    }
}

#[test]
fn a_lone_problem_stays_one_whatever_each_machine_calls_it() {
    let mut problems = archive(&[(2, 1)]);
    let first = part(&problems, 1, 2);
    problems[0].problem.name = "other".to_owned();
    let merged = merge(vec![first, part(&problems, 2, 2)]).unwrap();
    assert_eq!(merged, judged(&archive(&[(2, 1)]), None));
}

#[test]
fn a_merge_shows_the_longest_time_limit() {
    let problems = archive(&[(2, 1)]);
    let mut parts = vec![part(&problems, 1, 2), part(&problems, 2, 2)];
    parts[1].1.problems[0].time_limit_ms = 3000.0;
    assert_eq!(merge(parts).unwrap().problems[0].time_limit_ms, 3000.0);
}

#[test]
fn the_plan_follows_content_and_not_place() {
    let plan = |source: &str, answer: &str| {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        };
        let mut problems = archive(&[(1, 1)]);
        problems[0].problem.name = folder.path().display().to_string();
        problems[0].selection.solutions[0].source.path = file("a.rs", source);
        problems[0].problem.cases[0].answer = Answer::Stored(Data::File(file("1.out", answer)));
        select(problems, 1, 2).1.plan
    };
    assert_eq!(plan("a", "1"), plan("a", "1"));
    assert_eq!(plan("\0built here", "1"), plan("\0built over there", "1"));
    assert_ne!(plan("a", "1"), plan("b", "1"));
    assert_ne!(plan("a", "1"), plan("a", "2"));
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_named() {
    let problems = archive(&[(3, 2)]);
    let of = |index, count| part(&problems, index, count);
    let whole = ("all.json".into(), judged(&problems, None));
    let refusals = [
        vec![of(1, 3), of(3, 3)],
        vec![of(2, 3)],
        vec![of(1, usize::MAX)],
        vec![of(1, 2), of(2, 2), of(1, 2)],
        vec![of(1, 2), of(2, 3)],
        vec![of(1, 2), part(&archive(&[(3, 3)]), 2, 2)],
        vec![of(3, 2)],
        vec![of(1, 1), whole.clone()],
    ];
    let causes = refusals.map(|reports| merge(reports).unwrap_err().to_string());
    insta::assert_snapshot!(causes.join("\n"), @r"
    shard 2/3 is missing
    shards 1/3, 3/3 are missing
    18446744073709551614 shards are missing, from 2/18446744073709551615 on
    1.json: shard 1/2 is repeated: 1.json holds it too
    2.json: mismatched shard: it is one of 3, but 1.json is one of 2
    2.json: mismatched shard: its solutions, cases or limits differ from those of 1.json
    3.json: there is no shard 3/2
    all.json: this is the report of a whole run, not of a shard
    ");
    assert_eq!(merge(vec![whole.clone()]), Ok(whole.1));
}
