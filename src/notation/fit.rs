//! Adapts a signature to its examples. Source code does not say that a node is given by its value,
//! nor does Python say that an `int` needs 64 bits.

use super::cursor::Cursor;
use super::examples::parse_examples;
use super::{Value, calls, literal, loose_name};
use crate::model::{NodeAnswer, Parameter, ParameterRole, Returns, Signature, Type};

/// The name under which statements give the node that a list's tail links to.
const CYCLE_NAME: &str = "pos";

/// How far a signature may change. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    /// How arguments and the answer are written, which no solution can notice.
    Forms,
    /// Numbers get the types that they need, and so does `any`.
    Types,
    /// Parameters get the statement's names.
    Names,
}

/// An argument as an example gives it, read without regard to any type.
struct Given<'a> {
    name: Option<&'a str>,
    value: Value,
}

/// Whatever does not fit is left as it is, for the parser to report.
pub fn fit_signature(signature: &Signature, examples: &str, fit: Fit) -> Signature {
    let mut signature = signature.clone();
    for example in parse_examples(examples).unwrap_or_default() {
        let given = untyped_arguments(&example.input);
        let answer = literal::value(&Type::Json, &mut Cursor::new(&example.output)).ok();
        if let Some(class) = class_around(&signature, &given).filter(|_| fit >= Fit::Types) {
            signature = class;
        }
        if signature.methods().is_none() {
            fit_parameters(&mut signature, &given, fit);
            fit_result(&mut signature, &example.output, answer.as_ref(), fit);
        } else if fit >= Fit::Types {
            widen_calls(&mut signature, &given, answer.as_ref());
        }
    }
    if let (Returns::Object(methods), Fit::Names) = (&mut signature.returns, fit) {
        // A method that has no types and that no example calls is a helper.
        let is_helper = |it: &Signature| {
            it.innermost_types().contains(&&Type::Json) && !examples.contains(&it.name)
        };
        if !methods.iter().all(is_helper) {
            methods.retain(|it| !is_helper(it));
        }
    }
    signature
}

/// A class with one method looks like a plain method, until an example calls it.
fn class_around(method: &Signature, given: &[Given]) -> Option<Signature> {
    let ([names, arguments], Returns::Value(_)) = (given, &method.returns) else {
        return None;
    };
    let ([Value::String(class), Value::String(called), ..], [first, ..]) =
        (items(&names.value), items(&arguments.value))
    else {
        return None;
    };
    (loose_name(called) == loose_name(&method.name) && *first == Value::Array(Vec::new())).then(
        || Signature {
            name: class.clone(),
            parameters: Vec::new(),
            returns: Returns::Object(vec![method.clone()]),
        },
    )
}

/// Whether an example's input starts as a method's does: `nums = `.
pub fn names_an_argument(input: &str) -> bool {
    Cursor::new(input).argument_name().is_some()
}

fn untyped_arguments(input: &str) -> Vec<Given<'_>> {
    let (mut cursor, mut given) = (Cursor::new(input), Vec::new());
    loop {
        let name = cursor.argument_name();
        let Ok(value) = literal::value(&Type::Json, &mut cursor) else {
            return given;
        };
        given.push(Given { name, value });
        cursor.eat(',');
    }
}

fn fit_parameters(signature: &mut Signature, given: &[Given], fit: Fit) {
    // Without names or brackets, the numbers may be the plain form of a list.
    let is_plain = given
        .iter()
        .all(|it| it.name.is_none() && !matches!(it.value, Value::Array(_)));
    if is_plain && signature.parameters.iter().any(|it| it.kind.can_change()) {
        return;
    }
    if given.len() == signature.parameters.len() + 1 {
        add_unpassed_parameter(signature, given);
    }
    let parameters = &mut signature.parameters;
    if given.len() != parameters.len() {
        return;
    }
    let named = |name: &str| {
        given
            .iter()
            .find(|it| it.name.is_some_and(|it| loose_name(it) == loose_name(name)))
    };
    let by_name: Option<Vec<_>> = parameters.iter().map(|it| named(&it.name)).collect();
    let names: Option<Vec<_>> = given.iter().map(|it| it.name).collect();
    let order = match names {
        // A statement lists the arguments in the method's order.
        Some(names) if by_name.is_none() && fit >= Fit::Names && are_distinct(&names) => {
            parameters
                .iter_mut()
                .zip(names)
                .for_each(|(it, name)| it.name = name.to_owned());
            (0..given.len()).collect()
        }
        Some(names) => literal::match_names(&names, parameters),
        None => (0..given.len()).collect(),
    };
    for (Given { value, .. }, index) in given.iter().zip(order) {
        let (earlier, [parameter, ..]) = parameters.split_at_mut(index) else {
            continue;
        };
        let holds_node = |it: &Parameter| {
            it.kind == *parameter.kind.innermost() && !matches!(it.role, ParameterRole::NodeOf(_))
        };
        if let Some(of) = earlier.iter().position(holds_node)
            && parameter.kind.innermost().node().is_some()
            && depth_of_numbers(value) == Some(parameter.kind.nesting())
        {
            parameter.role = ParameterRole::NodeOf(of);
        } else if fit >= Fit::Types {
            widen(&mut parameter.kind, value);
        }
    }
}

fn are_distinct(names: &[&str]) -> bool {
    (0..names.len()).all(|index| !names[..index].contains(&names[index]))
}

