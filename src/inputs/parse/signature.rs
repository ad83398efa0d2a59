//! The variables of a signature's arguments, and the rules that the signature itself makes.

use std::sync::Arc;

use super::scope::{Hints, Scope};
use super::term::Place;
use crate::inputs::show::INDICES;
use crate::model::description::{Argument, Check, Expr, Id, Kind, Line, Relation, Rule};
use crate::model::{Layout, Parameter, ParameterRole, Signature, Type};

const LONGEST_ROW: usize = 16;

pub struct SignatureShape<'a> {
    hints: &'a Hints,
    pub scope: Scope,
    pub arguments: Vec<Argument>,
    pub rules: Vec<Rule>,
}

impl<'a> SignatureShape<'a> {
    pub fn new(signature: &Signature, hints: &'a Hints) -> Self {
        let mut shape = Self {
            hints,
            scope: Scope::default(),
            arguments: Vec::new(),
            rules: Vec::new(),
        };
        for parameter in &signature.parameters {
            let place = shape.parameter(parameter, None);
            shape.tie_to_structure(parameter, &place);
            shape.arguments.push(place.node);
        }
        for method in signature.methods().unwrap_or_default() {
            shape.calls(method);
        }
        shape
    }

    /// `calls` is the list of its method's calls, in a design problem.
    fn parameter(&mut self, parameter: &Parameter, calls: Option<Id>) -> Place {
        let place = Place {
            node: self.argument(&parameter.name, &parameter.written_type(), calls),
            indices: calls.iter().map(|_| None).collect(),
        };
        self.scope
            .names
            .push((parameter.name.clone(), place.clone()));
        if parameter.written_type().node().is_some() {
            self.scope.nodes.push(place.clone());
        }
        place
    }

    fn calls(&mut self, method: &Signature) {
        let name = &method.name;
        let length = self.scope.add(format!("calls({name})"), Kind::Length, None);
        let turn = self
            .scope
            .add(format!("turn({name})"), Kind::Int, Some(length));
        let arguments = method
            .parameters
            .iter()
            .map(|it| self.parameter(it, Some(length)).node);
        let row = [Argument::Scalar(turn)].into_iter().chain(arguments);
        let item = Box::new(Argument::Row(row.collect()));
        self.arguments.push(Argument::Array { length, item });
        self.scope.methods.push((name.clone(), length));
        // A list that no rule allows to be empty is never generated or shrunk so.
        let check = Check::Compare(Expr::Variable(length), Relation::AtLeast, Expr::integer(0));
        self.require(format!("{name} need not be called"), check);
        // Rules about the order of an argument's values take the rows to be in the order of the calls.
        let check = Check::Sorted(turn, Relation::AtMost);
        self.require(format!("the calls of {name} are in order"), check);
    }

    /// A parameter that stands for a node names one that is there.
    fn tie_to_structure(&mut self, parameter: &Parameter, place: &Place) -> Option<()> {
        let (ParameterRole::NodeOf(of) | ParameterRole::CycleOf(of)) = parameter.role else {
            return None;
        };
        let (name, structure) = self.scope.names[of].clone();
        let text = format!("{} is in {name}", parameter.name);
        for field in place.elements().fields() {
            let part = field.scalar()?;
            if parameter.role == ParameterRole::CycleOf(of) {
                let (index, length) = (Expr::Variable(part), Expr::Variable(structure.id()?));
                let at_least = Check::Compare(index.clone(), Relation::AtLeast, Expr::integer(-1));
                self.require(text.clone(), at_least);
                self.require(text.clone(), Check::Compare(index, Relation::Less, length));
            } else {
                let check = Check::Among {
                    part,
                    whole: structure.elements().scalar()?,
                    is_permutation: false,
                };
                self.require(text.clone(), check);
            }
        }
        Some(())
    }

    fn require(&mut self, text: String, check: Check) {
        self.rules.push(Rule {
            line: Arc::new(Line {
                text,
                ..Line::default()
            }),
            each: None,
            only_if: None,
            check,
        });
    }

    fn argument(&mut self, name: &str, kind: &Type, within: Option<Id>) -> Argument {
        let hints = self.hints;
        let mut scalar = |kind| Argument::Scalar(self.scope.add(name.to_owned(), kind, within));
        let item = match kind {
            Type::Int => return scalar(Kind::Int),
            Type::Long => return scalar(Kind::Long),
            Type::Double => return scalar(Kind::Real),
            Type::Bool => return scalar(Kind::Bool),
            Type::Char => return scalar(Kind::Char),
            Type::String => &Type::Char,
            Type::ListNode | Type::TreeNode | Type::Node(_) => &Type::Int,
            Type::Array(item) => item,
            Type::Nested | Type::Json => {
                unreachable!("a special input has no description")
            }
        };
        let length_name = format!("{name}.length");
        // Pairs and edges are rows even if no rule tells their places apart.
        if let Some((width, line)) = hints.fixed_lengths.get(&length_name)
            && kind.nesting() == 1
            && (1..=LONGEST_ROW).contains(width)
            && (hints.told_apart.contains(&length_name)
                || within.is_some() && (*width == 2 || name.starts_with("edges")))
        {
            self.scope
                .row_lengths
                .push((self.scope.variables.len(), line.clone()));
            let place = |place| self.argument(&format!("{name}[{place}]"), item, within);
            return Argument::Row((0..*width).map(place).collect());
        }
        let length = self.scope.add(length_name, Kind::Length, within);
        let index = INDICES[self.scope.lists(length).len() % INDICES.len()];
        let item = self.argument(&format!("{name}[{index}]"), item, Some(length));
        let is_tree = kind.node().is_some_and(|node| node.layout != Layout::List);
        match (kind, item) {
            (Type::String, Argument::Scalar(letter)) => Argument::String { length, letter },
            (_, Argument::Scalar(value)) if is_tree => Argument::Tree {
                length,
                value,
                children: self.scope.add(
                    format!("{name}[{index}].children"),
                    Kind::Children,
                    Some(length),
                ),
            },
            (_, item) => Argument::Array {
                length,
                item: Box::new(item),
            },
        }
    }
}
