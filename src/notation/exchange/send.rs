//! Arguments, as a driver reads them.

use std::fmt::Write;
use std::ops::Range;

use super::Exchange;
use crate::model::{Field, NodeKind, Parameter, ParameterRole, Type};
use crate::notation::nodes::{NULL, NodeId};
use crate::notation::{Value, plain};

impl Exchange<'_> {
    pub(super) fn send_arguments(&mut self, parameters: &[Parameter], values: &[Value]) {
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
}

fn write_nested(value: &Value, out: &mut String) {
    if let Value::Array(items) = value {
        let _ = write!(out, "{} ", items.len());
        items.iter().for_each(|item| write_nested(item, out));
    } else {
        let _ = write!(out, "-1 {value} ");
    }
}