/// A case may give one thing that the method does not take: a cycle, or the structure around a node.
fn add_unpassed_parameter(signature: &mut Signature, given: &[Given]) {
    let parameters = &mut signature.parameters;
    let is_new = |name: &&str| parameters.iter().all(|it| it.name != *name);
    let first_kind = parameters.first().map(|it| it.kind.clone());
    match (given, first_kind) {
        ([_, cycle], Some(Type::ListNode)) if cycle.name.filter(is_new) == Some(CYCLE_NAME) => {
            let role = ParameterRole::CycleOf(0);
            parameters.push(Parameter {
                role,
                ..Parameter::new(CYCLE_NAME, Type::Int)
            });
        }
        (
            [
                whole,
                Given {
                    value: Value::Integer(_),
                    ..
                },
                ..,
            ],
            Some(kind),
        ) if let Some(name) = whole.name.filter(is_new)
            && kind.node().is_some()
            && parameters
                .iter()
                .all(|it| it.role == ParameterRole::Argument) =>
        {
            let role = ParameterRole::Hidden;
            parameters.insert(
                0,
                Parameter {
                    role,
                    ..Parameter::new(name, kind)
                },
            );
            match &mut signature.returns {
                // A change to the first node shows in the whole.
                Returns::Changed(0) => {}
                Returns::Changed(index) | Returns::Prefix(index) => *index += 1,
                _ => {}
            }
        }
        _ => {}
    }
}

fn fit_result(signature: &mut Signature, output: &str, answer: Option<&Value>, fit: Fit) {
    let parameters = &signature.parameters;
    let has_cycle = parameters
        .iter()
        .any(|it| matches!(it.role, ParameterRole::CycleOf(_)));
    // In the plain form, a list starts with its length, and an empty one is `0`.
    let first_line = output.lines().next().unwrap_or_default();
    let has_node = parameters
        .iter()
        .any(|it| matches!(it.role, ParameterRole::NodeOf(_)));
    let is_one_number = has_node && first_line.trim().parse::<i32>().is_ok();
    match (&mut signature.returns, answer) {
        (Returns::Value(Type::Int), _)
            if let Some(index) = prefix_parameter(parameters, output) =>
        {
            signature.returns = Returns::Prefix(index);
        }
        (Returns::Value(Type::ListNode), _)
            if has_cycle && !matches!(answer, Some(Value::Array(_))) =>
        {
            signature.returns = Returns::Node(NodeAnswer::Index, Type::ListNode);
        }
        (Returns::Value(kind), _) if kind.node().is_some() && is_one_number => {
            signature.returns = Returns::Node(NodeAnswer::Value, kind.clone());
        }
        // Beside a node, a list may stand for nodes too, and so may a number beside a node's value.
        (Returns::Value(Type::Json), Some(answer))
            if parameters.iter().any(|it| it.kind.node().is_some())
                && (has_node || has_cycle || matches!(answer, Value::Array(_))) => {}
        (Returns::Value(kind), Some(answer)) if fit >= Fit::Types => widen(kind, answer),
        _ => {}
    }
}

/// The array that an answer such as `2, nums = [1,2,_]` shows.
fn prefix_parameter(parameters: &[Parameter], output: &str) -> Option<usize> {
    let mut cursor = Cursor::new(output);
    cursor
        .integer(&Type::Int)
        .ok()
        .filter(|_| cursor.eat(','))?;
    let name = cursor.argument_name()?;
    let arrays = || (0..parameters.len()).filter(|&index| parameters[index].kind.nesting() > 0);
    arrays()
        .find(|&index| parameters[index].name == name)
        .or(arrays().next())
}

fn widen_calls(class: &mut Signature, given: &[Given], answer: Option<&Value>) {
    let ([names, arguments], Returns::Object(methods)) = (given, &mut class.returns) else {
        return;
    };
    let calls = items(&names.value).iter().zip(items(&arguments.value));
    for (number, (name, arguments)) in calls.enumerate() {
        let parameters = match name {
            _ if number == 0 => &mut class.parameters,
            Value::String(name) if let Some(index) = calls::method_index(methods, name) => {
                let (method, result) = (
                    &mut methods[index],
                    answer.and_then(|it| items(it).get(number)),
                );
                if let (Returns::Value(kind), Some(result)) = (&mut method.returns, result) {
                    widen(kind, result);
                }
                &mut method.parameters
            }
            _ => continue,
        };
        for (parameter, value) in parameters.iter_mut().zip(items(arguments)) {
            widen(&mut parameter.kind, value);
        }
    }
}

fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        _ => &[],
    }
}

/// How many brackets are around the value's first number.
fn depth_of_numbers(value: &Value) -> Option<usize> {
    match value {
        Value::Integer(_) => Some(0),
        _ => Some(depth_of_numbers(items(value).first()?)? + 1),
    }
}

fn widen(kind: &mut Type, value: &Value) {
    match (&mut *kind, value) {
        (Type::Json, Value::Null) => {}
        (Type::Json, _) => {
            *kind = match value {
                Value::Array(_) => Type::Array(Type::Json.into()),
                Value::Bool(_) => Type::Bool,
                Value::Char(_) | Value::String(_) => Type::String,
                Value::Integer(_) | Value::Double(_) | Value::Null => Type::Int,
            };
            widen(kind, value);
        }
        (Type::Array(item), Value::Array(items)) => items.iter().for_each(|it| widen(item, it)),
        (Type::Int, Value::Integer(number)) if i32::try_from(*number).is_err() => {
            *kind = Type::Long
        }
        (Type::Int | Type::Long, Value::Double(_)) => *kind = Type::Double,
        _ => {}
    }
}
