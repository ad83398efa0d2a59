//! Reads signatures: `twoSum(nums: int[], target: int) -> int[]`.

use super::cursor::{Cursor, Misread, Reading};
use crate::model::{Parameter, Result, Returns, Signature, Type};

/// How deep arrays may nest.
pub const MAX_NESTING: usize = 32;

const FORM: &str = "write it as in `twoSum(nums: int[], target: int) -> int[]`";
const TYPES: &str =
    "use int, long, double, bool, char, string, ListNode or TreeNode, with [] for an array";

pub fn parse_signature(text: &str) -> Result<Signature> {
    signature(Cursor::new(text)).map_err(|misread| misread.within(text))
}

/// A type as a signature or any of the four languages spells it: `int[]`, `Vec<i32>`, `List[int]`.
pub fn parse_type(text: &str) -> Option<Type> {
    let mut cursor = Cursor::new(text);
    kind(&mut cursor, 0).ok().filter(|_| cursor.at_end())
}

/// What `numRows` and `num_rows` have in common.
pub fn loose_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

pub(super) fn refuse_design(cursor: Cursor) -> Misread {
    cursor.fault(
        "this is a design problem (a class driven by a list of calls), which is not supported",
        "judge it as a whole program that reads the calls, with no signature",
    )
}

fn signature(mut cursor: Cursor) -> Reading<Signature> {
    let start = cursor;
    let name = name(&mut cursor, "the method's name")?;
    if ["class", "struct", "design"].contains(&name) && cursor.peek() != Some('(') {
        return Err(refuse_design(start));
    }
    let parameters = parameters(&mut cursor)?;
    if !(cursor.eat('-') && cursor.eat('>')) {
        let is_constructor = name.starts_with(char::is_uppercase);
        return Err(match is_constructor {
            true => refuse_design(start),
            false => cursor.expected("`->` and the type of the result", FORM),
        });
    }
    let returns = returns(&parameters, &mut cursor)?;
    let _ = cursor.eat(';') || cursor.eat(',');
    let mut next_method = cursor;
    if !next_method.word().is_empty() && next_method.eat('(') {
        return Err(refuse_design(start));
    }
    cursor.finish(FORM)?;
    Ok(Signature {
        name: name.to_owned(),
        parameters,
        returns,
    })
}

fn name<'a>(cursor: &mut Cursor<'a>, what: &str) -> Reading<&'a str> {
    match cursor.peek() {
        Some(first) if first.is_alphabetic() || first == '_' => Ok(cursor.word()),
        _ => Err(cursor.expected(what, FORM)),
    }
}

fn expect(cursor: &mut Cursor, mark: char) -> Reading<()> {
    match cursor.eat(mark) {
        true => Ok(()),
        false => Err(cursor.expected(format!("`{mark}`"), FORM)),
    }
}

fn parameters(cursor: &mut Cursor) -> Reading<Vec<Parameter>> {
    expect(cursor, '(')?;
    let mut parameters: Vec<Parameter> = Vec::new();
    while !cursor.eat(')') {
        let start = *cursor;
        let name = name(cursor, "an argument's name")?.to_owned();
        if parameters.iter().any(|earlier| earlier.name == name) {
            return Err(start.fault(format!("two arguments are named `{name}`"), "rename one"));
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

/// A type, `void(name)`, or `void` for the first argument that can be changed.
fn returns(parameters: &[Parameter], cursor: &mut Cursor) -> Reading<Returns> {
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
    let fits = |it: &Parameter| it.kind.can_change() && wanted.is_none_or(|name| name == it.name);
    let index = parameters.iter().position(fits);
    index.map(Returns::Changed).ok_or_else(|| match wanted {
        Some(name) => start.fault(format!("`{name}` is no argument that can be changed"), FIX),
        None => start.fault("a `void` method needs an argument that it can change", FIX),
    })
}

fn kind(cursor: &mut Cursor, depth: usize) -> Reading<Type> {
    cursor.peek();
    let start = *cursor;
    let too_deep = || {
        start.fault(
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
        "list" | "arraylist" | "vector" | "vec" => Type::Array(inner(cursor, depth)?.into()),
        "optional" | "option" | "box" | "rc" | "refcell" => inner(cursor, depth)?,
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

fn inner(cursor: &mut Cursor, depth: usize) -> Reading<Type> {
    let close = match cursor.eat('[') {
        true => ']',
        false => expect(cursor, '<').map(|()| '>')?,
    };
    let inner = kind(cursor, depth + 1)?;
    expect(cursor, close).map(|()| inner)
}
