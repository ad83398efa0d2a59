//! Reduces LaTeX, Markdown and Unicode mathematics to plain ASCII.

const SUPERSCRIPTS: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n");
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn");

pub fn to_ascii(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        if let Some(quoted) = quoted_character(rest) {
            plain.push_str(quoted);
            rest = &rest[quoted.len()..];
        } else if let Some(after) = rest.strip_prefix("{,}") {
            rest = after;
        } else if let Some(after) = rest.strip_prefix("**") {
            let is_power = plain.trim_end().ends_with(|it: char| it.is_alphanumeric())
                && after
                    .trim_start()
                    .starts_with(|it: char| it.is_ascii_digit());
            plain.extend(is_power.then_some('^'));
            rest = after;
        } else if next == '\\' {
            rest = command(&rest[1..], &mut plain);
        } else if let Some(after) = script(rest, '^', SUPERSCRIPTS, &mut plain)
            .or_else(|| script(rest, '_', SUBSCRIPTS, &mut plain))
        {
            rest = after;
        } else {
            match sign(next) {
                Some(ascii) => plain.push_str(ascii),
                None => plain.push(next),
            }
            rest = &rest[next.len_utf8()..];
        }
    }
    plain.replace(" _ ", "_")
}

/// `'$'` means that character, whatever it would mean outside its quotes.
fn quoted_character(text: &str) -> Option<&str> {
    let is_one = matches!(text.as_bytes(), [b'\'', _, b'\'', ..] | [b'"', _, b'"', ..]);
    is_one.then(|| &text[..3])
}

fn sign(sign: char) -> Option<&'static str> {
    Some(match sign {
        '≤' | '≦' | '⩽' => "<=",
        '≥' | '≧' | '⩾' => ">=",
        '≠' => "!=",
        '＜' => "<",
        '＝' => "=",
        '×' | '·' | '⋅' | '∗' => "*",
        '−' | '–' | '‑' => "-",
        '…' | '⋯' | '⋮' | '︙' => "...",
        '‘' | '’' => "'",
        '“' | '”' => "\"",
        '，' => ",",
        '．' => ".",
        '~' => " ",
        '⟹' | '⇒' => " implies ",
        '∣' => "|",
        '∈' => " in ",
        '∑' | 'Σ' => " sum ",
        '⌊' => " floor(",
        '⌈' => " ceil(",
        '⌋' | '⌉' => ")",
        '$' | '`' | '\u{200b}'..='\u{200d}' | '\u{feff}' => "",
        _ => return None,
    })
}

/// Rewrites a run of raised or lowered characters as `^{...}` or `_{...}`.
fn script<'a>(
    text: &'a str,
    mark: char,
    table: (&str, &str),
    plain: &mut String,
) -> Option<&'a str> {
    let ascii = |it| {
        Some(
            table
                .0
                .chars()
                .zip(table.1.chars())
                .find(|pair| pair.0 == it)?
                .1,
        )
    };
    let run: String = text.chars().map_while(ascii).collect();
    (!run.is_empty()).then(|| {
        plain.push_str(&format!("{mark}{{{run}}}"));
        text.trim_start_matches(|it| table.0.contains(it))
    })
}

/// Rewrites the LaTeX command that `text` starts with, and gives what follows it.
fn command<'a>(text: &'a str, plain: &mut String) -> &'a str {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_alphabetic());
    let name = &text[..text.len() - rest.len()];
    plain.push_str(match name {
        "" => return escaped(text, plain),
        "le" | "leq" | "leqq" | "leqslant" => "<=",
        "ge" | "geq" | "geqq" | "geqslant" => ">=",
        "ne" | "neq" => "!=",
        "lt" => "<",
        "gt" => ">",
        "times" | "cdot" => "*",
        "dots" | "ldots" | "cdots" | "vdots" | "dotsc" | "dotsb" => "...",
        "lvert" | "rvert" | "vert" => "|",
        "lbrace" => "{",
        "rbrace" => "}",
        "lfloor" => " floor(",
        "lceil" => " ceil(",
        "rfloor" | "rceil" => ")",
        "bmod" => " mod ",
        "thinspace" => return rest.trim_start(),
        "implies" | "Rightarrow" | "Longrightarrow" => " implies ",
        "frac" | "dfrac" => " frac",
        "sum" => " sum ",
        "left" | "right" | "displaystyle" | "rm" | "limits" | "quad" | "qquad" => " ",
        "hspace" => return rest.split_once('}').map_or(rest, |(_, after)| after),
        "mathrm" | "mathit" | "mathtt" | "text" | "textrm" | "texttt" | "operatorname" => {
            let argument = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
            let (inside, after) = argument.unwrap_or(("", rest));
            plain.push_str(&inside.replace('\\', ""));
            return after;
        }
        other => other,
    });
    rest
}

fn escaped<'a>(text: &'a str, plain: &mut String) -> &'a str {
    let mut characters = text.chars();
    match characters.next() {
        // A thin space between digits groups them.
        Some(',') if plain.ends_with(|it: char| it.is_ascii_digit()) => {}
        Some('(' | ')') | None => {}
        Some(',' | ';' | '!' | '\\') => plain.push(' '),
        Some(other) => plain.push(other),
    }
    characters.as_str()
}
