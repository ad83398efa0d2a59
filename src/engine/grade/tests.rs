use super::*;
use crate::check::{Credits, Ruling};
use crate::model::Verdict::{
    Accepted as AC, JudgeError as JE, Skipped as SKIP, TimeLimit as TLE, WrongAnswer as WA,
};
use crate::model::{
    Aggregation, Award, Awards, Expectation, Grader, Group, Quorum, Rule, Source, Worth,
};

/// Cases `a/1`, `a/2`, `b/1`, `b/2`, `c/1`, `c/2`, as far as `verdicts` go.
fn results(verdicts: &[Verdict]) -> Vec<CaseResult> {
    let names = ["a/1", "a/2", "b/1", "b/2", "c/1", "c/2"].into_iter();
    let named = names.zip(verdicts);
    named
        .map(|(name, it)| CaseResult::bare(name, *it))
        .collect()
}

fn group(name: &str, points: f64, aggregation: Aggregation) -> Group {
    Group {
        name: name.to_owned(),
        points: Some(points),
        aggregation,
        cases: vec![format!("{name}/1"), format!("{name}/2")],
        ..Group::default()
    }
}

fn scored(groups: impl Into<Vec<Group>>) -> Problem {
    Problem {
        scoring: Some(Group {
            groups: groups.into(),
            ..Group::default()
        }),
        ..Problem::default()
    }
}

fn subtasks() -> Problem {
    scored([
        group("a", 30.0, Aggregation::AllOrNothing),
        group("b", 70.0, Aggregation::Sum),
    ])
}

fn judged(problem: &Problem, rules: &[Rule], cases: &mut [CaseResult]) -> Grade {
    judged_on(problem, rules, cases, false)
}

fn judged_on(
    problem: &Problem,
    rules: &[Rule],
    cases: &mut [CaseResult],
    is_partial: bool,
) -> Grade {
    let credits = Credits::of(problem);
    for case in cases.iter_mut() {
        let ruling = Ruling {
            award: case.award,
            ..Ruling::new(case.verdict, "")
        };
        case.verdict = credits.for_case(&case.name).resolve(ruling).verdict;
    }
    let solution = Solution {
        name: String::new(),
        target: String::new(),
        source: Source::default(),
        expectation: Expectation {
            label: String::new(),
            rules: rules.to_vec(),
        },
        author: None,
        sets_time_limit: false,
        skip: None,
    };
    let grade = grade(problem, &solution, cases, is_partial);
    assert_eq!(grade.as_expected, grade.message.is_none());
    grade
}

/// The verdict and the complaint for a solution in `folder`.
fn in_folder(folder: &str, verdicts: &[Verdict]) -> String {
    let rules = Expectation::of_folder(folder).unwrap().rules;
    let grade = judged(&Problem::default(), &rules, &mut results(verdicts));
    format!("{}: {}", grade.verdict, grade.message.unwrap_or_default())
}

fn score(problem: &Problem, verdicts: &[Verdict]) -> Option<f64> {
    judged(problem, &[], &mut results(verdicts)).score
}

fn scoring(lowest: f64, highest: f64) -> Rule {
    Rule {
        score: Some((lowest, highest)),
        ..Rule::default()
    }
}

#[test]
fn the_verdict_is_that_of_the_first_failing_case() {
    assert_eq!(in_folder("accepted", &[AC, AC]), "AC: ");
    assert_eq!(in_folder("rejected", &[AC, TLE, WA]), "TLE: ");
}

#[test]
fn the_message_names_the_declaration_that_was_not_met() {
    assert_eq!(
        in_folder("wrong_answer", &[WA, TLE]),
        "WA: a/2 got TLE; declared only AC or WA"
    );
    assert_eq!(
        in_folder("wrong_answer", &[AC]),
        "AC: declared WA, but no case got that; `judge stress SOLUTION --save` looks for one, and \
         adds it"
    );
}

