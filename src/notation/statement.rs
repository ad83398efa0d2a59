//! What the prose of a statement says about its answers.

use regex_lite::Regex;

use super::examples::parse_examples;
use crate::model::{Signature, Type};

const ANY_ORDER: &str = r"\b(?:return|returned|print|output)\b[^.]*\b(?:in|with) (?:any|arbitrary|any arbitrary) order|\border\b[^.]* (?:output|return|answer)[^.]*(?:not|n't) matter|任意顺序\s*返回|任何顺序\s*返回|返回[^。]*任意顺序|顺序并?不重要";
/// An order that is free only in part, as in "any order that satisfies this condition".
const CONDITIONAL_ORDER: &str = r"any order (?:that|such|so|as long)";
/// What a statement calls the inner lists of its answer, if they are sets.
const SETS: &str = r"\b(?:subsets|combinations|triplets|quadruplets|group (?:the|all|together))\b|子集|组合|[三四]元组";
/// "The integers in the lists may be returned in any order" frees those lists, and not their order.
const ONLY_INNER: &str = r"\b(?:in|of|within) (?:the|each) (?:lists|list|groups|edges)\b[^.]* any order|\bin each \w+[^.]* any order";
const SEVERAL_ANSWERS: &str = r"\b(?:return|print|output)s? any\b|(?:^|\. )find any\b|\bany (?:one )?of them (?:will|is|would)|\bany (?:valid |such |correct )?(?:answer|solution|sequence|one) (?:[^.]* )?(?:accepted|acceptable|considered correct)|\b(?:choose|give) any (?:one )?(?:answer|solution)|\banother (?:valid|possible|correct|accepted) (?:answer|solution|output)|返回\s*任[意何一]|输出任意";
const ANOTHER_IS_ACCEPTED: &str = r"\balso (?:be )?(?:an? )?(?:accepted|acceptable|(?:valid|correct|possible) (?:answer|solution|output|permutation))|\bone possible answer is|\bother (?:valid|possible|correct|accepted) (?:answers|solutions|outputs)|\b(?:be|are) accepted (?:as well|too)|同样是符合题意的答案|也是(?:正确|有效)的?答案";
/// A browser copies the exponent of 10<sup>-5</sup> as plain text.
const PRECISION: &str = r"(?:within|error|differ|precision|accuracy|误差)[^.。]*?\b(?:10\s*\^?\s*\{?|1e)\s*[-−⁻]\s*(\d{1,2})\b";
const HIDDEN_API: &str = r"\bapi\b|interactive problem|\bhelper function\b[^.]*\(|接口";
const RANDOM_RESULT: &str = r"\b(?:returns?|picks?|generates?|reporting) an? (?:uniform )?random\b|\brandomly (?:pick|shuffle|output|choose|select)|随机(?:返回|选|输出|打乱)";
const DEEP_COPY: &str = r"\bdeep copy\b|深拷贝";

/// LeetCode prints doubles with this many decimals, whatever precision it asks for.
const SITE_DECIMALS: usize = 5;

#[derive(Debug, Default, PartialEq)]
pub struct AnswerRules {
    pub any_order: bool,
    pub any_inner_order: bool,
    /// Answers may differ by more than their order, so only a checker can judge them.
    pub several_answers: bool,
    pub tolerance: Option<f64>,
    pub is_copy: bool,
    pub is_random: bool,
}

/// Errs towards a strict comparison: a right answer that it rejects gets a hint, while a wrong one
/// that it accepted would go unseen.
pub fn answer_rules(statement: &str, signature: Option<&Signature>) -> AnswerRules {
    let prose = &prose_of(statement);
    let is_design = signature.is_some_and(|it| it.methods().is_some());
    let answer = signature.map(Signature::answer_type);
    let nesting = answer.map_or(0, Type::nesting);
    let is_conditional = says(prose, CONDITIONAL_ORDER);
    let frees_order = says(prose, ANY_ORDER) && !is_conditional;
    let only_inner = nesting == 2 && says(prose, ONLY_INNER);
    // The examples' explanations use such words loosely.
    let task = prose.split("example 1").next().unwrap_or(prose);
    let any_order = frees_order && nesting > 0 && !only_inner;
    let has_doubles = signature.is_none_or(|it| it.innermost_types().contains(&&Type::Double));
    let tolerance = tolerance(prose, statement).filter(|_| has_doubles);
    AnswerRules {
        any_order,
        any_inner_order: frees_order
            && (is_design || only_inner || nesting == 2 && says(task, SETS)),
        several_answers: (says(prose, SEVERAL_ANSWERS) && tolerance.is_none())
            || (says(prose, ANOTHER_IS_ACCEPTED)
                && (!any_order || offers_other_items(prose, statement))
                && answer.is_none_or(has_many_forms))
            || (frees_order && signature.is_none())
            || is_conditional,
        tolerance,
        is_copy: answer.is_some_and(|it| it.node().is_some()) && says(prose, DEEP_COPY),
        is_random: is_design && says(prose, RANDOM_RESULT),
    }
}

/// Whether the statement has solutions call functions that only its site provides.
pub fn mentions_hidden_api(statement: &str) -> bool {
    says(&prose_of(statement), HIDDEN_API)
}

/// Whether a list that is "also accepted" is more than an example's answer in another order.
fn offers_other_items(prose: &str, statement: &str) -> bool {
    let items = |list: &str| {
        let words = list.split(|it: char| !it.is_alphanumeric() && it != '-');
        let mut words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_lowercase));
        words.sort();
        words
    };
    let examples = parse_examples(statement).unwrap_or_default();
    let answers = examples.iter().filter_map(|it| it.output.lines().next());
    let answers = Vec::from_iter(answers.map(items));
    let offer = regex(&format!(
        r"(\[\S*\])(?:,? etc\.?)? (?:is|are|would|will) (?:{ANOTHER_IS_ACCEPTED})"
    ));
    let mut offers = offer.captures_iter(prose);
    offers.any(|it| !answers.contains(&items(&it[1])))
}

/// A number or a truth is the one answer, whichever way leads to it.
fn has_many_forms(answer: &Type) -> bool {
    !matches!(answer, Type::Int | Type::Long | Type::Double | Type::Bool)
}

/// In lower case, on one line, and without the examples' own text.
fn prose_of(statement: &str) -> String {
    let mut prose = statement.to_owned();
    for example in parse_examples(statement).unwrap_or_default() {
        let quoted = example.input.lines().chain(example.output.lines().take(1));
        for line in quoted.filter(|line| line.contains('"')) {
            prose = prose.replacen(line, "", 1);
        }
    }
    prose
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

fn says(prose: &str, pattern: &str) -> bool {
    regex(pattern).is_match(prose)
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

/// No finer than the examples' answers are printed, or a right solution would fail them.
fn tolerance(prose: &str, statement: &str) -> Option<f64> {
    let stated: usize = regex(PRECISION).captures(prose)?[1].parse().ok()?;
    let (examples, fraction) = (
        parse_examples(statement).unwrap_or_default(),
        regex(r"\.(\d+)"),
    );
    let fractions = examples
        .iter()
        .flat_map(|it| fraction.captures_iter(&it.output));
    let printed = fractions.map(|it| it[1].len()).max();
    let digits = if printed == Some(SITE_DECIMALS) {
        stated.min(SITE_DECIMALS)
    } else {
        stated
    };
    format!("1e-{digits}").parse().ok().filter(|_| digits > 0)
}
