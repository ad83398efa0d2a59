//! Works out the signature of a pasted solution.

use std::collections::{BTreeSet, HashSet};

use super::frontend::Frontend;
use super::method::SOLUTION_CLASS;
use super::nodes::{ANY_NODE, kind_of_any_node};
use super::outline::{Function, Outline, Receiver, Role, Visibility};
use super::syntax::is_word;
use super::types::{DeclaredType, Meaning};
use crate::model::{Dialect, NODE_KINDS, NodeKind, Parameter, Returns, Signature, Type};

/// The error says what could not be told.
pub fn infer_signature(dialect: Dialect, source: &[u8]) -> Result<Signature, String> {
    let frontend = super::frontend(dialect);
    let syntax = frontend.parse(source);
    let outline = &frontend.outline(&syntax);
    let (reader, functions) = (Reader { frontend, outline }, candidates(outline));
    match functions.as_slice() {
        [] => Err("it has no method that could be the solution".to_owned()),
        _ if let Some(class) = design_class(outline, &functions) => reader.class(class),
        [function] => reader.function(function),
        several => Err(format!("any of {} could be the solution", names(several))),
    }
}

/// The functions that look like a solution and not like its helpers.
pub fn candidates<'a>(outline: &'a Outline<'a>) -> Vec<&'a Function<'a>> {
    let class = |function: &Function| outline.class_name(function.scope);
    let is_eligible = |function: &&Function| {
        is_plain(function) && !class(function).is_some_and(|name| name.ends_with("Node"))
    };
    let mut best: Vec<_> = outline.functions.iter().filter(is_eligible).collect();
    let users = outline
        .functions
        .iter()
        .filter(|it| is_plain(it) || it.role == Role::Constructor);
    let bodies = users.map(|function| {
        let tokens = outline.syntax.tokens_in(function.code.clone());
        (function, tokens.iter().map(|token| token.text).collect())
    });
    let bodies: Vec<(_, HashSet<_>)> = bodies.collect();
    let is_helper = |function: &Function| {
        let mut others = bodies.iter().filter(|it| !std::ptr::eq(it.0, function));
        let mut initializers = outline
            .implicit_code
            .iter()
            .filter(|it| !it.1.contains(&function.code.start));
        others.any(|(_, names)| names.contains(function.name))
            || initializers.any(|it| {
                outline
                    .syntax
                    .find_in(it.1.clone(), function.name)
                    .is_some()
            })
    };
    let is_in_helper_class = |function: &Function| {
        let mut outside = bodies.iter().filter(|it| class(it.0) != class(function));
        class(function).is_some_and(|name| outside.any(|(_, names)| names.contains(name)))
    };
    let preferences: [&dyn Fn(&&'a Function) -> bool; 5] = [
        &|function| class(function) == Some(SOLUTION_CLASS),
        &|function| !is_in_helper_class(function),
        &|function| function.visibility != Visibility::Private,
        &|function| function.visibility == Visibility::Public,
        &|function| !is_helper(function),
    ];
    for is_preferred in preferences {
        if best.iter().any(is_preferred) {
            best.retain(is_preferred);
        }
    }
    best
}

pub fn names(functions: &[&Function]) -> String {
    let names = functions.iter().map(|it| format!("`{}`", it.name));
    names.collect::<Vec<_>>().join(", ")
}

fn is_plain(function: &Function) -> bool {
    let is_special = ["main", "init"].contains(&function.name) && function.parameters.is_empty();
    function.role == Role::Ordinary && !is_special && !function.name.starts_with("__")
}

fn members<'a>(outline: &'a Outline<'a>, class: &'a str) -> impl Iterator<Item = &'a Function<'a>> {
    outline
        .functions
        .iter()
        .filter(move |it| outline.class_name(it.scope) == Some(class))
}

