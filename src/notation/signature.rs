//! Reads signatures: `twoSum(nums: int[], target: int) -> int[]`.

use super::cursor::{Cursor, ParseError, ParseResult};
use crate::model::{Parameter, Result, Returns, Signature, Type};

/// How deep arrays may nest.
pub const MAX_NESTING: usize = 32;

const SYNTAX_HELP: &str = "write it as in `twoSum(nums: int[], target: int) -> int[]`";
const TYPES: &str =
    "use int, long, double, bool, char, string, ListNode or TreeNode, with [] for an array";

pub fn parse_signature(text: &str) -> Result<Signature> {
    signature(Cursor::new(text)).map_err(|error| error.located_in(text))
}

/// Parses a type as a signature or a supported language spells it: `int[]`, `Vec<i32>`,
/// `List[int]`.
pub fn parse_type(text: &str) -> Option<Type> {
    let mut cursor = Cursor::new(text);
    kind(&mut cursor, 0).ok().filter(|_| cursor.at_end())
}

/// Normalizes a name, so that `numRows` and `num_rows` compare equal.
pub fn loose_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

pub(super) fn design_problem_error(cursor: Cursor) -> ParseError {
    cursor.error(
        "this is a design problem (a class driven by a list of calls), which is not supported",
        "judge it as a whole program that reads the calls, with no signature",
    )
}

fn signature(mut cursor: Cursor) -> ParseResult<Signature> {
    let start = cursor;
    let name = name(&mut cursor, "the method's name")?;
    if ["class", "struct", "design"].contains(&name) && cursor.peek() != Some('(') {
        return Err(design_problem_error(start));
    }
    let parameters = parameters(&mut cursor)?;
    if !(cursor.eat('-') && cursor.eat('>')) {
        let is_constructor = name.starts_with(char::is_uppercase);
        return Err(match is_constructor {
            true => design_problem_error(start),
            false => cursor.expected("`->` and the type of the result", SYNTAX_HELP),
        });
    }
    let returns = returns(&parameters, &mut cursor)?;
    let _ = cursor.eat(';') || cursor.eat(',');
    let mut next_method = cursor;
    if !next_method.word().is_empty() && next_method.eat('(') {
        return Err(design_problem_error(start));
    }
    cursor.finish(SYNTAX_HELP)?;
    Ok(Signature {
        name: name.to_owned(),
        parameters,
        returns,
    })
}

fn name<'a>(cursor: &mut Cursor<'a>, what: &str) -> ParseResult<&'a str> {
    match cursor.peek() {
        Some(first) if first.is_alphabetic() || first == '_' => Ok(cursor.word()),
        _ => Err(cursor.expected(what, SYNTAX_HELP)),
    }
}

fn expect(cursor: &mut Cursor, mark: char) -> ParseResult<()> {
    match cursor.eat(mark) {
        true => Ok(()),
        false => Err(cursor.expected(format!("`{mark}`"), SYNTAX_HELP)),
    }
}

fn parameters(cursor: &mut Cursor) -> ParseResult<Vec<Parameter>> {
    expect(cursor, '(')?;
    let mut parameters: Vec<Parameter> = Vec::new();
    while !cursor.eat(')') {
        let start = *cursor;
        let name = name(cursor, "an argument's name")?.to_owned();
        if parameters.iter().any(|earlier| earlier.name == name) {
            return Err(start.error(format!("two arguments are named `{name}`"), "rename one"));
        }
        expect(cursor, ':')?;
        let kind = kind(cursor, 0)?;
        parameters.push(Parameter { name, kind });
        if cursor.peek() != Some(')') {
            expect(cursor, ',')?;
        }
    }
    Ok(parameters)
}

/// Parses the return type: a type, `void(name)` for an argument that is changed in place, or `void`
/// for the first argument that can be.
fn returns(parameters: &[Parameter], cursor: &mut Cursor) -> ParseResult<Returns> {
    const FIX: &str = "name an argument that is an array, a list or a tree, as in `-> void(nums)`";
    cursor.peek();
    let start = *cursor;
    if !cursor.eat_word(&["void", "none"]) {
        return kind(cursor, 0).map(Returns::Value);
    }
    let mut wanted = None;
    if cursor.eat('(') {
        wanted = Some(name(cursor, "the argument that is changed")?);
        expect(cursor, ')')?;
    }
    let is_candidate = |parameter: &Parameter| {
        parameter.kind.can_change() && wanted.is_none_or(|name| name == parameter.name)
    };
    let index = parameters.iter().position(is_candidate);
    index.map(Returns::Changed).ok_or_else(|| match wanted {
        Some(name) => start.error(
            format!("`{name}` is not an argument that can be changed"),
            FIX,
        ),
        None => start.error("a `void` method needs an argument that it can change", FIX),
    })
}

fn kind(cursor: &mut Cursor, depth: usize) -> ParseResult<Type> {
    cursor.peek();
    let start = *cursor;
    let too_deep = || {
        start.error(
            format!("types nest at most {MAX_NESTING} deep"),
            "flatten it",
        )
    };
    // Wrappers such as `Option<Box<_>>` count here, though they are not arrays.
    if depth > 2 * MAX_NESTING {
        return Err(too_deep());
    }
    let mut kind = match cursor.word().to_lowercase().as_str() {
        "int" | "integer" | "i32" => Type::Int,
        "long" | "i64" => {
            cursor.eat_word(&["long"]);
            cursor.eat_word(&["int"]);
            Type::Long
        }
        "double" | "float" | "f64" => Type::Double,
        "bool" | "boolean" => Type::Bool,
        "char" | "character" => Type::Char,
        "string" | "str" => Type::String,
        "listnode" => Type::ListNode,
        "treenode" => Type::TreeNode,
        "list" | "arraylist" | "vector" | "vec" => {
            Type::Array(type_argument(cursor, depth)?.into())
        }
        "optional" | "option" | "box" | "rc" | "refcell" => type_argument(cursor, depth)?,
        _ => return Err(start.expected("a type", TYPES)),
    };
    while kind.nesting() <= MAX_NESTING {
        if !cursor.eat('[') {
            return Ok(kind);
        }
        expect(cursor, ']')?;
        kind = Type::Array(kind.into());
    }
    Err(too_deep())
}

/// Parses the `<T>` or `[T]` of a generic type.
fn type_argument(cursor: &mut Cursor, depth: usize) -> ParseResult<Type> {
    let close = match cursor.eat('[') {
        true => ']',
        false => expect(cursor, '<').map(|()| '>')?,
    };
    let argument = kind(cursor, depth + 1)?;
    expect(cursor, close).map(|()| argument)
}
