//! Reads alphabets, ranges and lists of allowed values.

use super::parser::Parser;
use super::scope::TokenType;
use super::term::{Place, Term};
use super::tokens::Class;
use crate::model::description::{Kind, Relation};

#[derive(Clone)]
pub enum Choice {
    Range(Term, Term),
    /// A class of characters, as the two ends of each of its ranges.
    Class(&'static str),
    Quoted(String),
}

const LETTERS: &str = "letters|letter|characters|character|alphabets|alphabet";
const DIGITS: &str = "09";
const CLASSES: [(&str, &str); 14] = [
    ("lowercase|small", "az"),
    ("uppercase|capital", "AZ"),
    (
        "letters|letter|alphabets ( both? lowercase|uppercase and|or lowercase|uppercase )",
        "azAZ",
    ),
    (
        "letters|letter in lowercase|uppercase and|or lowercase|uppercase",
        "azAZ",
    ),
    ("letters|letter in? lowercase", "az"),
    ("letters|letter|alphabets|alphabetic", "azAZ"),
    ("alphanumeric", "azAZ09"),
    ("numeric|decimal? digits|digit", DIGITS),
    ("empty|white|blank? spaces|space", "  "),
    ("printable ascii?", " ~"),
    ("any? valid? ascii", "\0\x7f"),
    ("round brackets", "()"),
    ("parentheses|parenthesis", "()"),
    ("square brackets", "[[]]"),
];
/// Words that only announce the literals after them.
const ANNOUNCEMENTS: &str = "characters|character|strings|symbols|symbol|values|integers|numbers|operators|signs|sign|brackets|commas|dots|underscores|hyphens|dashes|dot|comma|plus|minus|slashes|colons";

impl Parser<'_> {
    /// `in the range [1, n]`, `between 1 and n`, `from 'a' to 'f'`, `1..n`
    pub fn range(&mut self) -> Option<(Term, Term)> {
        self.attempt(|parser| {
            if parser.eat("in|within? the? inclusive? range of?") | parser.sees("in|within? [") {
                parser.eat("in|within?");
            }
            if parser.eat("[") {
                let low = parser.expression()?;
                parser.expect(",|..")?;
                let high = parser.expression()?;
                return match parser.choose(&[("]", true), (")", false)])? {
                    true => Some((low, high)),
                    false => Some((low, high.plus(-1))),
                };
            }
            let joint = parser.choose(&[("between", "and|to"), ("from?", "to|through|..")])?;
            let low = parser.expression()?;
            parser.expect(joint)?;
            Some((low, parser.expression()?))
        })
    }

    /// `lowercase letters, digits and '_'`, `-1 or in the range [1, n]`, `{0, 1}`
    pub fn choices(&mut self) -> Option<Vec<Choice>> {
        let mut choices = self.choice()?;
        while let Some(more) = self.attempt(|parser| {
            parser.eat_any(&[", and|or?", "and|or ,?"]).then_some(())?;
            // In `x is 0 or 1, y is 2`, the `y` starts another rule.
            parser
                .choice()
                .filter(|_| !parser.sees("is|<|<=|==|!=|>|>=|consists"))
        }) {
            choices.extend(more);
        }
        self.eat("only");
        Some(choices)
    }

    fn choice(&mut self) -> Option<Vec<Choice>> {
        self.eat("only? either? the? only?");
        if let Some(class) = self.attempt(|parser| {
            parser.eat("a|an? single?");
            parser.choose(&CLASSES)
        }) {
            self.eat(&format!("alphabet|alphabetic? {LETTERS}?"));
            // `digits 1 to 5` and `letters 'a' and 'b'` allow only what they list.
            let listed = self.attempt(|parser| {
                parser.eat("only? :?");
                let is_bracketed = parser.eat("(");
                let is_literal =
                    parser.peek()?.class != Class::Word && !parser.sees(",|.|;|and|or");
                (is_literal || parser.sees("from|in|between")).then_some(())?;
                let listed = if is_bracketed {
                    parser.choices()?
                } else {
                    parser.literals()?
                };
                (!is_bracketed || parser.eat(")")).then_some(listed)
            });
            return listed.or(Some(vec![Choice::Class(class)]));
        }
        self.eat_any(&["a|an integer|character|value|number", "characters in"]);
        self.eat(&format!("special|square|following? {ANNOUNCEMENTS} :?"));
        let literals = self.literals()?;
        self.eat(&format!("{LETTERS}|digits"));
        Some(literals)
    }

    fn literals(&mut self) -> Option<Vec<Choice>> {
        if let Some(letters) = self.attempt(Self::letter_range) {
            return Some(vec![letters]);
        }
        let is_range = !self.sees("[") && !self.sees("in [")
            || self
                .tokens
                .get(self.position + 1)
                .is_some_and(|it| it.class != Class::Quoted);
        if let Some((low, high)) = is_range.then(|| self.range()).flatten() {
            return Some(vec![Choice::Range(low, high)]);
        }
        let set = self.attempt(|parser| {
            parser.eat("from|in? the? set?");
            let close = parser.choose(&[("{", "}"), ("[", "]")])?;
            let mut set = vec![parser.literal()?];
            while parser.eat(",") {
                set.push(parser.literal()?);
            }
            parser.eat(close).then_some(set)
        });
        set.or_else(|| Some(vec![self.literal()?]))
    }