#[test]
fn a_judge_error_satisfies_nothing() {
    let graded = in_folder("rejected", &[WA, JE]);
    assert_eq!(graded, "WA: a/2 could not be judged");
    let anything = judged(&Problem::default(), &[], &mut results(&[JE]));
    assert!(!anything.as_expected);
}

#[test]
fn skipped_cases_never_pass_and_hide_no_failure() {
    assert_eq!(in_folder("accepted", &[]), "SKIP: no case was run");
    let cut_short = "SKIP: cut short: 1 of 2 cases ran";
    assert_eq!(in_folder("accepted", &[AC, SKIP]), cut_short);
    assert_eq!(in_folder("wrong_answer", &[WA, SKIP]), cut_short);
    assert!(in_folder("accepted", &[SKIP, WA]).starts_with("WA: a/2 got WA"));
    assert_eq!(score(&subtasks(), &[AC, AC, AC, SKIP]), None);
}

#[test]
fn a_selection_need_not_show_a_failure_or_a_score() {
    let problem = subtasks();
    let rules = [Rule::of(&[TLE], &[]), scoring(30.0, 30.0)];
    let grade = judged_on(&problem, &rules, &mut results(&[AC, AC, AC]), true);
    assert!(grade.as_expected);
    assert_eq!((grade.score, grade.groups.len()), (None, 1));
    assert!(!judged_on(&problem, &rules, &mut results(&[WA]), true).as_expected);
}

#[test]
fn groups_are_all_or_nothing_or_summed() {
    let grade = judged(&subtasks(), &[], &mut results(&[AC, WA, TLE, AC]));
    assert_eq!((grade.score, grade.max_score), (Some(35.0), Some(100.0)));
    let groups = grade.groups.iter();
    let groups: Vec<_> = groups.map(|it| (&*it.name, it.verdict, it.score)).collect();
    assert_eq!(groups, [("a", WA, 0.0), ("b", TLE, 35.0)]);
}

#[test]
fn a_group_scores_only_if_all_that_it_depends_on_passes() {
    let after = |name, points, other: &str| Group {
        depends_on: vec![other.to_owned()],
        ..group(name, points, Aggregation::Sum)
    };
    let first = group("a", 2.0, Aggregation::Sum);
    let problem = scored([first, after("b", 20.0, "a"), after("c", 200.0, "b")]);
    assert_eq!(score(&problem, &[AC; 6]), Some(222.0));
    assert_eq!(score(&problem, &[AC, WA, AC, AC, AC, AC]), Some(1.0));
    assert_eq!(score(&problem, &[AC, AC, WA, AC, AC, AC]), Some(12.0));
    let cycle = scored([after("a", 2.0, "b"), after("b", 20.0, "a")]);
    assert_eq!(score(&cycle, &[AC; 4]), Some(22.0));
}

#[test]
fn an_award_is_worth_what_its_group_says() {
    use Aggregation::{AllOrNothing, Min, Sum};
    use Award::{Points, Share};
    for (aggregation, awards, award, outcome) in [
        (Sum, Awards::Points, Share(0.5), (AC, 7.5)),
        (Sum, Awards::Points, Points(1.0), (AC, 6.0)),
        (Sum, Awards::Points, Points(5.5), (JE, 5.0)),
        (Sum, Awards::Points, Points(-1.0), (JE, 5.0)),
        (Sum, Awards::Points, Share(f64::NAN), (JE, 5.0)),
        (Sum, Awards::Percent, Points(20.0), (AC, 6.0)),
        (Sum, Awards::Unbounded, Points(-1.0), (AC, 4.0)),
        (Sum, Awards::Unbounded, Points(50.0), (JE, 55.0)),
        (Sum, Awards::Required, Points(3.0), (JE, 3.0)),
        (Min, Awards::Points, Share(0.3), (AC, 3.0)),
        (AllOrNothing, Awards::Points, Share(0.9), (AC, 0.0)),
        (AllOrNothing, Awards::Points, Share(1.0), (AC, 10.0)),
        (AllOrNothing, Awards::Refused, Share(1.0), (JE, 0.0)),
    ] {
        let mut cases = results(&[AC, AC]);
        cases[0].award = Some(award);
        let mut only = group("a", 10.0, aggregation);
        only.awards = awards;
        let grade = judged(&scored([only]), &[], &mut cases);
        let found = (grade.verdict, grade.score.unwrap());
        assert_eq!(found, outcome, "{aggregation:?} {awards:?} {award:?}");
    }
}

