//! A function as its author declared it, and the search for the one that a signature names.

use std::ops::Range;

use super::outline::{Function, Outline};
use super::tokens::{Kind, Token};
use crate::model::{Dialect, Returns, Signature, Type};
use crate::notation::{loose_name, parse_type};

pub struct Method<'a> {
    pub outline: &'a Outline<'a>,
    pub function: &'a Function<'a>,
    /// Without `self` and `length`.
    pub arguments: Vec<Argument<'a>>,
    pub takes_self: bool,
    pub length: Option<Length<'a>>,
}

/// An argument beyond the signature's that takes an array's length, as in `int piles[], int n`.
pub struct Length<'a> {
    pub argument: Argument<'a>,
    /// Its place among the declared arguments.
    pub at: usize,
    /// The array's place in the signature.
    pub of: usize,
}

const LENGTH_NAMES: [&str; 5] = ["n", "N", "len", "length", "size"];

pub struct Argument<'a> {
    pub name: &'a str,
    /// The tokens of its type.
    pub kind: Vec<Token<'a>>,
    pub is_optional: bool,
}

impl<'a> Method<'a> {
    pub fn new(outline: &'a Outline<'a>, function: &'a Function<'a>) -> Self {
        let parts = split_at_commas(outline, function.parameters.clone()).into_iter();
        let mut arguments: Vec<_> = parts.filter_map(|it| argument(outline, it)).collect();
        let takes_self = matches!(outline.dialect, Dialect::Python | Dialect::Rust)
            && outline.class_of(function).is_some()
            && arguments
                .first()
                .is_some_and(|it| ["self", "cls"].contains(&it.name));
        arguments.drain(..usize::from(takes_self));
        Self {
            outline,
            function,
            arguments,
            takes_self,
            length: None,
        }
    }

    /// Sets aside the one argument too many, if it is named like the length of the only array.
    pub fn with_length(mut self, signature: &Signature) -> Self {
        let wanted = &signature.parameters;
        let mut arrays = (0..wanted.len()).filter(|&it| matches!(wanted[it].kind, Type::Array(_)));
        let at = self.arguments.iter().position(|argument| {
            LENGTH_NAMES.contains(&argument.name)
                && !argument.is_optional
                && wanted.iter().all(|it| it.name != argument.name)
        });
        if let (Some(at), Some(of), None) = (at, arrays.next(), arrays.next())
            && self.arguments.len() == wanted.len() + 1
            && self.outline.dialect != Dialect::Rust
        {
            let argument = self.arguments.remove(at);
            self.length = Some(Length { argument, at, of });
        }
        self
    }

    /// Whether, under another name, it could be the signature's method.
    pub fn could_answer(&self, signature: &Signature) -> bool {
        let body = &self.outline.tokens[self.function.body.clone()];
        let only_prints = self.outline.dialect == Dialect::Python
            && matches!(signature.returns, Returns::Value(_))
            && body.iter().all(|token| token.text != "return");
        self.misfit(signature).is_none() && !only_prints
    }

    /// The best of the functions with the signature's name, even if it does not fit.
    pub fn find(outline: &'a Outline<'a>, signature: &Signature) -> Option<Self> {
        let wanted = loose_name(&signature.name);
        let named = outline
            .functions
            .iter()
            .filter(|it| loose_name(it.name) == wanted);
        // Of equals the last wins, as it does in Python.
        let methods = named.map(|it| Self::new(outline, it).with_length(signature));
        methods.max_by_key(|method| {
            let function = method.function;
            (
                method.misfit(signature).is_none(),
                method.length.is_none(),
                outline.path(function.scope).last() == Some(&"Solution"),
                function.name == signature.name,
                !function.is_private,
            )
        })
    }

    /// Why it cannot be called as the signature says. Types that we do not know pass.
    pub fn misfit(&self, signature: &Signature) -> Option<String> {
        let required = self.arguments.iter().filter(|it| !it.is_optional).count();
        if !(required..=self.arguments.len()).contains(&signature.parameters.len()) {
            let plural = if required == 1 { "" } else { "s" };
            return Some(format!("takes {required} argument{plural}"));
        }
        let dialect = self.outline.dialect;
        if dialect == Dialect::Python {
            return None;
        }
        for (argument, wanted) in self.arguments.iter().zip(&signature.parameters) {
            let own = known_type(dialect, &argument.kind);
            if let Some(own) = own.filter(|own| !is_alike(own, &wanted.kind, &[])) {
                return Some(format!("takes `{}` as {own}", argument.name));
            }
        }
        let Returns::Value(wanted) = &signature.returns else {
            return None;
        };
        let printed_alike = [
            (Type::Int, Type::Bool),
            (Type::Char, Type::String),
            (Type::String, Type::Char),
        ];
        match known_type(dialect, &self.result()) {
            _ if self.is_void() => Some("returns nothing".to_owned()),
            Some(own) if !is_alike(&own, wanted, &printed_alike) => Some(format!("returns {own}")),
            _ => None,
        }
    }

