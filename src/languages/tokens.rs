//! Cuts source text into tokens. It knows comments and literals, so that nothing in them is taken
//! for code, and accepts any text: judging syntax is the compiler's job.

use std::ops::Range;

use crate::model::Dialect;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A number, a string, a character or a lifetime.
    Literal,
    /// One character of punctuation.
    Mark,
    /// A whole line for the C++ preprocessor.
    Directive,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    /// Its column, if it is the first on a line that does not continue the one before.
    pub indent: Option<usize>,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }
}

pub fn tokenize(dialect: Dialect, text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut offset, mut line_start) = (0, Some(0));
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        if let Some(length) = ignored(dialect, rest, first) {
            offset += length;
            if first == '\n' {
                line_start = Some(offset);
            }
            continue;
        }
        let (kind, length) = token(dialect, rest, first);
        tokens.push(Token {
            kind,
            text: &rest[..length],
            offset,
            indent: line_start.take().map(|start| offset - start),
        });
        offset += length;
    }
    tokens
}

/// The length of the blank or comment that `rest` starts with.
fn ignored(dialect: Dialect, rest: &str, first: char) -> Option<usize> {
    let line = || rest.find('\n').unwrap_or(rest.len());
    match dialect {
        _ if first.is_whitespace() || first == '\u{feff}' => Some(first.len_utf8()),
        _ if rest.starts_with("\\\n") => Some(2),
        Dialect::Python => (first == '#').then(line),
        _ if rest.starts_with("//") => Some(line()),
        _ if !rest.starts_with("/*") => None,
        Dialect::Rust => Some(nested_comment(rest.as_bytes())),
        _ => Some(past(rest, 2, "*/")),
    }
}

fn nested_comment(rest: &[u8]) -> usize {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 && length < rest.len() {
        (length, depth) = match rest[length..] {
            [b'/', b'*', ..] => (length + 2, depth + 1),
            [b'*', b'/', ..] => (length + 2, depth - 1),
            _ => (length + 1, depth),
        };
    }
    length
}

fn token(dialect: Dialect, rest: &str, first: char) -> (Kind, usize) {
    match (dialect, first) {
        (Dialect::Cpp, '#') => (Kind::Directive, directive(rest)),
        (Dialect::Rust, '\'') if is_lifetime(rest) => (Kind::Literal, 1 + word(&rest[1..])),
        (_, '"' | '\'') => (Kind::Literal, quoted(dialect, rest)),
        (Dialect::Cpp, '0'..='9') => {
            let is_past = |letter| !is_letter(letter) && letter != '\'';
            (Kind::Literal, rest.find(is_past).unwrap_or(rest.len()))
        }
        (_, '0'..='9') => (Kind::Literal, word(rest)),
        _ if is_letter(first) => {
            let (word, after) = rest.split_at(word(rest));
            match prefixed_string(dialect, word, after) {
                Some(length) => (Kind::Literal, word.len() + length),
                None => (Kind::Word, word.len()),
            }
        }
        _ => (Kind::Mark, first.len_utf8()),
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

fn word(rest: &str) -> usize {
    rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len())
}

fn is_lifetime(rest: &str) -> bool {
    let name = word(&rest[1..]);
    name > 0 && !rest[1 + name..].starts_with('\'')
}

/// The length up to the end of the first `close` after `from`, or to the end of the text.
fn past(rest: &str, from: usize, close: &str) -> usize {
    let found = rest[from..].find(close);
    found.map_or(rest.len(), |at| from + at + close.len())
}

fn directive(rest: &str) -> usize {
    let mut length = 0;
    while let Some(next) = rest[length..].chars().next().filter(|&it| it != '\n') {
        length += match next {
            '"' => quoted(Dialect::Cpp, &rest[length..]),
            _ => ignored(Dialect::Cpp, &rest[length..], next).unwrap_or(next.len_utf8()),
        };
    }
    length
}

fn quoted(dialect: Dialect, rest: &str) -> usize {
    let is_triple = matches!(dialect, Dialect::Java | Dialect::Python)
        && (rest.starts_with(r#"""""#) || rest.starts_with("'''"));
    let bytes = rest.as_bytes();
    let quote = &bytes[..if is_triple { 3 } else { 1 }];
    let spans_lines = is_triple || (dialect == Dialect::Rust && quote == b"\"");
    let mut length = quote.len();
    while length < bytes.len() {
        match bytes[length] {
            b'\\' => length += 2,
            b'\n' if !spans_lines => return length,
            _ if bytes[length..].starts_with(quote) => return length + quote.len(),
            _ => length += 1,
        }
    }
    bytes.len()
}

/// The length of the string that follows a prefix such as `R` or `f`.
fn prefixed_string(dialect: Dialect, prefix: &str, rest: &str) -> Option<usize> {
    match dialect {
        Dialect::Cpp if ["R", "u8R", "uR", "UR", "LR"].contains(&prefix) => {
            let open = rest.bytes().take(18).position(|byte| byte == b'(')?;
            let tag = rest[..open].strip_prefix('"')?;
            Some(past(rest, open, &format!("){tag}\"")))
        }
        Dialect::Rust if ["r", "br", "cr"].contains(&prefix) => {
            let (hashes, after) = rest.split_at(rest.find(|letter| letter != '#')?);
            let close = format!("\"{hashes}");
            after
                .starts_with('"')
                .then(|| past(rest, close.len(), &close))
        }
        Dialect::Python
            if prefix.len() <= 2 && prefix.chars().all(|it| "rbfuRBFU".contains(it)) =>
        {
            rest.starts_with(['"', '\'']).then(|| quoted(dialect, rest))
        }
        _ => None,
    }
}

/// For each opening bracket, the index of the one that closes it; for other tokens, their own.
/// A bracket that is never closed reaches the last token.
pub fn closers(tokens: &[Token]) -> Vec<usize> {
    let mut closers: Vec<_> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.is_any(&["(", "[", "{"]) {
            closers[index] = tokens.len() - 1;
            open.push(index);
        } else if token.is_any(&[")", "]", "}"])
            && let Some(opener) = open.pop()
        {
            closers[opener] = index;
        }
    }
    closers
}
