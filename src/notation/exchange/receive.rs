//! Results, as a driver prints them.

use super::Exchange;
use crate::model::{Field, NodeAnswer, NodeKind, Returns, Type};
use crate::notation::cursor::Cursor;
use crate::notation::nodes::{Flaw, NULL, NodeId};
use crate::notation::{Value, literal, read_value};

impl Exchange<'_> {
    /// An error is what to show in place of the answer.
    pub(super) fn method_answer(&mut self, first: &str, second: &str) -> Result<Value, String> {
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

    pub(super) fn result(&mut self, kind: &Type, line: &str) -> Result<Value, String> {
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
