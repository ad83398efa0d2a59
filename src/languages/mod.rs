//! Reads source text, to find its entry point or to give a lone function its driver.
//!
//! A driver reads the arguments in the plain form, sends what the method prints to stderr, and
//! prints the result in the notation. The user's file keeps its name and its line numbers.

mod cpp;
mod edit;
mod infer;
mod java;
mod method;
mod outline;
mod python;
mod reach;
mod rust;
mod stub;
#[cfg(test)]
mod tests;
mod tokens;

pub use infer::infer_signature;
pub use stub::stub;

use crate::model::{Dialect, Signature};
use method::Method;
use outline::Outline;
use reach::Reach;

#[derive(Debug, Clone, PartialEq)]
pub struct Prepared {
    /// The name and text of each file to stage; the user's own, perhaps changed, is first.
    pub files: Vec<(String, String)>,
    /// The file to compile or to run. For Java, all of them are compiled.
    pub source: String,
    /// The Java class to start.
    pub entry: Option<String>,
    pub is_function: bool,
    /// How it is judged, where that could surprise.
    pub note: Option<String>,
}

impl Prepared {
    fn program(file_name: &str, text: String) -> Self {
        Self {
            files: vec![(file_name.to_owned(), text)],
            source: file_name.to_owned(),
            entry: None,
            is_function: false,
            note: None,
        }
    }

    /// Stages a file beside the user's, and returns its name.
    fn add(&mut self, name: &str, text: impl Into<String>) -> String {
        self.files.push((name.to_owned(), text.into()));
        name.to_owned()
    }
}

/// The error is a message for the verdict CE.
pub fn prepare(
    dialect: Dialect,
    file_name: &str,
    text: &str,
    signature: Option<&Signature>,
) -> Result<Prepared, String> {
    let outline = Outline::of(dialect, text);
    let Some(signature) = signature else {
        if !starts(&outline) && outline.defines("Solution") {
            return Err(format!(
                "{file_name} has no entry point. To judge a method on its own, give problem.toml \
                 a `signature`; `judge new NAME --from FILE` works it out."
            ));
        }
        return whole_program(&outline, file_name);
    };
    if starts(&outline) && Reach::new(&outline).reads_input() {
        return whole_program(&outline, file_name);
    }
    match Method::find(&outline, signature) {
        Some(method) => function(&method, file_name, signature),
        None => without_method(&outline, file_name, signature),
    }
}

pub fn has_entry_point(dialect: Dialect, text: &str) -> bool {
    starts(&Outline::of(dialect, text))
}

/// In C++ and Rust any `main(` counts, since macros can make a file's shape unreadable.
fn starts(outline: &Outline) -> bool {
    let is_main = |(index, token): (usize, &tokens::Token)| match token.kind {
        tokens::Kind::Directive => token.text.contains(" main("),
        _ => token.text == "main" && outline.at(index + 1) == "(",
    };
    match outline.dialect {
        Dialect::Cpp | Dialect::Rust => outline.tokens.iter().enumerate().any(is_main),
        Dialect::Java => outline.main_functions().next().is_some(),
        Dialect::Python => !outline.statements.is_empty(),
    }
}

fn whole_program(outline: &Outline, file_name: &str) -> Result<Prepared, String> {
    match outline.dialect {
        Dialect::Java => java::program(outline, file_name),
        _ => Ok(Prepared::program(file_name, outline.text.to_owned())),
    }
}

fn function(method: &Method, file_name: &str, signature: &Signature) -> Result<Prepared, String> {
    let (outline, name) = (method.outline, method.function.name);
    if let Some(misfit) = method.misfit(signature) {
        let offset = outline.tokens[method.function.prefix.end].offset;
        let line = outline.text[..offset].matches('\n').count() + 1;
        return Err(format!(
            "{file_name}:{line}: `{name}` {misfit}, but the signature is `{signature}`. \
             Change one to match the other."
        ));
    }
    let prepared = match outline.dialect {
        Dialect::Cpp => cpp::drive(method, file_name, signature),
        Dialect::Java => java::drive(method, file_name, signature),
        Dialect::Python => python::drive(method, file_name, signature),
        Dialect::Rust => rust::drive(method, file_name, signature),
    };
    let has_demo = match outline.dialect {
        Dialect::Python => python::demo_start(method).is_some(),
        _ => starts(outline),
    };
    Ok(Prepared {
        is_function: true,
        note: has_demo.then(|| format!("its entry point reads no input, so `{name}` was judged")),
        ..prepared
    })
}

fn without_method(
    outline: &Outline,
    file_name: &str,
    signature: &Signature,
) -> Result<Prepared, String> {
    let name = &signature.name;
    let others = infer::candidates(outline).into_iter();
    let others: Vec<_> = others.map(|it| it.with_length(signature)).collect();
    if starts(outline) {
        // Run as a program, a demo would pass whatever its method does.
        let mut fitting = others.iter().filter(|it| it.could_answer(signature));
        return match (fitting.next(), fitting.next()) {
            (None, _) => whole_program(outline, file_name),
            (Some(only), None) => function(only, file_name, signature),
            (Some(_), Some(_)) => Err(format!(
                "{file_name} reads no input and has no `{name}`. Give that name to the one of {} \
                 that is the solution.",
                infer::names(&others)
            )),
        };
    }
    let found = match others.is_empty() {
        true => String::new(),
        false => format!(" It defines {}.", infer::names(&others)),
    };
    Err(format!(
        "{file_name} has neither the method `{name}` nor an entry point.{found} \
         The signature is `{signature}`."
    ))
}
