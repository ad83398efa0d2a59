//! What a driver calls: a method, or the class of a design problem.

use super::frontend::Frontend;
use super::method::Method;
use super::outline::{Function, Outline, Role, ScopeId};
use crate::model::Signature;
use crate::notation::loose_name;

pub enum Subject<'a> {
    Method(Method<'a>),
    Class(Class<'a>),
}

pub struct Class<'a> {
    pub outline: &'a Outline<'a>,
    pub scope: ScopeId,
    pub signature: &'a Signature,
    /// `None` if the class declares none.
    pub constructor: Option<Method<'a>>,
    /// In the signature's order. One may be missing, since a signature that was worked out from
    /// another solution may list that solution's helpers.
    pub methods: Vec<Option<Method<'a>>>,
}

impl<'a> Subject<'a> {
    /// The best match for the signature, even if it [does not fit](Self::misfit).
    pub fn find(
        frontend: &dyn Frontend,
        outline: &'a Outline<'a>,
        signature: &'a Signature,
    ) -> Option<Self> {
        match signature.methods() {
            Some(methods) => Class::find(frontend, outline, signature, methods).map(Self::Class),
            None => Method::find(frontend, outline, signature, |_| true).map(Self::Method),
        }
    }

    pub fn outline(&self) -> &'a Outline<'a> {
        match self {
            Self::Method(method) => method.outline,
            Self::Class(class) => class.outline,
        }
    }

    pub fn signature(&self) -> &'a Signature {
        match self {
            Self::Method(method) => method.signature,
            Self::Class(class) => class.signature,
        }
    }

    /// The class or the namespace that holds what is called.
    pub fn scope(&self) -> Option<ScopeId> {
        match self {
            Self::Method(method) => method.function.scope,
            Self::Class(class) => Some(class.scope),
        }
    }

    /// As the source spells it.
    pub fn name(&self) -> &'a str {
        match self {
            Self::Method(method) => method.function.name,
            Self::Class(class) => class.outline.scopes[class.scope].name,
        }
    }

    /// The offset of what cannot be called as the signature says, and why.
    pub fn misfit(&self) -> Option<(usize, String)> {
        let method = match self {
            Self::Method(method)
            | Self::Class(Class {
                constructor: Some(method),
                ..
            }) => method,
            Self::Class(class) => {
                let start = class.outline.scopes[class.scope].header.start;
                let needs_constructor = !class.signature.parameters.is_empty();
                return needs_constructor.then(|| (start, "has no constructor".to_owned()));
            }
        };
        Some((method.function.name_span.start, method.mismatch.clone()?))
    }
}

impl<'a> Class<'a> {
    /// The class with the signature's name, or else the one with the most of its methods.
    fn find(
        frontend: &dyn Frontend,
        outline: &'a Outline<'a>,
        signature: &'a Signature,
        methods: &'a [Signature],
    ) -> Option<Self> {
        let scopes = (0..outline.scopes.len()).filter(|&it| outline.class(Some(it)).is_some());
        let classes = scopes.map(|scope| {
            // Rust may spread a type's methods over several blocks.
            let path = outline.path(Some(scope));
            let is_member = |function: &Function| outline.path(function.scope) == path;
            let constructors = outline
                .functions
                .iter()
                .filter(|it| it.role == Role::Constructor && is_member(it));
            let constructors = constructors.map(|it| Method::new(frontend, outline, it, signature));
            let methods = methods.iter().map(|wanted| {
                let is_method = |it: &Function| it.role != Role::Constructor && is_member(it);
                Method::find(frontend, outline, wanted, is_method)
                    .filter(|it| it.mismatch.is_none())
            });
            Self {
                outline,
                scope,
                signature,
                constructor: constructors.max_by_key(|it| it.mismatch.is_none()),
                methods: methods.collect(),
            }
        });
        let rank = |class: &Self| {
            let is_named =
                loose_name(outline.scopes[class.scope].name) == loose_name(&signature.name);
            (is_named, class.found_methods().count())
        };
        classes
            .max_by_key(rank)
            .filter(|class| rank(class) > (false, 0))
    }

    /// Each with its index in the signature.
    pub fn found_methods(&self) -> impl Iterator<Item = (usize, &Method<'a>)> {
        let methods = self.methods.iter().enumerate();
        methods.filter_map(|(index, method)| Some((index, method.as_ref()?)))
    }

    pub fn missing_methods(&self) -> impl Iterator<Item = &'a Signature> {
        let wanted = self.signature.methods().unwrap_or_default().iter();
        wanted
            .zip(&self.methods)
            .filter(|it| it.1.is_none())
            .map(|it| it.0)
    }
}
