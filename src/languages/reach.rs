//! What a piece of code may run. Names are followed without regard to types, so the answer errs
//! towards too much; but a template's unused reader is not mistaken for reading.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::outline::Outline;
use super::tokens::{Kind, Token, tokenize};
use crate::model::Dialect;

pub struct Reach<'a> {
    outline: &'a Outline<'a>,
    meanings: HashMap<&'a str, Vec<Meaning<'a>>>,
}

/// Code that a name stands for.
#[derive(Clone)]
struct Meaning<'a> {
    code: Range<usize>,
    /// A method counts only once its class is named too, as many classes have a `next`.
    class: Option<&'a str>,
}

impl<'a> Reach<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut meanings = HashMap::<_, Vec<_>>::new();
        let mut add = |name, code, class| {
            meanings
                .entry(name)
                .or_default()
                .push(Meaning { code, class })
        };
        for function in &outline.functions {
            let code = function.parameters.start..function.body.end;
            let class = outline.class_of(function).map(|class| class.name);
            // These run without being named, once their class is.
            let is_implicit = function.name.starts_with("__")
                || ["operator", "run", "call"].contains(&function.name);
            let name = class.filter(|_| is_implicit).unwrap_or(function.name);
            add(name, code, class);
        }
        for scope in &outline.scopes {
            add(scope.name, scope.header.clone(), None);
        }
        for declaration in &outline.declarations {
            add(declaration.name, declaration.tokens.clone(), None);
        }
        Self { outline, meanings }
    }

    /// Whether the program, started as usual, reads its input.
    pub fn reads_input(&self) -> bool {
        let outline = self.outline;
        let mut roots = outline.statements.clone();
        for main in outline.main_functions() {
            roots.push(main.body.clone());
            let classes = std::iter::successors(main.scope, |&it| outline.scopes[it].parent);
            roots.extend(classes.map(|class| outline.scopes[class].header.clone()));
        }
        if roots.is_empty() {
            // Macros hide where it starts.
            roots.push(0..outline.tokens.len());
        }
        self.any(roots, |before, rest| {
            reads(outline.dialect, before.last().unwrap_or(&""), rest)
                && !self.is_idle_reader(before, rest)
        })
    }

    /// Whether these tokens set up a Java reader that the file does nothing with but close it.
    fn is_idle_reader(&self, before: &[&str], rest: &[&str]) -> bool {
        let outline = self.outline;
        let ([.., name, "=", "new", "Scanner", "("]
        | [
            ..,
            name,
            "=",
            "new",
            "BufferedReader",
            "(",
            "new",
            "InputStreamReader",
            "(",
        ]) = before
        else {
            return false;
        };
        let is_use = |index: usize| {
            outline.at(index) == *name
                && outline.at(index.wrapping_sub(2)) != "System"
                && outline.at(index + 1) != "="
                && outline.at(index + 2) != "close"
        };
        let is_kept = matches!(
            rest,
            ["System", ".", "in", ")", ";", ..] | ["System", ".", "in", ")", ")", ";", ..]
        );
        is_kept && !(0..outline.tokens.len()).any(is_use)
    }

    pub fn calls(&self, code: Range<usize>, name: &str) -> bool {
        self.any(
            vec![code],
            |_, rest| matches!(rest, [first, "(", ..] if *first == name),
        )
    }

    /// Whether `test` holds anywhere in the code reached. It sees the tokens before a place, and
    /// those from there on.
    fn any(&self, mut pending: Vec<Range<usize>>, test: impl Fn(&[&str], &[&str]) -> bool) -> bool {
        let (mut names, mut seen) = (HashSet::new(), HashSet::new());
        let mut waiting = HashMap::<&str, Vec<_>>::new();
        while let Some(range) = pending.pop() {
            if !seen.insert(range.clone()) {
                continue;
            }
            let tokens = self.outline.tokens.get(range).unwrap_or_default();
            let code: Vec<_> = tokens.iter().flat_map(|it| self.code_in(it)).collect();
            for (index, &text) in code.iter().enumerate() {
                if test(&code[..index], &code[index..]) {
                    return true;
                }
                if !names.insert(text) {
                    continue;
                }
                pending.extend(waiting.remove(text).unwrap_or_default());
                for Meaning { code, class } in self.meanings.get(text).cloned().unwrap_or_default()
                {
                    match class.filter(|class| !names.contains(class)) {
                        Some(class) => waiting.entry(class).or_default().push(code),
                        None => pending.push(code),
                    }
                }
            }
        }
        false
    }

    /// Macros and f-strings hold code of their own.
    fn code_in(&self, token: &Token<'a>) -> Vec<&'a str> {
        let texts = |code| tokenize(Dialect::Java, code).into_iter().map(|it| it.text);
        match (self.outline.dialect, token.kind) {
            (_, Kind::Directive) => texts(token.text).collect(),
            (Dialect::Python, Kind::Literal) if token.text.starts_with(['f', 'F']) => {
                let fields = token.text.split('{').skip(1);
                fields
                    .filter_map(|it| it.split('}').next())
                    .flat_map(texts)
                    .collect()
            }
            _ => vec![token.text],
        }
    }
}

fn reads(dialect: Dialect, before: &str, rest: &[&str]) -> bool {
    use Dialect::{Cpp, Java, Python, Rust};
    match (dialect, rest) {
        (Cpp, ["cin", ".", "tie" | "exceptions" | "sync_with_stdio", ..]) => false,
        // A character that is read and dropped only keeps a console open.
        (
            Cpp,
            ["cin", ".", "get" | "ignore", "(", ")", ";", ..] | ["getchar", "(", ")", ";", ..],
        ) => ![";", "{", "}", ":"].contains(&before),
        // After a mode such as "r", it is only being redirected by `freopen`.
        (Cpp, [argument, ",", "stdin", ..]) => !argument.starts_with('"'),
        (Cpp, ["stdin", ..]) => before != ",",
        (Cpp, ["cin" | "wcin" | "STDIN_FILENO" | "ifstream", ..]) => true,
        (
            Cpp,
            [
                "scanf" | "scanf_s" | "fscanf" | "gets" | "getchar" | "getchar_unlocked",
                ..,
            ],
        ) => true,
        (Java, ["System" | "FileDescriptor", ".", "in" | "console", ..]) => true,
        (Java, ["FileReader" | "FileInputStream" | "readln", ..]) => true,
        // So does a line that is read and dropped as a block ends.
        (Python, ["input", "(", ")"] | ["input", "(", _, ")"]) => !["", ")"].contains(&before),
        (Python, ["input" | "raw_input" | "open", "(", ..]) => before != "def",
        (Python, ["stdin" | "__stdin__" | "fileinput", ..]) => true,
        (Python, ["input"]) => before == "=",
        (Rust, ["stdin" | "Stdin" | "from_raw_fd", ..] | ["File", ":", ":", "open", ..]) => true,
        (_, ["read" | "FileIO", "(", "0", ..] | ["\"/dev/stdin\"", ..]) => true,
        _ => false,
    }
}
