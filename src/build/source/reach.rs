//! What a piece of code may run. Names are followed without regard to types, so the answer errs
//! towards too much; but a template's unused reader is not mistaken for reading.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::outline::Outline;
use super::tokens::{Kind, Token, tokenize};
use crate::model::Dialect;

pub struct Reach<'a> {
    outline: &'a Outline<'a>,
    /// The code that a name stands for.
    meanings: HashMap<&'a str, Vec<Range<usize>>>,
}

impl<'a> Reach<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut meanings = HashMap::<_, Vec<_>>::new();
        let mut add =
            |name, code: &Range<usize>| meanings.entry(name).or_default().push(code.clone());
        for function in &outline.functions {
            let code = function.parameters.start..function.body.end;
            add(function.name, &code);
            // These run without being named, once their class is.
            let is_implicit = function.name.starts_with("__")
                || ["operator", "run", "call"].contains(&function.name);
            if let Some(class) = outline.class_of(function).filter(|_| is_implicit) {
                add(class.name, &code);
            }
        }
        outline
            .scopes
            .iter()
            .for_each(|it| add(it.name, &it.header));
        outline
            .declarations
            .iter()
            .for_each(|it| add(it.name, &it.tokens));
        Self { outline, meanings }
    }

    /// Whether the program, started as usual, reads its input.
    pub fn reads_input(&self) -> bool {
        let outline = self.outline;
        let mut roots = outline.statements.clone();
        for main in outline.main_functions() {
            roots.push(main.body.clone());
            roots.extend(outline.class_of(main).map(|class| class.header.clone()));
        }
        self.any(roots, |before, rest| reads(outline.dialect, before, rest))
    }

    pub fn calls(&self, code: Range<usize>, name: &str) -> bool {
        self.any(
            vec![code],
            |_, rest| matches!(rest, [first, "(", ..] if *first == name),
        )
    }

    /// Whether `test` holds anywhere in the code reached. It sees the token before a place, and
    /// those from there on.
    fn any(&self, mut pending: Vec<Range<usize>>, test: impl Fn(&str, &[&str]) -> bool) -> bool {
        let (mut names, mut seen) = (HashSet::new(), HashSet::new());
        while let Some(range) = pending.pop() {
            if !seen.insert(range.clone()) {
                continue;
            }
            let tokens = self.outline.tokens.get(range).unwrap_or_default();
            let code: Vec<_> = tokens.iter().flat_map(|it| self.code_in(it)).collect();
            for (index, &text) in code.iter().enumerate() {
                if test(code[..index].last().unwrap_or(&""), &code[index..]) {
                    return true;
                }
                if let Some(meanings) = self.meanings.get(text).filter(|_| names.insert(text)) {
                    pending.extend_from_slice(meanings);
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
        (Cpp, ["cin" | "wcin" | "stdin" | "STDIN_FILENO" | "ifstream", ..]) => true,
        (
            Cpp,
            [
                "scanf" | "scanf_s" | "fscanf" | "gets" | "getchar" | "getchar_unlocked",
                ..,
            ],
        ) => true,
        (Java, ["System" | "FileDescriptor", ".", "in" | "console", ..]) => true,
        (Java, ["FileReader" | "FileInputStream" | "readln", ..]) => true,
        (Python, ["input" | "raw_input" | "open", "(", ..]) => before != "def",
        (Python, ["stdin" | "__stdin__" | "fileinput", ..]) => true,
        (Python, ["input", next, ..]) => before == "=" && *next != "[",
        (Python, ["input"]) => before == "=",
        (Rust, ["stdin" | "Stdin" | "from_raw_fd", ..] | ["File", ":", ":", "open", ..]) => true,
        (_, ["read" | "FileIO", "(", "0", ..] | ["\"/dev/stdin\"", ..]) => true,
        _ => false,
    }
}
