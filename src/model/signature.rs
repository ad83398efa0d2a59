//! The shape of a function that solves a problem.

use std::fmt::{self, Display};

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns: Returns,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Type,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub enum Returns {
    Value(Type),
    /// `void`: the answer is the parameter with this index, after the call.
    Changed(usize),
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
}

impl Signature {
    pub fn answer_type(&self) -> &Type {
        match &self.returns {
            Returns::Value(kind) => kind,
            Returns::Changed(index) => &self.parameters[*index].kind,
        }
    }
}

impl Type {
    /// What is left when every `[]` is taken off.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(item) => item.innermost(),
            other => other,
        }
    }

    pub fn nesting(&self) -> usize {
        match self {
            Self::Array(item) => 1 + item.nesting(),
            _ => 0,
        }
    }

    /// Whether a method can change an argument of this type for its caller, in every language.
    pub fn can_change(&self) -> bool {
        matches!(self, Self::Array(_) | Self::ListNode | Self::TreeNode)
    }
}

impl Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let typed = |it: &Parameter| format!("{}: {}", it.name, it.kind);
        let parameters: Vec<_> = self.parameters.iter().map(typed).collect();
        write!(out, "{}({}) -> ", self.name, parameters.join(", "))?;
        match &self.returns {
            Returns::Value(kind) => kind.fmt(out),
            Returns::Changed(index) => write!(out, "void({})", self.parameters[*index].name),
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
            Self::ListNode => "ListNode",
            Self::TreeNode => "TreeNode",
            Self::Array(item) => return write!(out, "{item}[]"),
        })
    }
}