#[test]
fn without_scoring_partly_right_is_wrong() {
    for (award, verdict) in [
        (Award::Share(0.99), WA),
        (Award::Share(1.0), AC),
        (Award::Points(3.0), JE),
    ] {
        let mut cases = results(&[AC]);
        cases[0].award = Some(award);
        let grade = judged(&Problem::default(), &[], &mut cases);
        assert_eq!((grade.verdict, cases[0].verdict), (verdict, verdict));
    }
}

#[test]
fn verdicts_scores_and_messages_can_be_declared_per_group() {
    let complaint = |rule: Rule| {
        let mut cases = results(&[AC, AC, TLE, AC]);
        cases[3].message = Some("ok 3 moves".to_owned());
        let grade = judged(&subtasks(), &[rule], &mut cases);
        grade.message.unwrap_or_default()
    };
    let saying = Rule {
        message: Some("3 moves".to_owned()),
        ..Rule::default()
    };
    for met in [
        Rule::of(&[], &[]).within("a"),
        Rule::of(&[TLE], &[]).within("b"),
        scoring(65.0, 65.0),
        scoring(30.0, 40.0).within("{a,b}"),
        saying.clone(),
    ] {
        assert_eq!(complaint(met), "");
    }
    assert_eq!(
        complaint(Rule::of(&[], &[]).within("b")),
        "b/1 got TLE; declared only AC on b"
    );
    assert_eq!(
        complaint(Rule::of(&[TLE], &[]).within("a")),
        "declared TLE on a, but no case got that"
    );
    assert_eq!(
        complaint(scoring(0.0, 10.0).within("b")),
        "declared a score of 0 to 10 on b, but it scored 35"
    );
    assert!(complaint(scoring(1.0, 1.0).within("z")).ends_with("no such score"));
    assert!(complaint(saying.within("a")).ends_with("on a, but it never did"));
}

#[test]
fn a_legacy_grader_scores_the_members_up_to_where_it_stops() {
    let graded = |name, passes_with, stops_at_failure| Group {
        points: None,
        worth: Worth::Each(5.0),
        grader: Some(Grader {
            passes_with,
            stops_at_failure,
            failure_score: 0.0,
        }),
        ..group(name, 0.0, Aggregation::Sum)
    };
    let alone = |quorum, stops| score(&scored([graded("a", quorum, stops)]), &[WA, AC]);
    assert_eq!(alone(Quorum::All, false), Some(5.0));
    assert_eq!(alone(Quorum::Any, false), Some(5.0));
    assert_eq!(alone(Quorum::None, true), Some(0.0));

    let partial = [Rule {
        short_of: Some(10.0),
        ..Rule::default()
    }];
    let problem = scored([graded("a", Quorum::Any, false)]);
    let met = |verdicts| judged(&problem, &partial, &mut results(verdicts)).as_expected;
    assert!(met(&[AC, TLE]) && !met(&[AC, AC]) && !met(&[WA, WA]));
}

#[test]
fn many_small_shares_add_up_to_the_whole() {
    let names: Vec<_> = (0..7001).map(|number| number.to_string()).collect();
    let mut cases: Vec<_> = names.iter().map(|it| CaseResult::bare(it, AC)).collect();
    let mut all = group("all", 100.0, Aggregation::Sum);
    all.cases = names;
    assert_eq!(judged(&scored([all]), &[], &mut cases).score, Some(100.0));
}
