//! Matches the functions of a file against a signature.

use super::frontend::Frontend;
use super::outline::{Function, Outline, Parameter, Receiver, ScopeId, Visibility};
use super::types::Meaning;
use crate::model::{Signature, Type};
use crate::notation::loose_name;

/// The class in which sites such as LeetCode put the method.
pub const SOLUTION_CLASS: &str = "Solution";
const LENGTH_NAMES: [&str; 5] = ["n", "N", "len", "length", "size"];

/// A function, seen as the one that a signature describes.
pub struct Method<'a> {
    pub outline: &'a Outline<'a>,
    pub function: &'a Function<'a>,
    pub signature: &'a Signature,
    /// Without `length`.
    pub parameters: Vec<&'a Parameter<'a>>,
    pub length: Option<Length>,
    /// Why it cannot be called as the signature says.
    pub mismatch: Option<String>,
}

/// A parameter beyond the signature's that takes an array's length, as in `int piles[], int n`.
#[derive(Clone, Copy)]
pub struct Length {
    /// Its index among the declared parameters.
    pub at: usize,
    /// The array's index in the signature.
    pub of: usize,
}

impl<'a> Method<'a> {
    pub fn new(
        frontend: &dyn Frontend,
        outline: &'a Outline<'a>,
        function: &'a Function<'a>,
        signature: &'a Signature,
    ) -> Self {
        let mut parameters: Vec<_> = function.parameters.iter().collect();
        let length = length_parameter(function, signature).filter(|_| frontend.passes_length());
        if let Some(length) = length {
            parameters.remove(length.at);
        }
        let mut mismatch = count_mismatch(&parameters, signature);
        if frontend.enforces_types() {
            mismatch = mismatch.or_else(|| type_mismatch(&parameters, function, signature));
        }
        Self {
            outline,
            function,
            signature,
            parameters,
            length,
            mismatch,
        }
    }

    /// The best of the functions with the signature's name, even if it does not match.
    pub fn find(
        frontend: &dyn Frontend,
        outline: &'a Outline<'a>,
        signature: &'a Signature,
        is_eligible: impl Fn(&Function) -> bool,
    ) -> Option<Self> {
        let wanted = loose_name(&signature.name);
        let functions = outline.functions.iter();
        let named = functions
            .filter(|function| loose_name(function.name) == wanted && is_eligible(function));
        let methods = named.map(|function| Self::new(frontend, outline, function, signature));
        // Of equals the last wins, as a later definition does in Python.
        methods.max_by_key(|method| {
            let function = method.function;
            (
                method.mismatch.is_none(),
                method.length.is_none(),
                outline.path(function.scope).last() == Some(&SOLUTION_CLASS),
                function.name == signature.name,
                function.visibility != Visibility::Private,
            )
        })
    }

    /// Whether it could be the signature's method under another name.
    pub fn could_answer(&self) -> bool {
        let must_return = self.signature.result_type().is_some();
        self.mismatch.is_none() && !(must_return && self.function.never_returns_value)
    }
}

/// For a file in which syntax errors may hide the method: if its name is there, takes it to be
/// defined just as the signature says. The compiler will tell whether it is.
pub fn assume_method(outline: &mut Outline, signature: &Signature) {
    let wanted = loose_name(&signature.name);
    let is_name =
        |_: &[&str], rest: &[&str]| matches!(rest, [name, "(", ..] if loose_name(name) == wanted);
    let Some(name) = outline.syntax.search(is_name).first().copied() else {
        return;
    };
    let mut scopes = outline.scopes.iter();
    let around = scopes.rposition(|scope| scope.body.contains(&name.start));
    let scope = around.or_else(|| assume_solution_class(outline));
    let parameters = signature.parameters.iter().map(|_| Parameter::default());
    outline.functions.push(Function {
        name: name.text,
        name_span: name.span(),
        scope,
        receiver: Receiver::Unknown,
        parameters: parameters.collect(),
        ..Function::default()
    });
}

fn assume_solution_class(outline: &mut Outline) -> Option<ScopeId> {
    let is_mentioned = outline.syntax.mentions(SOLUTION_CLASS);
    is_mentioned.then(|| outline.class_named(SOLUTION_CLASS))
}

/// The one parameter too many, if it is named like a length and the signature has one array.
fn length_parameter(function: &Function, signature: &Signature) -> Option<Length> {
    let wanted = &signature.parameters;
    let at = function.parameters.iter().position(|parameter| {
        LENGTH_NAMES.contains(&parameter.name)
            && !parameter.is_optional
            && wanted.iter().all(|it| it.name != parameter.name)
    })?;
    let mut arrays = (0..wanted.len()).filter(|&it| matches!(wanted[it].kind, Type::Array(_)));
    let of = arrays.next()?;
    let is_one_too_many = function.parameters.len() == wanted.len() + 1;
    (is_one_too_many && arrays.next().is_none()).then_some(Length { at, of })
}

fn count_mismatch(parameters: &[&Parameter], signature: &Signature) -> Option<String> {
    let required = parameters.iter().filter(|it| !it.is_optional).count();
    let plural = if required == 1 { "" } else { "s" };
    let fits = (required..=parameters.len()).contains(&signature.parameters.len());
    (!fits).then(|| format!("takes {required} argument{plural}"))
}

/// Types that we do not know are left to the compiler.
fn type_mismatch(
    parameters: &[&Parameter],
    function: &Function,
    signature: &Signature,
) -> Option<String> {
    // Python and TypeScript have no `char`, so a signature from them says `string`.
    let read_alike = [(Type::Char, Type::String)];
    for (parameter, wanted) in parameters.iter().zip(&signature.parameters) {
        if let Meaning::Known(own) = &parameter.declared.meaning
            && !is_alike(own, &wanted.kind, &read_alike)
        {
            return Some(format!("takes `{}` as {own}", parameter.name));
        }
    }
    let wanted = signature.result_type()?;
    let printed_alike = [
        (Type::Int, Type::Bool),
        (Type::Char, Type::String),
        (Type::String, Type::Char),
    ];
    match &function.result.meaning {
        Meaning::Void => Some("returns nothing".to_owned()),
        Meaning::Known(own) if !is_alike(own, wanted, &printed_alike) => {
            Some(format!("returns {own}"))
        }
        Meaning::Known(_) | Meaning::AnyNode(_) | Meaning::Unknown | Meaning::Undeclared => None,
    }
}

/// Numbers of any kind are alike, and so are the pairs in `others`.
fn is_alike(own: &Type, wanted: &Type, others: &[(Type, Type)]) -> bool {
    let pair = (own.innermost().clone(), wanted.innermost().clone());
    let is_number = |kind: &Type| matches!(kind, Type::Int | Type::Long | Type::Double);
    own.nesting() == wanted.nesting()
        && (pair.0 == pair.1
            || (is_number(&pair.0) && is_number(&pair.1))
            || others.contains(&pair))
}
