//! What the judge and a driver send each other, where the plain form and the notation will not do.
//!
//! A driver reads its arguments in the plain form, and prints each result on a line, as JSON. These
//! are the exceptions, which spare every driver from knowing how any structure is written:
//!
//! | | Is read as | Is printed as |
//! |---|---|---|
//! | nodes | one line: the number of new nodes, their fields, and the argument's own node | `[[origin,field,...],...]`, for every node that can be reached, the result's own first |
//! | `NestedInteger` | one line: `-1` and an integer, or a length and the items | JSON |
//! | calls | their number; then the constructor's arguments; then each method's index and arguments | a line each, with `null` for the constructor and for `void` |
//!
//! A link is a node's number from 1, or 0 for none: in the input among all the nodes so far, and in
//! a result among its own. A list of links that is read comes after its length. `origin` is a node's
//! number in the input, or 0 for one that the solution made.

mod receive;
mod send;

use std::collections::HashMap;
use std::ops::Range;

use super::Value;
use super::calls::{self, Call};
use super::cursor::Cursor;
use super::nodes::{NodeId, Nodes};
use crate::model::{Result, Returns, Signature, Type};

/// Drivers flush after each of at most this many calls, so that a crash can be placed.
pub const FLUSHED_CALLS: usize = 1000;

/// One run of a driver.
pub struct Exchange<'a> {
    pub input: String,
    signature: &'a Signature,
    calls: Vec<Call<'a>>,
    nodes: Nodes,
    /// How many of the nodes the driver has been sent.
    sent: usize,
    /// The nodes of each parameter that has been built.
    structures: HashMap<usize, Range<NodeId>>,
}

impl<'a> Exchange<'a> {
    /// If not, a driver reads the case's input, and prints its answer.
    pub fn is_needed(signature: &Signature) -> bool {
        let is_encoded = |kind: &&Type| kind.node().is_some() || **kind == Type::Nested;
        matches!(signature.returns, Returns::Prefix(_) | Returns::Object(_))
            || signature.innermost_types().iter().any(is_encoded)
    }

    pub fn new(signature: &'a Signature, plain_input: &[u8]) -> Result<Self> {
        let text = &String::from_utf8_lossy(plain_input);
        let mut exchange = Self {
            input: String::new(),
            signature,
            calls: Vec::new(),
            nodes: Nodes::default(),
            sent: 0,
            structures: HashMap::new(),
        };
        if let Some(methods) = signature.methods() {
            let calls =
                calls::read(signature, Cursor::new(text)).map_err(|it| it.located_in(text))?;
            exchange.input = format!("{}\n", calls.len());
            for (number, call) in calls.iter().enumerate() {
                let index =
                    calls::method_index(methods, &call.signature.name).filter(|_| number > 0);
                exchange
                    .input
                    .extend(index.map(|index| format!("{index}\n")));
                exchange.send_arguments(&call.signature.parameters, &call.arguments);
            }
            exchange.calls = calls;
        } else {
            exchange.send_arguments(&signature.parameters, &super::parse_input(signature, text)?);
        }
        Ok(exchange)
    }

    /// The answer in the notation, from what the driver printed.
    pub fn answer(mut self, output: &[u8]) -> Vec<u8> {
        let text = String::from_utf8_lossy(output);
        let mut lines = text.lines();
        let answer = match self.signature.returns {
            Returns::Object(_) => {
                let calls = std::mem::take(&mut self.calls);
                let results = calls.iter().zip(lines).map(|(call, line)| {
                    self.result(call.signature.result_type().unwrap_or(&Type::Json), line)
                        .unwrap_or_else(Value::String)
                });
                Ok(Value::Array(results.collect()))
            }
            _ => self.method_answer(lines.next().unwrap_or(""), lines.next().unwrap_or("")),
        };
        (answer.map_or_else(|shown| shown, |value| value.to_string()) + "\n").into_bytes()
    }

    /// Describes the call that a driver was making when it ended early.
    pub fn unfinished_call(&self, output: &[u8]) -> Option<String> {
        let finished = memchr::memchr_iter(b'\n', output).count();
        calls::describe(&self.calls, finished).filter(|_| self.calls.len() <= FLUSHED_CALLS)
    }
}
