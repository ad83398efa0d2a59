//! The shape of a function that solves a problem.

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
