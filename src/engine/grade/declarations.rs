//! Holds results against what a solution declares, and says what was not met.

use super::score::Scores;
use crate::model::{CaseResult, Expectation, Rule, Verdict, at_most};

/// Why `case` may not have the verdict that it got.
pub fn forbidden(expectation: &Expectation, case: &CaseResult) -> String {
    let (name, verdict) = (&case.name, case.verdict);
    let forbids = |rule: &&Rule| rule.covers(name) && !rule.permitted.contains(&verdict);
    match expectation.rules.iter().find(forbids) {
        Some(rule) if Rule::ANY.contains(&verdict) => {
            let (permitted, place) = (either(&rule.permitted), place(rule));
            format!("{name} got {verdict}; declared only {permitted}{place}")
        }
        _ => format!("{name} could not be judged"),
    }
}

/// The first declaration that these results, all of them permitted, fall short of. On a
/// partial selection of cases, only the scores that are known can fall short.
pub fn unmet(
    expectation: &Expectation,
    cases: &[&CaseResult],
    scores: &Scores,
    is_partial: bool,
) -> Option<String> {
    expectation.rules.iter().find_map(|rule| {
        let absent = || missing_verdict(rule, cases).or_else(|| missing_message(rule, cases));
        let absent = if is_partial { None } else { absent() };
        absent
            .or_else(|| wrong_score(rule, scores, is_partial))
            .or_else(|| not_partial(rule, scores))
    })
}

fn missing_verdict(rule: &Rule, cases: &[&CaseResult]) -> Option<String> {
    let shows =
        |case: &&CaseResult| rule.required.contains(&case.verdict) && rule.covers(&case.name);
    if rule.required.is_empty() || cases.iter().any(shows) {
        return None;
    }
    let (required, place) = (either(&rule.required), place(rule));
    let advice = match rule.required.contains(&Verdict::WrongAnswer) {
        true => "; `judge stress SOLUTION --save` looks for one, and adds it",
        false => "",
    };
    Some(format!(
        "declared {required}{place}, but no case got that{advice}"
    ))
}

fn missing_message(rule: &Rule, cases: &[&CaseResult]) -> Option<String> {
    let wanted = rule.message.as_deref().filter(|text| !text.is_empty())?;
    let in_scope = cases.iter().filter(|case| rule.covers(&case.name));
    let mut messages = in_scope.filter_map(|case| case.message.as_deref());
    let said = messages.any(|message| message.contains(wanted));
    let place = place(rule);
    (!said).then(|| format!("declared that the checker says \"{wanted}\"{place}, but it never did"))
}

fn wrong_score(rule: &Rule, scores: &Scores, is_partial: bool) -> Option<String> {
    let (lowest, highest) = rule.score?;
    let found = match &rule.scope {
        Some(scope) => scores.named_by(scope),
        None => scores.total().into_iter().collect(),
    };
    let outside = |score: &f64| !at_most(lowest, *score) || !at_most(*score, highest);
    let outcome = match found.iter().map(|tally| tally.score).find(outside) {
        Some(score) => format!("it scored {score}"),
        None if found.is_empty() && !is_partial => "the problem gives no such score".to_owned(),
        None => return None,
    };
    let declared = if lowest == highest {
        lowest.to_string()
    } else {
        format!("{lowest} to {highest}")
    };
    let place = place(rule);
    Some(format!(
        "declared a score of {declared}{place}, but {outcome}"
    ))
}

fn not_partial(rule: &Rule, scores: &Scores) -> Option<String> {
    let (best, total) = (rule.short_of?, scores.total()?);
    let outcome = if !total.passes {
        "the grader rejects it".to_owned()
    } else if at_most(best, total.score) && at_most(total.score, best) {
        format!("it has the best score, {best}")
    } else {
        return None;
    };
    Some(format!("declared partially accepted, but {outcome}"))
}

fn place(rule: &Rule) -> String {
    let scope = rule.scope.as_ref();
    scope.map_or_else(String::new, |scope| format!(" on {scope}"))
}

/// `AC, WA or TLE`.
fn either(verdicts: &[Verdict]) -> String {
    let listed = Rule::ANY.iter().filter(|it| verdicts.contains(it));
    let codes: Vec<_> = listed.map(|verdict| verdict.code()).collect();
    match codes.as_slice() {
        [] => "nothing".to_owned(),
        [only] => (*only).to_owned(),
        [rest @ .., last] => format!("{} or {last}", rest.join(", ")),
    }
}
