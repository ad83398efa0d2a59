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

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use super::calls::{self, Call};
use super::cursor::Cursor;
use super::nodes::{Flaw, NULL, NodeId, Nodes};
use super::{Value, literal, plain, read_value};
use crate::model::{
    Field, NodeAnswer, NodeKind, Parameter, ParameterRole, Returns, Signature, Type,
};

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

    pub fn new(signature: &'a Signature, plain_input: &[u8]) -> crate::model::Result<Self> {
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

    fn send_arguments(&mut self, parameters: &[Parameter], values: &[Value]) {
        self.structures.clear();
        for (index, (parameter, value)) in parameters.iter().zip(values).enumerate() {
            match (parameter.role, parameter.kind.innermost().node()) {
                (ParameterRole::Hidden | ParameterRole::CycleOf(_), _) => {}
                (ParameterRole::NodeOf(of), Some(kind)) => {
                    let nodes = self.structure(parameters, values, of);
                    self.send_each(&parameter.kind, value, &mut |this, value| {
                        let node = nodes
                            .clone()
                            .find(|&it| this.nodes.value(kind, it) == *value);
                        this.send_node(kind, node.unwrap_or(NULL));
                    });
                }
                (_, Some(kind)) if parameter.kind.nesting() == 0 => {
                    let first = self.structure(parameters, values, index).next();
                    self.send_node(kind, first.unwrap_or(NULL));
                }
                (_, Some(kind)) => self.send_each(&parameter.kind, value, &mut |this, value| {
                    let first = this.nodes.build(kind, value).unwrap_or(NULL);
                    this.send_node(kind, first);
                }),
                (_, None) if *parameter.kind.innermost() == Type::Nested => {
                    self.send_each(&parameter.kind, value, &mut |this, value| {
                        write_nested(value, &mut this.input);
                        this.input.pop();
                        this.input.push('\n');
                    });
                }
                (_, None) => plain::write_line(&parameter.kind, value, &mut self.input),
            }
        }
    }

    /// Sends the lengths of the arrays in `value`, and has `send` send their innermost items.
    fn send_each(&mut self, kind: &Type, value: &Value, send: &mut dyn FnMut(&mut Self, &Value)) {
        let (Type::Array(item_kind), Value::Array(items)) = (kind, value) else {
            return send(self, value);
        };
        let _ = writeln!(self.input, "{}", items.len());
        for item in items {
            self.send_each(item_kind, item, send);
        }
    }

    /// The nodes of a parameter. They are built when they are first needed, to be sent in order.
    fn structure(
        &mut self,
        parameters: &[Parameter],
        values: &[Value],
        index: usize,
    ) -> Range<NodeId> {
        let (None, Some(kind)) = (self.structures.get(&index), parameters[index].kind.node())
        else {
            return self.structures.get(&index).cloned().unwrap_or_default();
        };
        let first = self.nodes.rows.len() + 1;
        // The value was checked when it was parsed.
        let _ = self.nodes.build(kind, &values[index]);
        let nodes = first..self.nodes.rows.len() + 1;
        let cycle = parameters
            .iter()
            .position(|it| it.role == ParameterRole::CycleOf(index));
        if let Some(&Value::Integer(target @ 0..)) = cycle.map(|at| &values[at]) {
            self.nodes
                .set_link(kind, nodes.end - 1, "next", first + target as usize);
        }
        self.structures.insert(index, nodes.clone());
        nodes
    }

    fn send_node(&mut self, kind: &NodeKind, node: NodeId) {
        let new = &self.nodes.rows[self.sent..];
        let _ = write!(self.input, "{}", new.len());
        let links_at = kind.fields.iter().position(|field| field.1 == Field::Links);
        for row in new {
            let (fields, links) = row.split_at(links_at.unwrap_or(row.len()));
            let length = links_at.map(|_| links.len() as i64);
            for number in fields.iter().chain(&length).chain(links) {
                let _ = write!(self.input, " {number}");
            }
        }
        let _ = writeln!(self.input, " {node}");
        self.sent = self.nodes.rows.len();
    }

    /// An error is what to show in place of the answer.
    fn method_answer(&mut self, first: &str, second: &str) -> Result<Value, String> {
        let parameters = &self.signature.parameters;
        match &self.signature.returns {
            Returns::Prefix(index) => {
                match (
                    self.result(&Type::Int, first)?,
                    self.result(&parameters[*index].kind, second)?,
                ) {
                    (Value::Integer(length), Value::Array(items))
                        if (0..=items.len() as i64).contains(&length) =>
                    {
                        Ok(Value::Array(items[..length as usize].to_vec()))
                    }
                    _ => Err(format!("<the length {first}, of {second}>")),
                }
            }
            Returns::Changed(index) => match parameters[*index].kind.node() {
                Some(kind) if !parameters[*index].is_passed() => {
                    let received = self.receive(kind, &json(first)?).map_err(flawed(kind))?;
                    for (node, origin) in received.into_iter().filter(|it| it.1 != NULL) {
                        self.nodes.rows[origin - 1] = self.nodes.rows[node - 1].clone();
                    }
                    let first = self.structures.get(index).and_then(|it| it.clone().next());
                    self.nodes
                        .describe(kind, first.unwrap_or(NULL))
                        .map_err(flawed(kind))
                }
                _ => self.result(&parameters[*index].kind, first),
            },
            Returns::Node(answer, kind) if let Some(kind) = kind.node() => {
                let received = self.receive(kind, &json(first)?).map_err(flawed(kind))?;
                let (node, origin) = received.first().copied().unwrap_or((NULL, NULL));
                match answer {
                    NodeAnswer::Value => Ok(self.nodes.value(kind, node)),
                    NodeAnswer::Index if node != NULL && origin == NULL => {
                        Err("<a node that is not in the input>".to_owned())
                    }
                    NodeAnswer::Index => Ok(Value::Integer(origin as i64 - 1)),
                    NodeAnswer::Copy if received.iter().any(|it| it.1 != NULL) => {
                        Err("<no copy: it has a node of the input>".to_owned())
                    }
                    NodeAnswer::Copy => self.nodes.describe(kind, node).map_err(flawed(kind)),
                }
            }
            _ => self.result(self.signature.result_type().unwrap_or(&Type::Json), first),
        }
    }

    fn result(&mut self, kind: &Type, line: &str) -> Result<Value, String> {
        match kind.innermost().node() {
            Some(node) => self
                .structures_in(node, kind.nesting(), &json(line)?)
                .map_err(flawed(node)),
            None => read_value(kind, Cursor::new(line)).map_err(|_| misfit(line)),
        }
    }

    fn structures_in(
        &mut self,
        kind: &'static NodeKind,
        nesting: usize,
        value: &Value,
    ) -> Result<Value, Flaw> {
        if let (1.., Value::Array(items)) = (nesting, value) {
            let items = items
                .iter()
                .map(|it| self.structures_in(kind, nesting - 1, it));
            return items.collect::<Result<_, _>>().map(Value::Array);
        }
        let received = self.receive(kind, value)?;
        self.nodes
            .describe(kind, received.first().map_or(NULL, |it| it.0))
    }

    /// Adds the nodes that a driver printed. Returns each one's number, and its origin.
    fn receive(&mut self, kind: &NodeKind, printed: &Value) -> Result<Vec<(NodeId, NodeId)>, Flaw> {
        const MISFIT: Flaw = "a field of the wrong type";
        let Value::Array(records) = printed else {
            return Err(MISFIT);
        };
        let before = self.nodes.rows.len();
        let fixed = kind.fields.iter().filter(|it| it.1 != Field::Links).count();
        let mut received = Vec::new();
        for record in records {
            let Value::Array(cells) = record else {
                return Err(MISFIT);
            };
            let [Value::Integer(origin), cells @ ..] = &cells[..] else {
                return Err(MISFIT);
            };
            let row = cells.iter().enumerate().map(|(index, cell)| {
                match (
                    kind.fields[index.min(kind.fields.len() - 1)].1.is_link(),
                    cell,
                ) {
                    (false, Value::Bool(truth)) => Ok(i64::from(*truth)),
                    (false, Value::Integer(number)) | (true, Value::Integer(number @ 0)) => {
                        Ok(*number)
                    }
                    (true, Value::Integer(link)) if (1..=records.len() as i64).contains(link) => {
                        Ok(before as i64 + link)
                    }
                    _ => Err(MISFIT),
                }
            });
            if cells.len() < fixed || !(0..=self.sent as i64).contains(origin) {
                return Err(MISFIT);
            }
            self.nodes.rows.push(row.collect::<Result<_, _>>()?);
            received.push((self.nodes.rows.len(), *origin as NodeId));
        }
        Ok(received)
    }
}

fn write_nested(value: &Value, out: &mut String) {
    if let Value::Array(items) = value {
        let _ = write!(out, "{} ", items.len());
        items.iter().for_each(|item| write_nested(item, out));
    } else {
        let _ = write!(out, "-1 {value} ");
    }
}

fn json(line: &str) -> Result<Value, String> {
    literal::value(&Type::Json, &mut Cursor::new(line)).map_err(|_| misfit(line))
}

/// A driver puts a result of the wrong type in angle brackets, where it can tell.
fn misfit(line: &str) -> String {
    format!("<{}>", line.trim_start_matches('<').trim_end_matches('>'))
}

fn flawed(kind: &NodeKind) -> impl Fn(Flaw) -> String {
    move |flaw| format!("<a {} with {flaw}>", kind.name)
}
