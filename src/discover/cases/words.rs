//! The general rule of pairing: two names that differ only by a word for input and a word for
//! answer. It takes the files that no convention of `naming` has paired.

use std::ops::Range;

use super::naming::{Role, role_among, without_txt};

const INPUT_WORDS: [&str; 7] = ["i", "in", "inp", "input", "inputs", "stdin", "question"];
const ANSWER_WORDS: [&str; 16] = [
    "o", "out", "outp", "output", "outputs", "stdout", "ans", "answer", "answers", "exp", "expect",
    "expected", "ok", "correct", "sol", "solution",
];
/// Stands for the word that gives the role. No file name can hold it.
const GAP: char = '\0';
const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// A path with a gap in the place of its word for input or answer. A pair shares one.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Template(String);

/// Each way to read `path` as an input or an answer: by any one of its words, or by all that give
/// the same role, as in `test_inputs/input_a.txt`.
pub fn readings(path: &str) -> Vec<(Role, Template)> {
    let path = without_txt(path).unwrap_or(path);
    let words = role_words(path);
    let reading = |role, gaps: &[&Range<usize>]| {
        let mut template = path.to_owned();
        for &gap in gaps.iter().rev() {
            template.replace_range(gap.clone(), GAP.encode_utf8(&mut [0]));
        }
        (role, Template(template))
    };
    let mut readings: Vec<_> = words
        .iter()
        .map(|(role, gap)| reading(*role, &[gap]))
        .collect();
    for role in [Role::Input, Role::Answer] {
        let gaps = words.iter().filter(|word| word.0 == role);
        let gaps: Vec<_> = gaps.map(|(_, gap)| gap).collect();
        readings.extend((gaps.len() > 1).then(|| reading(role, &gaps)));
    }
    readings
}

/// The words that give a role. Adjacent ones of the same role, as in `expected_output`, are one.
fn role_words(path: &str) -> Vec<(Role, Range<usize>)> {
    let continues_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let (mut words, mut end) = (Vec::<(Role, Range<usize>)>::new(), 0);
    for word in path.as_bytes().chunk_by(continues_word) {
        let start = end;
        end += word.len();
        let word = str::from_utf8(word).unwrap_or_default();
        let Some(role) = role_among(word, &INPUT_WORDS, &ANSWER_WORDS) else {
            continue;
        };
        match words.last_mut() {
            Some((same, last))
                if *same == role
                    && path[last.end..start]
                        .chars()
                        .all(|c| SEPARATORS.contains(&c)) =>
            {
                last.end = end
            }
            _ => words.push((role, start..end)),
        }
    }
    words
}

impl Template {
    /// What is left without the gaps: `a_0` of `a_input0`, and `grader.1` of `grader.in.1`.
    pub fn case_name(&self) -> String {
        let close_gap = |before: String, after: &str| match after.starts_with(char::is_alphanumeric)
        {
            true => before + after,
            false => format!("{}{after}", before.trim_end_matches(SEPARATORS)),
        };
        let parts = self.0.split('/').map(|part| {
            let closed = part.split(GAP).fold(String::new(), close_gap);
            closed.trim_start_matches(SEPARATORS).to_owned()
        });
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        match parts.is_empty() {
            true => "input".to_owned(),
            false => parts.join("/"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded(300))]

        #[test]
        fn any_two_words_pair_in_any_surroundings(
            before in "([a-zé/]{0,6}[_. 0-9/-])?",
            after in "([_. (0-9/-][a-zé0-9)]{0,6})?",
            input in prop::sample::select(&INPUT_WORDS[..]),
            answer in prop::sample::select(&ANSWER_WORDS[..]),
        ) {
            prop_assume!(role_words(&before).is_empty() && role_words(&after).is_empty());
            let [inputs, answers] = [input, answer].map(|word| readings(&format!("{before}{word}{after}")));
            let template = inputs[0].1.clone();
            prop_assert!(!template.case_name().is_empty());
            prop_assert_eq!(inputs, [(Role::Input, template.clone())]);
            prop_assert_eq!(answers, [(Role::Answer, template)]);
        }
    }
}