/// The class of the last candidate, if it takes arguments or has several methods to call.
fn design_class<'a>(outline: &'a Outline<'a>, candidates: &[&Function]) -> Option<&'a str> {
    let constructors = |class| members(outline, class).filter(|it| it.role == Role::Constructor);
    let classes = || {
        candidates
            .iter()
            .rev()
            .filter_map(|it| outline.class_name(it.scope))
    };
    let class = classes()
        .find(|class| constructors(class).next().is_some())
        .or(classes().next())?;
    let takes_arguments = |it: &Function| it.parameters.iter().any(|it| !it.is_optional);
    let has_constructor = constructors(class).next().is_some();
    let is_design = if class == SOLUTION_CLASS || outline.main_functions().next().is_some() {
        has_constructor && candidates.len() > 1
    } else if has_constructor {
        public_methods(outline, class).len() > 1
    } else {
        classes().filter(|it| *it == class).count() > 1
    };
    (is_design || (has_constructor && constructors(class).all(takes_arguments))).then_some(class)
}

fn public_methods<'a>(outline: &'a Outline<'a>, class: &'a str) -> Vec<&'a Function<'a>> {
    let methods =
        members(outline, class).filter(|it| is_plain(it) && it.visibility != Visibility::Private);
    let mut methods: Vec<_> = methods.collect();
    // Beside methods of the object, a static one is a helper.
    if methods.iter().any(|it| it.receiver == Receiver::Instance) {
        methods.retain(|it| it.receiver != Receiver::None);
    }
    methods
}

struct Reader<'a> {
    frontend: &'a dyn Frontend,
    outline: &'a Outline<'a>,
}