    /// The tokens of the result's type.
    pub fn result(&self) -> Vec<Token<'a>> {
        let (outline, function) = (self.outline, self.function);
        let after = function.body.start + 1..function.body.end;
        let opener = if outline.dialect == Dialect::Python {
            ":"
        } else {
            "{"
        };
        let end = outline
            .find(after.clone(), &[opener, "where"])
            .unwrap_or(after.start);
        let range = match (outline.find(after.start..end, &["-"]), outline.dialect) {
            (Some(arrow), _) => arrow + 2..end,
            (None, Dialect::Python | Dialect::Rust) => 0..0,
            (None, _) => function.prefix.clone(),
        };
        without_annotations(outline, range)
    }

    pub fn is_void(&self) -> bool {
        let result = self.result();
        match self.outline.dialect {
            Dialect::Rust => result.iter().all(|token| token.is_any(&["(", ")"])),
            Dialect::Python => matches!(result[..], [only] if only.text == "None"),
            _ => result.iter().any(|token| token.text == "void"),
        }
    }
}

/// Numbers of any kind are alike, and so are the `others`.
fn is_alike(own: &Type, wanted: &Type, others: &[(Type, Type)]) -> bool {
    let pair = (own.innermost().clone(), wanted.innermost().clone());
    let is_number = |kind: &Type| matches!(kind, Type::Int | Type::Long | Type::Double);
    own.nesting() == wanted.nesting()
        && (pair.0 == pair.1
            || (is_number(&pair.0) && is_number(&pair.1))
            || others.contains(&pair))
}

fn split_at_commas(outline: &Outline, range: Range<usize>) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), range.start, 0_usize);
    for index in outline.outer(range.clone()) {
        match outline.at(index) {
            "<" if outline.at(index - 1) != "<" && outline.tokens[index - 1].is_word() => {
                depth += 1
            }
            ">" => depth = depth.saturating_sub(1),
            "," if depth == 0 => parts.push(std::mem::replace(&mut start, index + 1)..index),
            _ => {}
        }
    }
    parts.push(start..range.end);
    parts
}

fn argument<'a>(outline: &Outline<'a>, range: Range<usize>) -> Option<Argument<'a>> {
    let default = outline.find(range.clone(), &["="]);
    let mut kind = without_annotations(outline, range.start..default.unwrap_or(range.end));
    let is_optional = default.is_some() || kind.first()?.text == "*";
    let name = match outline.dialect {
        Dialect::Python | Dialect::Rust => {
            let colon = kind.iter().position(|token| token.text == ":");
            let pattern = kind.drain(..colon.map_or(kind.len(), |colon| colon + 1));
            pattern.rev().find(Token::is_word)?.text
        }
        _ if kind.len() == 1 && kind[0].text == "void" => return None,
        _ => {
            let end = kind
                .iter()
                .rposition(|it| it.kind != Kind::Literal && !it.is_any(&["[", "]"]))?;
            let is_named = end > 0 && kind[end].is_word();
            if is_named { kind.remove(end).text } else { "" }
        }
    };
    Some(Argument {
        name,
        kind,
        is_optional,
    })
}

/// Leaves out Java's `@Name(...)`.
fn without_annotations<'a>(outline: &Outline<'a>, range: Range<usize>) -> Vec<Token<'a>> {
    let is_annotation = |&index: &usize| {
        let before = |count| outline.at(index.wrapping_sub(count));
        before(0) == "@" || before(1) == "@" || (before(2) == "@" && before(0) == "(")
    };
    let start = outline.outer(range.clone()).find(|it| !is_annotation(it));
    let tokens = start.and_then(|start| outline.tokens.get(start..range.end));
    tokens.unwrap_or_default().to_vec()
}

/// Words that say nothing of what a value holds.
const NOISE: [&str; 19] = [
    "const",
    "constexpr",
    "final",
    "inline",
    "mut",
    "private",
    "protected",
    "public",
    "signed",
    "static",
    "struct",
    "synchronized",
    "unsigned",
    "virtual",
    "None",
    "|",
    "&",
    ":",
    ".",
];

/// The type of a signature that these tokens spell.
pub fn known_type(dialect: Dialect, tokens: &[Token]) -> Option<Type> {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let at = |offset: usize| tokens.get(index + offset).map_or("", |it| it.text);
        let is_qualifier = at(1) == ":" || (at(1) == "." && at(2) != ".");
        text += match (dialect, token.text) {
            (Dialect::Java, ".") if at(1) == "." && at(2) == "." => "[]",
            (Dialect::Python, quoted) if token.kind == Kind::Literal => {
                quoted.trim_matches(['"', '\''])
            }
            _ if token.is_any(&NOISE) || token.kind == Kind::Literal => "",
            _ if token.is_word() && is_qualifier => "",
            (Dialect::Cpp, "*") if text.trim_end().ends_with("Node") => "",
            // A `char*` may be a string or an array.
            (Dialect::Cpp, "*" | "[") if text.trim() == "char" => return None,
            (Dialect::Cpp, "*") => "[]",
            (Dialect::Rust, "[") => "Vec<",
            (Dialect::Rust, "]") => ">",
            (_, "usize" | "isize" | "u32" | "size_t" | "int32_t" | "short") => "int",
            (_, "u64" | "int64_t" | "uint64_t" | "ll") => "long",
            (_, "string_view") => "string",
            (_, "span" | "Sequence") => "list",
            (_, other) => other,
        };
        text.push(' ');
    }
    parse_type(&text)
}
