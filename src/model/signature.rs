//! The shape of a function, or of a class, that solves a problem.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{LIST_NODE, Layout, NodeKind, TREE_NODE};

/// That of a design problem is its constructor's, which returns an [object](Returns::Object).
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Signature {
    pub name: String,
    /// What a case gives. The method takes those that [are passed](Parameter::is_passed).
    pub parameters: Vec<Parameter>,
    pub returns: Returns,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
    pub role: ParameterRole,
}

/// An index is that of an earlier parameter, which is a structure of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub enum ParameterRole {
    Argument,
    /// `hidden head: ListNode`: the method sees it only through one of its nodes.
    Hidden,
    /// `p: TreeNode in root`: a case gives the node's value.
    NodeOf(usize),
    /// `pos: cycle in head`: the index of the node that the list's tail links to, or -1.
    CycleOf(usize),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub enum Returns {
    Value(Type),
    /// `void`: the answer is the parameter with this index, after the call.
    Changed(usize),
    /// `prefix(nums)`: the method returns how many items of this parameter are the answer.
    Prefix(usize),
    Node(NodeAnswer, Type),
    /// A design problem: a case is a list of calls of these methods.
    Object(Vec<Signature>),
    /// A `void` method of an object.
    Nothing,
}

/// What a returned node stands for, if not simply for the structure that starts at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub enum NodeAnswer {
    /// Its value, or `null`.
    Value,
    /// Its index among the nodes of the input, or -1.
    Index,
    /// The structure, which may share no node with the input.
    Copy,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub enum Type {
    Int,
    Long,
    Double,
    Bool,
    Char,
    String,
    Array(Box<Type>),
    ListNode,
    TreeNode,
    /// Any other kind of node.
    Node(&'static NodeKind),
    /// `NestedInteger`: an `int`, or a list of these.
    Nested,
    /// Any value: the results of a list of calls, or as `any`, a type that examples have yet to show.
    Json,
}

impl Signature {
    /// The type of a case's answer.
    pub fn answer_type(&self) -> &Type {
        let kind = match &self.returns {
            Returns::Value(kind) | Returns::Node(NodeAnswer::Copy, kind) => kind,
            Returns::Changed(index) | Returns::Prefix(index) => &self.parameters[*index].kind,
            Returns::Node(NodeAnswer::Index, _) => &Type::Int,
            Returns::Node(NodeAnswer::Value, _) | Returns::Object(_) | Returns::Nothing => {
                &Type::Json
            }
        };
        match kind.innermost().node() {
            Some(node) if node.layout == Layout::LinkedLevels => &Type::Json,
            _ => kind,
        }
    }

    /// The type that the method returns, if its result counts.
    pub fn result_type(&self) -> Option<&Type> {
        match &self.returns {
            Returns::Value(kind) | Returns::Node(_, kind) => Some(kind),
            Returns::Prefix(_) => Some(&Type::Int),
            Returns::Changed(_) | Returns::Object(_) | Returns::Nothing => None,
        }
    }

    /// The parameter whose state after the call counts.
    pub fn changed(&self) -> Option<usize> {
        match self.returns {
            Returns::Changed(index) | Returns::Prefix(index) => Some(index),
            Returns::Value(_) | Returns::Node(..) | Returns::Object(_) | Returns::Nothing => None,
        }
    }

    /// The methods of a design problem's class.
    pub fn methods(&self) -> Option<&[Self]> {
        match &self.returns {
            Returns::Object(methods) => Some(methods),
            _ => None,
        }
    }

    /// The signature as a solution sees it: with only the parameters that are passed.
    pub fn as_called(&self) -> Self {
        let passed = || {
            self.parameters
                .iter()
                .enumerate()
                .filter(|(_, it)| it.is_passed())
        };
        // A hidden structure is changed through its node.
        let position = |index| {
            let shows = |(at, it): (usize, &Parameter)| {
                at == index || it.role == ParameterRole::NodeOf(index)
            };
            passed().position(shows).unwrap_or_default()
        };
        let parameters = passed().map(|(_, it)| Parameter::new(&it.name, it.kind.clone()));
        Self {
            name: self.name.clone(),
            parameters: parameters.collect(),
            returns: match self.returns {
                Returns::Changed(index) => Returns::Changed(position(index)),
                Returns::Prefix(index) => Returns::Prefix(position(index)),
                ref other => other.clone(),
            },
        }
    }

    /// That of a checker that is a function: `check(ARGUMENTS, output, answer) -> bool`.
    pub fn of_checker(&self) -> Self {
        let results =
            ["output", "answer"].map(|name| Parameter::new(name, self.answer_type().clone()));
        Self {
            name: "check".to_owned(),
            parameters: self.parameters.iter().cloned().chain(results).collect(),
            returns: Returns::Value(Type::Bool),
        }
    }

    /// Every type that goes into a solution or comes out of it, without its `[]`.
    pub fn innermost_types(&self) -> Vec<&Type> {
        let own = self
            .parameters
            .iter()
            .map(|it| &it.kind)
            .chain(self.result_type());
        let methods = self.methods().into_iter().flatten();
        (own.map(Type::innermost))
            .chain(methods.flat_map(Self::innermost_types))
            .collect()
    }

    /// The kinds of node among those types, each once.
    pub fn node_kinds(&self) -> Vec<&'static NodeKind> {
        let mut kinds: Vec<_> = self
            .innermost_types()
            .into_iter()
            .filter_map(Type::node)
            .collect();
        kinds.sort_by_key(|kind| kind.name);
        kinds.dedup();
        kinds
    }

    /// Names the first parameter that constraints cannot describe, so that it is neither generated
    /// nor shrunk.
    pub fn special_input(&self) -> Option<String> {
        let is_special = |parameter: &&Parameter| {
            let kind = parameter.written_type();
            match kind.node().map(|node| node.layout) {
                Some(Layout::List | Layout::Tree | Layout::LinkedLevels | Layout::NaryTree) => {
                    false
                }
                _ => !kind.has_plain_form(),
            }
        };
        match self.parameters.iter().find(is_special) {
            Some(special) => Some(format!("`{}`", self.spell_parameter(special))),
            None => self.methods()?.iter().find_map(Self::special_input),
        }
    }

    /// Whether an input is one value in the plain form for each parameter.
    pub fn has_plain_arguments(&self) -> bool {
        let mut written = self.parameters.iter().map(Parameter::written_type);
        self.methods().is_none() && written.all(|kind| kind.has_plain_form())
    }

    fn spell_parameter(&self, Parameter { name, kind, role }: &Parameter) -> String {
        match *role {
            ParameterRole::Argument => format!("{name}: {kind}"),
            ParameterRole::Hidden => format!("hidden {name}: {kind}"),
            ParameterRole::NodeOf(of) => format!("{name}: {kind} in {}", self.parameters[of].name),
            ParameterRole::CycleOf(of) => format!("{name}: cycle in {}", self.parameters[of].name),
        }
    }
}

