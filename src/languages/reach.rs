//! Which code may run. Names are followed without regard to types, so the answer errs towards too
//! much; but the unused reader of a contest template is not mistaken for reading.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::outline::Outline;

/// A span of one of the files, by the file's index.
type Code = (usize, Range<usize>);

pub struct Reach<'a> {
    files: &'a [&'a Outline<'a>],
    definitions: HashMap<&'a str, Vec<Definition<'a>>>,
}

struct Definition<'a> {
    code: Code,
    /// A method counts only once its class is named too, as many classes have a `next`.
    class: Option<&'a str>,
}

impl<'a> Reach<'a> {
    pub fn new(files: &'a [&'a Outline<'a>]) -> Self {
        let mut definitions = HashMap::<_, Vec<_>>::new();
        for (file, outline) in files.iter().enumerate() {
            let mut define = |name, span: &Range<usize>, class| {
                let code = (file, span.clone());
                let definition = Definition { code, class };
                definitions.entry(name).or_default().push(definition);
            };
            for function in &outline.functions {
                let class = outline.class_name(function.scope);
                let class = class.filter(|name| !name.is_empty());
                define(function.name, &function.code, class);
            }
            for scope in &outline.scopes {
                define(scope.name, &scope.header, None);
            }
            for declaration in &outline.declarations {
                define(declaration.name, &declaration.span, None);
            }
            for (type_name, span) in &outline.implicit_code {
                define(type_name, span, None);
            }
        }
        Self { files, definitions }
    }

    /// Whether the program that starts in the first file reads its input, in any of the files.
    pub fn reads_input(&self) -> bool {
        let entry = self.files[0].entry_code.iter().map(|it| (0, it.clone()));
        let loaded =
            self.files.iter().enumerate().flat_map(|(file, outline)| {
                outline.load_code.iter().map(move |it| (file, it.clone()))
            });
        self.any(entry.chain(loaded).collect(), |outline, span| {
            outline.input_reads.iter().any(|at| span.contains(at))
        })
    }

    /// Whether this span of the first file may lead to a call of `name`.
    pub fn calls(&self, span: Range<usize>, name: &str) -> bool {
        self.any(vec![(0, span)], |outline, span| {
            let mut pairs = outline.syntax.tokens_in(span).array_windows();
            pairs.any(|[callee, next]| callee.text == name && next.text == "(")
        })
    }

    /// The code of the first file that is reached from these spans of it.
    pub fn reached_from(&self, spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
        let mut reached = Vec::new();
        self.any(
            spans.into_iter().map(|span| (0, span)).collect(),
            |outline, span| {
                reached.extend(
                    std::ptr::eq(outline.syntax.source, self.files[0].syntax.source)
                        .then_some(span),
                );
                false
            },
        );
        reached
    }

    /// Whether `test` holds for any code that is reached from `pending`.
    fn any(
        &self,
        mut pending: Vec<Code>,
        mut test: impl FnMut(&Outline, Range<usize>) -> bool,
    ) -> bool {
        let mut named = HashSet::new();
        let mut awaiting_class = HashMap::<&str, Vec<Code>>::new();
        while let Some((file, span)) = pending.pop() {
            let outline = self.files[file];
            if test(outline, span.clone()) {
                return true;
            }
            for token in outline.syntax.tokens_in(span) {
                if !named.insert(token.text) {
                    continue;
                }
                pending.extend(awaiting_class.remove(token.text).unwrap_or_default());
                for definition in self.definitions.get(token.text).into_iter().flatten() {
                    let code = definition.code.clone();
                    match definition.class.filter(|class| !named.contains(class)) {
                        Some(class) => awaiting_class.entry(class).or_default().push(code),
                        None => pending.push(code),
                    }
                }
            }
        }
        false
    }
}
