//! Splits a rule into tokens, and gives phrases of one meaning one spelling.

use super::spelling::to_ascii;
use crate::model::description::Number;

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub class: Class,
    pub text: String,
    /// Whether a blank stands before it. `2N` is a product; `2 N` is not.
    pub is_spaced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    Number(Number),
    Quoted,
    Symbol,
}

const SYMBOLS: [&str; 8] = ["...", "..", "<=", ">=", "==", "!=", "<>", "&&"];

/// Applied in order. Each is a [pattern](matched), and the tokens that replace it.
const PHRASES: &[(&str, &str)] = &[
    ("=", "=="),
    ("<>", "!="),
    ("&&", "and"),
    ("and / or", "and"),
    ("don't|doesn't", "does not"),
    ("do|will not", "does not"),
    ("is|are guaranteed to be", "is"),
    ("is|are guaranteed to", ""),
    ("will|must always? be", "is"),
    ("are", "is"),
    ("is given as integers", "is integers"),
    ("will have", "has"),
    ("is consisting", "consists"),
    ("only of only", "of only"),
    ("of only of", "of only"),
    ("is all|both|always|each", "is"),
    ("it|you is? guaranteed that?", ""),
    (
        "the? input|inputs|tests|testcases is generated such|so that",
        "",
    ),
    ("the? test cases is generated such|so that", ""),
    ("is generated such that it", ""),
    ("is? less|smaller than or equal to?", "<="),
    ("is? greater|larger than or equal to?", ">="),
    ("does not exceed", "<="),
    ("is at most", "<="),
    ("is at least", ">="),
    ("is no|not more|greater|larger than", "<="),
    ("is no|not less|smaller than", ">="),
    ("is strictly? less|smaller than", "<"),
    ("is strictly? greater|larger than", ">"),
    ("is not equal to", "!="),
    ("is equal to either", "is"),
    ("is equal to", "=="),
    ("equals to?", "=="),
    ("lower -? and upper -? case", "lowercase and uppercase"),
    ("upper -? and lower -? case", "lowercase and uppercase"),
    ("lower -? case", "lowercase"),
    ("upper -? case", "uppercase"),
    ("non -? decreasing|descending", "nondecreasing"),
    ("non -? increasing|ascending", "nonincreasing"),
    ("non -? negative", "nonnegative"),
    ("non - empty", "nonempty"),
    ("non - zero", "nonzero"),
    ("self -? loops|loop|edges", "loops"),
    ("multi - edges", "multiple edges"),
    ("linked -? list|lists", "list"),
    ("binary search tree|trees", "bst"),
    ("pairwise|mutually? distinct|unique", "distinct"),
    ("pairwise different", "distinct"),
    ("of the english alphabet", ""),
    ("english|latin", ""),
    ("( both? inclusive )", ""),
    (",? inclusive", ""),
    ("( 0 - indexed )", ""),
];

pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = split(&to_ascii(text));
    for (pattern, replacement) in PHRASES {
        let mut start = 0;
        while start < tokens.len() {
            let Some(length) = matched(&tokens[start..], pattern) else {
                start += 1;
                continue;
            };
            let replacement = split(&format!(" {replacement}"));
            let end = start + replacement.len();
            tokens.splice(start..start + length, replacement);
            start = end;
        }
    }
    tokens
}

/// How many tokens `pattern` matches at the start of `tokens`, in any case. A pattern is a list of
/// steps; a step lists its alternatives with `|`, and ends with `?` if it is optional.
pub fn matched(tokens: &[Token], pattern: &str) -> Option<usize> {
    let mut length = 0;
    for step in pattern.split(' ') {
        let choices = step.strip_suffix('?');
        match tokens.get(length) {
            Some(token) if token.is(choices.unwrap_or(step)) => length += 1,
            _ => _ = choices?,
        }
    }
    Some(length)
}

impl Token {
    /// Whether it is one of `choices`, which are parted by `|`.
    pub fn is(&self, choices: &str) -> bool {
        let is_it = |choice: &str| choice.eq_ignore_ascii_case(&self.text);
        self.class != Class::Quoted && (is_it(choices) || choices.split('|').any(is_it))
    }
}

/// Splits text that is already plain ASCII.
pub fn split(text: &str) -> Vec<Token> {
    let (mut tokens, mut rest, mut brackets) = (Vec::<Token>::new(), text, 0);
    loop {
        let start = rest.trim_start();
        let is_spaced = start.len() < rest.len();
        let Some(first) = start.chars().next() else {
            return tokens;
        };
        // The plural of a literal, and a possessive: `'0's`, `0's`, `node's`.
        let plural = start.strip_prefix('\'').unwrap_or(start).strip_prefix('s');
        if let Some(after) = plural.filter(|after| !after.starts_with(is_in_word))
            && !is_spaced
            && !after.starts_with('\'')
            && (tokens.last()).is_some_and(|last| match first {
                's' => last.class == Class::Quoted,
                _ => last.class != Class::Symbol,
            })
        {
            rest = after;
            continue;
        }
        let (class, length) = if let Some(length) = quoted(start) {
            (Class::Quoted, length)
        } else if first.is_ascii_digit() {
            number(start, brackets == 0)
        } else if first.is_alphabetic() {
            (Class::Word, word(start))
        } else {
            brackets += i32::from("([{".contains(first)) - i32::from(")]}".contains(first));
            let long = SYMBOLS.iter().find(|symbol| start.starts_with(**symbol));
            (Class::Symbol, long.map_or(first.len_utf8(), |it| it.len()))
        };
        let quote = usize::from(class == Class::Quoted);
        tokens.push(Token {
            class,
            text: start[quote..length - quote].to_owned(),
            is_spaced,
        });
        rest = &start[length..];
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// An underscore at the end of a word starts a subscript in braces.
fn word(text: &str) -> usize {
    let rest = text.trim_start_matches(is_in_word);
    let word = text[..text.len() - rest.len()].trim_end_matches('_');
    let is_contraction = word.ends_with('n') && text[word.len()..].starts_with("'t ");
    word.len() + 2 * usize::from(is_contraction)
}

fn quoted(text: &str) -> Option<usize> {
    let quote = text.chars().next().filter(|it| "'\"".contains(*it))?;
    match text.starts_with("'''") {
        true => Some(3),
        false => Some(text[1..].find(quote)? + 2),
    }
}

/// `200,000` is one number, but `[1,100]` has two: commas group digits only outside brackets.
fn number(text: &str, allows_commas: bool) -> (Class, usize) {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    while allows_commas && text[end..].starts_with(',') && digits(end + 1) == 3 {
        end += 4;
    }
    for marks in [&["."][..], &["e", "E", "e-", "e+"]] {
        let fits = |mark: &&&str| text[end..].starts_with(**mark) && digits(end + mark.len()) > 0;
        if let Some(mark) = marks.iter().find(fits) {
            end += mark.len() + digits(end + mark.len());
        }
    }
    let literal = text[..end].replace(',', "");
    let real: f64 = literal.parse().unwrap_or(f64::INFINITY);
    let is_whole = real.fract() == 0.0 && real < 1e22;
    let integer = literal.parse().ok().or(is_whole.then_some(real as i128));
    (
        Class::Number(integer.map_or(Number::Real(real), Number::Integer)),
        end,
    )
}
