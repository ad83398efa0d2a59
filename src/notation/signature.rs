//! Reads signatures: `twoSum(nums: int[], target: int) -> int[]`.

use super::cursor::{Cursor, ParseResult};
use crate::model::{
    NODE_KINDS, NodeAnswer, Parameter, ParameterRole, Result, Returns, Signature, Type,
};

/// How deep arrays may nest.
pub const MAX_NESTING: usize = 32;

const SYNTAX_HELP: &str = "write it as in `twoSum(nums: int[], target: int) -> int[]`";
pub(super) const CLASS_HELP: &str = "write a design problem as in `class Counter(start: int) { add(n: int) -> void; get() -> int }`";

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

fn signature(mut cursor: Cursor) -> ParseResult<Signature> {
    let mut after_keyword = cursor;
    if after_keyword.eat_word(&["class", "struct"]) && after_keyword.peek() != Some('(') {
        return class(after_keyword);
    }
    let name = name(&mut cursor, "the method's name")?.to_owned();
    let parameters = parameters(&mut cursor)?;
    let is_constructor = name.starts_with(char::is_uppercase);
    arrow(
        &mut cursor,
        if is_constructor {
            CLASS_HELP
        } else {
            SYNTAX_HELP
        },
    )?;
    let returns = returns(&parameters, &mut cursor)?;
    let _ = cursor.eat(';') || cursor.eat(',');
    cursor.finish(if cursor.rest().contains('(') {
        CLASS_HELP
    } else {
        SYNTAX_HELP
    })?;
    Ok(Signature {
        name,
        parameters,
        returns,
    })
}

/// Parses what follows the word `class`.
fn class(mut cursor: Cursor) -> ParseResult<Signature> {
    let class = name(&mut cursor, "the class's name")?.to_owned();
    let arguments = |cursor: &mut Cursor| {
        let (start, parameters) = (*cursor, parameters(cursor)?);
        match parameters
            .iter()
            .all(|it| it.role == ParameterRole::Argument)
        {
            true => Ok(parameters),
            false => Err(start.error("a class takes only plain arguments", CLASS_HELP)),
        }
    };
    let parameters = if cursor.peek() == Some('(') {
        arguments(&mut cursor)?
    } else {
        Vec::new()
    };
    if !cursor.eat('{') {
        return Err(cursor.expected("`{` and the methods", CLASS_HELP));
    }
    let mut methods: Vec<Signature> = Vec::new();
    while !cursor.eat('}') {
        let (start, name) = (
            cursor,
            name(&mut cursor, "a method's name, or `}`")?.to_owned(),
        );
        if methods.iter().any(|it| it.name == name) {
            return Err(start.error(format!("two methods are named `{name}`"), "rename one"));
        }
        let parameters = arguments(&mut cursor)?;
        arrow(&mut cursor, CLASS_HELP)?;
        let returns = match cursor.eat_word(&["void", "none"]) {
            true => Returns::Nothing,
            false => Returns::Value(kind(&mut cursor, 0)?),
        };
        let _ = cursor.eat(';') || cursor.eat(',');
        methods.push(Signature {
            name,
            parameters,
            returns,
        });
    }
    cursor.finish(CLASS_HELP)?;
    Ok(Signature {
        name: class,
        parameters,
        returns: Returns::Object(methods),
    })
}

fn arrow(cursor: &mut Cursor, fix: &str) -> ParseResult<()> {
    match cursor.eat('-') && cursor.eat('>') {
        true => Ok(()),
        false => Err(cursor.expected("`->` and the type of the result", fix)),
    }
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
    let (start, mut parameters) = (*cursor, Vec::new());
    while !cursor.eat(')') {
        parameters.push(parameter(&parameters, cursor)?);
        if cursor.peek() != Some(')') {
            expect(cursor, ',')?;
        }
    }
    let is_shown = |index| {
        parameters
            .iter()
            .any(|it: &Parameter| it.role == ParameterRole::NodeOf(index))
    };
    match (0..parameters.len())
        .find(|&it| parameters[it].role == ParameterRole::Hidden && !is_shown(it))
    {
        Some(index) => Err(start.error(
            format!(
                "no argument is a node of the hidden `{}`",
                parameters[index].name
            ),
            "write it as in `(hidden head: ListNode, node: ListNode in head)`",
        )),
        None => Ok(parameters),
    }
}