impl Parameter {
    pub fn new(name: &str, kind: Type) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            role: ParameterRole::Argument,
        }
    }

    pub fn is_passed(&self) -> bool {
        matches!(
            self.role,
            ParameterRole::Argument | ParameterRole::NodeOf(_)
        )
    }

    /// The type of what a case writes for it.
    pub fn written_type(&self) -> Type {
        match self.role {
            ParameterRole::NodeOf(_) => self.kind.with_innermost(Type::Int),
            ParameterRole::Argument | ParameterRole::Hidden | ParameterRole::CycleOf(_) => {
                self.kind.clone()
            }
        }
    }
}

impl Type {
    pub fn of_node(kind: &'static NodeKind) -> Self {
        let mut common = [Self::ListNode, Self::TreeNode].into_iter();
        common
            .find(|it| it.node() == Some(kind))
            .unwrap_or(Self::Node(kind))
    }

    pub fn node(&self) -> Option<&'static NodeKind> {
        match self {
            Self::ListNode => Some(&LIST_NODE),
            Self::TreeNode => Some(&TREE_NODE),
            Self::Node(kind) => Some(kind),
            _ => None,
        }
    }

    /// What is left when every `[]` is taken off.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(item) => item.innermost(),
            other => other,
        }
    }

    /// `innermost`, with as many `[]` as this type has.
    pub fn with_innermost(&self, innermost: Self) -> Self {
        (0..self.nesting()).fold(innermost, |item, _| Self::Array(item.into()))
    }

    pub fn nesting(&self) -> usize {
        match self {
            Self::Array(item) => 1 + item.nesting(),
            _ => 0,
        }
    }

    /// Whether a method can change an argument of this type for its caller, in every language.
    pub fn can_change(&self) -> bool {
        self.nesting() > 0 || self.node().is_some()
    }

    /// Programs read a value of any other type in the notation.
    pub fn has_plain_form(&self) -> bool {
        !matches!(self.innermost(), Self::Node(_) | Self::Nested | Self::Json)
    }
}

impl Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parameters: Vec<_> = self
            .parameters
            .iter()
            .map(|it| self.spell_parameter(it))
            .collect();
        let head = format!("{}({})", self.name, parameters.join(", "));
        let name = |index: &usize| &self.parameters[*index].name;
        match &self.returns {
            Returns::Value(kind) => write!(out, "{head} -> {kind}"),
            Returns::Changed(index) => write!(out, "{head} -> void({})", name(index)),
            Returns::Prefix(index) => write!(out, "{head} -> prefix({})", name(index)),
            Returns::Node(NodeAnswer::Value, kind) => write!(out, "{head} -> value({kind})"),
            Returns::Node(NodeAnswer::Index, kind) => write!(out, "{head} -> index({kind})"),
            Returns::Node(NodeAnswer::Copy, kind) => write!(out, "{head} -> copy({kind})"),
            Returns::Nothing => write!(out, "{head} -> void"),
            Returns::Object(methods) => {
                let methods: Vec<_> = methods.iter().map(Self::to_string).collect();
                write!(out, "class {head} {{ {} }}", methods.join("; "))
            }
        }
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Int => "int",
            Self::Long => "long",
            Self::Double => "double",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "string",
            Self::ListNode => LIST_NODE.name,
            Self::TreeNode => TREE_NODE.name,
            Self::Node(kind) => kind.name,
            Self::Nested => "NestedInteger",
            Self::Json => "any",
            Self::Array(item) => return write!(out, "{item}[]"),
        })
    }
}