impl Reader<'_> {
    fn function(&self, function: &Function) -> Result<Signature, String> {
        let mut signature = self.method(function)?;
        if signature.returns == Returns::Nothing {
            let changed = signature
                .parameters
                .iter()
                .position(|it| it.kind.can_change());
            let fault = || {
                format!(
                    "`{}` returns nothing and can change no argument",
                    function.name
                )
            };
            signature.returns = Returns::Changed(changed.ok_or_else(fault)?);
        }
        Ok(signature)
    }

    /// A method is taken for a helper if it has a type that no signature can name, or the file's own
    /// nodes, or no types where other methods have them.
    fn class(&self, name: &str) -> Result<Signature, String> {
        let constructors = members(self.outline, name).filter(|it| it.role == Role::Constructor);
        let constructors: Vec<_> = constructors.map(|it| self.parameters(it, name)).collect();
        let longest = constructors
            .into_iter()
            .max_by_key(|it| it.as_ref().ok().map(Vec::len));
        let mut methods: Vec<Signature> = Vec::new();
        let public = public_methods(self.outline, name).into_iter();
        let is_declared = |it: &DeclaredType| matches!(it.meaning, Meaning::Known(_));
        let declares_types = public.clone().any(|method| {
            is_declared(&method.result)
                || method.parameters.iter().any(|it| is_declared(&it.declared))
        });
        let is_untyped_helper =
            |it: &Signature| declares_types && it.innermost_types().contains(&&Type::Json);
        for method in public.flat_map(|it| self.method(it)) {
            let is_own = |kind: &&NodeKind| {
                self.outline.defines(kind.class)
                    || (self.outline.defines(ANY_NODE) && !self.outline.syntax.mentions(kind.class))
            };
            if !method.node_kinds().iter().any(is_own)
                && !is_untyped_helper(&method)
                && methods.iter().all(|earlier| earlier.name != method.name)
            {
                methods.push(method);
            }
        }
        let parameters = longest.transpose()?.unwrap_or_default();
        if methods.is_empty() {
            return Err(format!(
                "no method of `{name}` declares types that a signature can name"
            ));
        }
        Ok(Signature {
            name: name.to_owned(),
            parameters,
            returns: Returns::Object(methods),
        })
    }

    fn method(&self, function: &Function) -> Result<Signature, String> {
        let name = function.name;
        let parameters = self.parameters(function, name)?;
        let returns = match function.result.meaning {
            Meaning::Void => Returns::Nothing,
            Meaning::Undeclared if function.never_returns_value => Returns::Nothing,
            Meaning::Undeclared
                if self.frontend.is_often_untyped()
                    && parameters.iter().any(|it| it.kind.node().is_some()) =>
            {
                Returns::Value(Type::Json)
            }
            _ => Returns::Value(self.kind(&function.result, &format!("the result of `{name}`"))?),
        };
        Ok(Signature {
            name: self.frontend.signature_name(name),
            parameters,
            returns,
        })
    }

    fn parameters(&self, function: &Function, name: &str) -> Result<Vec<Parameter>, String> {
        let required = function.parameters.iter().filter(|it| !it.is_optional);
        let parameters = required.map(|parameter| {
            if parameter.name.is_empty() {
                return Err(format!("an argument of `{name}` has no name"));
            }
            let subject = format!("the argument `{}` of `{name}`", parameter.name);
            let kind = match parameter.declared.meaning {
                Meaning::Undeclared if let Some(node) = self.node_by_use(parameter.name) => node,
                _ => self.kind(&parameter.declared, &subject)?,
            };
            Ok(Parameter::new(
                &self.frontend.signature_name(parameter.name),
                kind,
            ))
        });
        parameters.collect()
    }

    /// A list or a tree, if the argument's name or its fields say so, and the file has no other nodes.
    fn node_by_use(&self, argument: &str) -> Option<Type> {
        let reads_field = |_: &[&str], rest: &[&str]| matches!(rest, [name, ".", "val" | "next" | "left" | "right", ..] if *name == argument);
        let is_node = ["root", "head"].iter().any(|it| argument.starts_with(it))
            || !self.outline.syntax.search(reads_field).is_empty();
        let fields = NODE_KINDS.iter().flat_map(|kind| kind.fields);
        let used: BTreeSet<_> = fields
            .map(|it| it.0)
            .filter(|it| self.has_field(it))
            .collect();
        match Vec::from_iter(used.into_iter().filter(|it| *it != "val"))[..] {
            ["next"] if is_node => Some(Type::ListNode),
            ["left", "right"] if is_node => Some(Type::TreeNode),
            _ => None,
        }
    }

    fn has_field(&self, name: &str) -> bool {
        // An iterator's `next()` is no field.
        let is_field =
            |_: &[&str], rest: &[&str]| rest.starts_with(&[".", name]) && rest.get(2) != Some(&"(");
        !self.outline.syntax.search(is_field).is_empty()
    }

    fn kind(&self, declared: &DeclaredType, subject: &str) -> Result<Type, String> {
        let is_foreign = |name: &&&str| {
            let is_wrapper = [
                "Optional", "Option", "List", "Vec", "Map", "Set", "HashMap", "HashSet", "Dict",
                "Tuple",
            ]
            .contains(name);
            is_word(name)
                && name.starts_with(char::is_uppercase)
                && !is_wrapper
                && !self.outline.defines(name)
        };
        match &declared.meaning {
            Meaning::Known(kind) => Ok(kind.clone()),
            Meaning::AnyNode(shape)
                if let Some(node) = kind_of_any_node(self.outline.syntax.source) =>
            {
                Ok(shape.with_innermost(Type::of_node(node)))
            }
            // An example cannot show that a list of numbers stands for nodes.
            Meaning::Undeclared
                if self.frontend.is_often_untyped()
                    && !["val", "next", "left"].iter().any(|it| self.has_field(it)) =>
            {
                Ok(Type::Json)
            }
            Meaning::Undeclared if self.frontend.is_often_untyped() => {
                Err(format!("{subject} has no declared type, and may be a node"))
            }
            Meaning::Undeclared => Err(format!("{subject} has no declared type")),
            Meaning::Unknown if let Some(name) = declared.tokens.iter().find(is_foreign) => {
                Err(format!(
                    "{subject} has a type that no signature can name. If `{name}` is a hidden API, which \
                 only the site provides, the problem is not supported"
                ))
            }
            Meaning::Void | Meaning::AnyNode(_) | Meaning::Unknown => {
                Err(format!("{subject} has a type that no signature can name"))
            }
        }
    }
}
