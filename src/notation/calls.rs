//! The input of a design problem: `["LRUCache","put"]`, then `[[2],[1,1]]`.
//!
//! Its plain form is the number of calls, and then each one's name and arguments.

use super::cursor::{Cursor, ParseResult};
use super::{Value, literal, loose_name, plain};
use crate::model::Signature;

/// How many of the calls before a wrong one are shown.
const SHOWN_BEFORE: usize = 12;
const SHOWN_OF_ARGUMENTS: usize = 40;

pub struct Call<'a> {
    /// The first call is that of the constructor, whose signature is the class's.
    pub signature: &'a Signature,
    pub arguments: Vec<Value>,
}

pub fn read<'a>(class: &'a Signature, mut cursor: Cursor) -> ParseResult<Vec<Call<'a>>> {
    let calls = match cursor.peek() {
        Some('1'..='9') => read_plain(class, &mut cursor)?,
        _ => read_lists(class, &mut cursor)?,
    };
    cursor.finish("remove it")?;
    Ok(calls)
}

fn read_plain<'a>(class: &'a Signature, cursor: &mut Cursor) -> ParseResult<Vec<Call<'a>>> {
    let mut is_first = true;
    plain::length_prefixed(cursor, |cursor| {
        cursor.peek();
        let signature = callee(class, std::mem::take(&mut is_first), *cursor, cursor.word())?;
        let arguments = signature
            .parameters
            .iter()
            .map(|it| plain::read_one(&it.kind, cursor));
        let arguments = arguments.collect::<ParseResult<_>>()?;
        Ok(Call {
            signature,
            arguments,
        })
    })
}

fn read_lists<'a>(class: &'a Signature, cursor: &mut Cursor) -> ParseResult<Vec<Call<'a>>> {
    const FIX: &str = "give one list of arguments for each name";
    let mut is_first = true;
    cursor.argument_name();
    let callees = literal::list("a list of names", cursor, |cursor| {
        cursor.peek();
        callee(
            class,
            std::mem::take(&mut is_first),
            *cursor,
            &cursor.quoted()?,
        )
    })?;
    cursor.eat(',');
    cursor.argument_name();
    let (start, mut callees) = (*cursor, callees.into_iter());
    let calls = literal::list("a list of lists of arguments", cursor, |cursor| {
        let signature = callees.next().ok_or_else(|| cursor.expected("`]`", FIX))?;
        let arguments = arguments(signature, cursor)?;
        Ok(Call {
            signature,
            arguments,
        })
    })?;
    match callees.next().or(calls.is_empty().then_some(class)) {
        Some(left) => Err(start.error(format!("`{}` has no list of arguments", left.name), FIX)),
        None => Ok(calls),
    }
}

fn arguments(signature: &Signature, cursor: &mut Cursor) -> ParseResult<Vec<Value>> {
    let fix = || {
        format!(
            "the signature has `{}` with {}",
            signature.name,
            literal::names(&signature.parameters)
        )
    };
    let (start, mut parameters) = (*cursor, signature.parameters.iter());
    let arguments = literal::list("a list of arguments", cursor, |cursor| {
        match parameters.next() {
            Some(parameter) => literal::value(&parameter.kind, cursor).map(Some),
            // Older statements write `[null]` for no arguments.
            None if signature.parameters.is_empty() && cursor.eat_word(&["null"]) => Ok(None),
            None => Err(cursor.expected("no more arguments", fix())),
        }
    })?;
    match parameters.next() {
        Some(left) => Err(start.error(format!("the argument `{}` is missing", left.name), fix())),
        None => Ok(arguments.into_iter().flatten().collect()),
    }
}

fn callee<'a>(
    class: &'a Signature,
    is_first: bool,
    at: Cursor,
    name: &str,
) -> ParseResult<&'a Signature> {
    let methods = class.methods().unwrap_or_default();
    match method_index(methods, name) {
        Some(index) if !is_first => Ok(&methods[index]),
        None if is_first => Ok(class),
        _ if is_first && loose_name(name) == loose_name(&class.name) => Ok(class),
        Some(_) => Err(at.expected(format!("`{}`", class.name), "call the constructor first")),
        None => {
            let names: Vec<_> = methods.iter().map(|it| format!("`{}`", it.name)).collect();
            let fix = format!(
                "correct it, or add it to the signature, which has {}",
                names.join(", ")
            );
            Err(at.error(format!("there is no method `{name}`"), fix))
        }
    }
}

pub fn method_index(methods: &[Signature], name: &str) -> Option<usize> {
    let exact = methods.iter().position(|it| it.name == name);
    exact.or_else(|| {
        methods
            .iter()
            .position(|it| loose_name(&it.name) == loose_name(name))
    })
}

pub fn to_plain(calls: &[Call]) -> Vec<u8> {
    let mut text = format!("{}\n", calls.len());
    for Call {
        signature,
        arguments,
    } in calls
    {
        text += &signature.name;
        text.push('\n');
        for (parameter, value) in signature.parameters.iter().zip(arguments) {
            plain::write_line(&parameter.kind, value, &mut text);
        }
    }
    text.into_bytes()
}

pub fn show(calls: Vec<Call>) -> String {
    let names = calls
        .iter()
        .map(|call| Value::String(call.signature.name.clone()));
    let names = Value::Array(names.collect());
    let arguments = calls.into_iter().map(|call| Value::Array(call.arguments));
    format!("{names}\n{}", Value::Array(arguments.collect()))
}

/// `at call 3, get(1), after LRUCache(2), put(1,1)`.
pub fn describe(calls: &[Call], index: usize) -> Option<String> {
    let show = |call: &Call| {
        let arguments: Vec<_> = call.arguments.iter().map(Value::to_string).collect();
        let arguments =
            crate::store::text::start_of(arguments.join(",").as_bytes(), SHOWN_OF_ARGUMENTS);
        format!("{}({arguments})", call.signature.name)
    };
    let mut text = format!("at call {}, {}", index + 1, show(calls.get(index)?));
    if let Some((constructor, others)) = calls[..index].split_first() {
        let left_out = others.len().saturating_sub(SHOWN_BEFORE);
        let gap = (left_out > 0).then(|| format!("… {left_out} more"));
        let before = [show(constructor)]
            .into_iter()
            .chain(gap)
            .chain(others[left_out..].iter().map(show));
        text += &format!(", after {}", before.collect::<Vec<_>>().join(", "));
    }
    Some(text)
}