    /// `'a'-'z'` and `0-9`, which are no subtractions.
    fn letter_range(&mut self) -> Option<Choice> {
        self.eat("from?");
        let [low, dash, high] = self.tokens.get(self.position..)?.first_chunk()?;
        let is_single = [low, high]
            .iter()
            .all(|it| it.text.len() == 1 && it.class != Class::Symbol);
        let is_quoted = low.class == Class::Quoted;
        let is_like =
            is_quoted || low.text.parse::<u8>().is_ok() == high.text.parse::<u8>().is_ok();
        let ends = [low, high].map(|it| Term::Quoted(it.text.clone()));
        (is_single && is_like && dash.is("-") && low.text < high.text).then_some(())?;
        self.advance(3);
        let [low, high] = ends;
        Some(Choice::Range(low, high))
    }

    /// A value. A character or a word in capitals may lack its quotes: `o`, `#`, `YES`.
    fn literal(&mut self) -> Option<Choice> {
        let token = self.peek()?.clone();
        let next = self.tokens.get(self.position + 1);
        let is_alone = next.is_none_or(|it| it.is(",|.|;|}|or|and|only|characters"));
        let is_bare = match token.class {
            Class::Quoted => true,
            Class::Symbol => is_alone && token.text.len() == 1,
            Class::Word => {
                let is_literal = token.text.len() == 1 || !token.text.contains(char::is_lowercase);
                is_alone && is_literal && self.scope.get(&token.text).is_none()
            }
            Class::Number(_) => false,
        };
        if is_bare {
            self.advance(1);
            return Some(Choice::Quoted(token.text));
        }
        let value = self.expression()?;
        let is_value =
            !matches!(&value, Term::Free(word) if !["true", "false", "i"].contains(&word.as_str()));
        is_value.then(|| Choice::Range(value.clone(), value))
    }

    /// `x is ...`: each element is one of the choices.
    pub fn is_one_of(&mut self, term: &Term, choices: &[Choice], is_single: bool) -> Option<()> {
        let Term::Place(place) = term else {
            return self.allow(term.clone(), choices);
        };
        let words = choices.iter().map(|choice| match choice {
            Choice::Quoted(word) => Some(word.clone()),
            _ => None,
        });
        let words: Option<Vec<_>> = words.collect();
        for field in place.elements().fields() {
            let is_long =
                |it: &Choice| matches!(it, Choice::Quoted(word) if word.chars().count() != 1);
            if choices.iter().any(is_long) {
                self.hint_type(&field, TokenType::String);
            } else if choices.iter().any(is_about_letters) {
                self.hint_type(&field, TokenType::Char);
            }
            match (field.is_string(), &words) {
                (true, Some(words)) => self.one_of_words(&field, words.clone())?,
                // A string that is `in the range [1, 100]` spells a number.
                (true, None)
                    if !choices
                        .iter()
                        .all(|it| !matches!(it, Choice::Range(Term::Number(_), _))) =>
                {
                    return None;
                }
                (true, None) => {
                    self.allow(Term::Place(field.item(None)?), choices)?;
                    if is_single {
                        self.compare(field.length()?, Relation::Equal, Term::integer(1))?;
                    }
                }
                (false, _) => self.allow(Term::Place(field), choices)?,
            }
        }
        Some(())
    }

    /// `s consists of ...`: each letter or number in it is one of the choices.
    pub fn consists_of(&mut self, place: &Place, choices: &[Choice]) -> Option<()> {
        let is_word = |it: &Choice| matches!(it, Choice::Quoted(word) if word.len() > 1 && word.contains(char::is_alphanumeric));
        if choices.iter().any(is_word) {
            let is_list = !place.is_string();
            return is_list.then(|| self.is_one_of(&Term::Place(place.clone()), choices, false))?;
        }
        let letters = choices.iter().flat_map(|choice| match choice {
            Choice::Quoted(text) => text.chars().map(|it| Choice::Quoted(it.into())).collect(),
            other => vec![other.clone()],
        });
        let letters: Vec<_> = letters.collect();
        self.hint_type(place, TokenType::String);
        for field in place.elements().fields() {
            if letters.iter().any(is_about_letters) {
                self.hint_type(&field, TokenType::String);
            }
            let leaf = Term::Place(field.item(None).unwrap_or(field));
            // The digits of a number are not its value.
            let is_number = place.scalar().is_some() && self.scope.kind(&leaf) != Some(Kind::Char);
            (!is_number).then_some(())?;
            self.allow(leaf, &letters)?;
        }
        Some(())
    }

    fn allow(&mut self, value: Term, choices: &[Choice]) -> Option<()> {
        let is_letter = self.scope.kind(&value) == Some(Kind::Char);
        let mut ranges = Vec::new();
        for choice in choices {
            let mut add = |low: Term, high: Term| {
                ranges.push((self.operand(low, &value)?, self.operand(high, &value)?));
                Some(())
            };
            match choice {
                Choice::Range(low, high) => add(low.clone(), high.clone())?,
                Choice::Quoted(text) => {
                    add(Term::Quoted(text.clone()), Term::Quoted(text.clone()))?
                }
                Choice::Class(ends) => {
                    let end = |byte: u8| Term::Quoted(char::from(byte).into());
                    (ends.as_bytes().chunks(2)).try_for_each(|it| add(end(it[0]), end(it[1])))?;
                }
            }
        }
        match &ranges[..] {
            [(low, high)] if !is_letter && low == high => {
                self.compare(value, Relation::Equal, low.clone())
            }
            [(low, high)] if !is_letter => {
                self.compare(low.clone(), Relation::AtMost, value.clone())?;
                self.compare(value, Relation::AtMost, high.clone())
            }
            _ => self.one_of(&value, &ranges),
        }
    }
}

fn is_about_letters(choice: &Choice) -> bool {
    match choice {
        Choice::Class(ends) => *ends != DIGITS,
        Choice::Quoted(text) | Choice::Range(Term::Quoted(text), _) => text.parse::<i64>().is_err(),
        Choice::Range(..) => false,
    }
}