fn parameter(earlier: &[Parameter], cursor: &mut Cursor) -> ParseResult<Parameter> {
    let (start, mut own_name) = (*cursor, name(cursor, "an argument's name")?);
    let mut role = ParameterRole::Argument;
    if own_name == "hidden" && cursor.peek() != Some(':') {
        (own_name, role) = (name(cursor, "an argument's name")?, ParameterRole::Hidden);
    }
    if earlier.iter().any(|it| it.name == own_name) {
        return Err(start.error(
            format!("two arguments are named `{own_name}`"),
            "rename one",
        ));
    }
    expect(cursor, ':')?;
    let is_cycle = cursor.eat_word(&["cycle"]);
    let kind = if is_cycle {
        Type::Int
    } else {
        kind(cursor, 0)?
    };
    if cursor.eat_word(&["in"]) || is_cycle {
        let wanted = if is_cycle {
            &Type::ListNode
        } else {
            kind.innermost()
        };
        let (at, whole) = (*cursor, cursor.word());
        let of = earlier.iter().position(|it| {
            it.name == whole
                && it.kind == *wanted
                && wanted.node().is_some()
                && it.written_type() == *wanted
        });
        let fix = "write it as in `(root: TreeNode, p: TreeNode in root)` or `(head: ListNode, pos: cycle in head)`";
        let of = of.ok_or_else(|| at.expected("an earlier argument with such nodes", fix))?;
        role = if is_cycle {
            ParameterRole::CycleOf(of)
        } else {
            ParameterRole::NodeOf(of)
        };
    }
    Ok(Parameter {
        role,
        ..Parameter::new(own_name, kind)
    })
}

/// Parses what follows the arrow: a type, or a word that says how the answer is found.
fn returns(parameters: &[Parameter], cursor: &mut Cursor) -> ParseResult<Returns> {
    cursor.peek();
    let start = *cursor;
    let answer = match cursor.word().to_lowercase().as_str() {
        "void" | "none" => return changed(parameters, start, cursor).map(Returns::Changed),
        "prefix" => {
            let index = changed(parameters, start, cursor)?;
            return match parameters[index].kind.nesting() {
                0 => Err(start.error(
                    "only an array has a prefix",
                    "write it as in `-> prefix(nums)`",
                )),
                _ => Ok(Returns::Prefix(index)),
            };
        }
        "value" => NodeAnswer::Value,
        "index" => NodeAnswer::Index,
        "copy" => NodeAnswer::Copy,
        _ => {
            *cursor = start;
            return kind(cursor, 0).map(Returns::Value);
        }
    };
    expect(cursor, '(')?;
    let (at, kind) = (*cursor, kind(cursor, 0)?);
    expect(cursor, ')')?;
    match kind.node() {
        Some(_) => Ok(Returns::Node(answer, kind)),
        None => Err(at.expected("a kind of node", "write it as in `-> value(TreeNode)`")),
    }
}

/// Parses the `(name)` of an argument that is changed in place. Without it, that is the first
/// argument that can be.
fn changed(parameters: &[Parameter], start: Cursor, cursor: &mut Cursor) -> ParseResult<usize> {
    const FIX: &str = "name an argument that is an array, a list or a tree, as in `-> void(nums)`";
    let mut wanted = None;
    if cursor.eat('(') {
        wanted = Some(name(cursor, "the argument that is changed")?);
        expect(cursor, ')')?;
    }
    let is_candidate = |parameter: &Parameter| {
        parameter.kind.can_change() && wanted.is_none_or(|name| name == parameter.name)
    };
    let index = parameters.iter().position(is_candidate);
    index.ok_or_else(|| match wanted {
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
        "any" => Type::Json,
        "nestedinteger" => Type::Nested,
        name if let Some(kind) = NODE_KINDS
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name)) =>
        {
            Type::of_node(kind)
        }
        "list" | "arraylist" | "vector" | "vec" => {
            Type::Array(type_argument(cursor, depth)?.into())
        }
        "optional" | "option" | "box" | "rc" | "refcell" => type_argument(cursor, depth)?,
        _ => {
            let nodes: Vec<_> = NODE_KINDS.iter().rev().map(|it| it.name).collect();
            let fix = format!(
                "use int, long, double, bool, char, string, NestedInteger or a node, with [] for an array; the nodes are {}",
                nodes.join(", ")
            );
            return Err(start.expected("a type", fix));
        }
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
