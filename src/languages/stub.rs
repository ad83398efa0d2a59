//! The file that a new solution starts from. It compiles, and fails until it is written.

use super::{cpp, rust};
use crate::model::{Dialect, Returns, Signature, Type};

pub fn stub(dialect: Dialect, signature: Option<&Signature>) -> String {
    match (dialect, signature) {
        (Dialect::Cpp, None) => include_str!("stubs/program.cpp").to_owned(),
        (Dialect::Java, None) => include_str!("stubs/Main.java").to_owned(),
        (Dialect::Python, None) => include_str!("stubs/program.py").to_owned(),
        (Dialect::Rust, None) => include_str!("stubs/program.rs").to_owned(),
        (Dialect::Cpp, Some(signature)) => cpp_method(signature),
        (Dialect::Java, Some(signature)) => java_method(signature),
        (Dialect::Python, Some(signature)) => python_method(signature),
        (Dialect::Rust, Some(signature)) => rust_method(signature),
    }
}

fn parameters(signature: &Signature, declare: impl Fn(usize, &str, &Type) -> String) -> String {
    let declared = signature.parameters.iter().enumerate();
    let declared = declared.map(|(index, it)| declare(index, &it.name, &it.kind));
    declared.collect::<Vec<_>>().join(", ")
}

fn result(signature: &Signature, type_name: impl Fn(&Type) -> String, void: &str) -> String {
    match &signature.returns {
        Returns::Value(kind) => type_name(kind),
        Returns::Changed(_) => void.to_owned(),
    }
}

fn cpp_method(signature: &Signature) -> String {
    let parameters = parameters(signature, |_, name, kind| {
        let reference = if kind.nesting() > 0 { "&" } else { "" };
        format!("{}{reference} {name}", cpp::type_name(kind))
    });
    let (name, result) = (&signature.name, result(signature, cpp::type_name, "void"));
    format!(
        "class Solution {{
public:
    {result} {name}({parameters}) {{
        throw logic_error(\"not written yet\");
    }}
}};
"
    )
}

fn java_method(signature: &Signature) -> String {
    let parameters = parameters(signature, |_, name, kind| {
        format!("{} {name}", java_type(kind))
    });
    let (name, result) = (&signature.name, result(signature, java_type, "void"));
    format!(
        "class Solution {{
    public {result} {name}({parameters}) {{
        throw new UnsupportedOperationException(\"not written yet\");
    }}
}}
"
    )
}

fn python_method(signature: &Signature) -> String {
    let parameters = parameters(signature, |_, name, kind| {
        format!("{name}: {}", python_type(kind))
    });
    let comma = if parameters.is_empty() { "" } else { ", " };
    let (name, result) = (&signature.name, result(signature, python_type, "None"));
    format!(
        "class Solution:
    def {name}(self{comma}{parameters}) -> {result}:
        raise NotImplementedError
"
    )
}

fn rust_method(signature: &Signature) -> String {
    let parameters = parameters(signature, |index, name, kind| {
        let is_changed = signature.returns == Returns::Changed(index);
        let borrow = if is_changed { "&mut " } else { "" };
        format!("{}: {borrow}{}", snake_case(name), rust::type_name(kind))
    });
    let name = snake_case(&signature.name);
    let result = result(
        signature,
        |kind| format!(" -> {}", rust::type_name(kind)),
        "",
    );
    format!(
        "impl Solution {{
    pub fn {name}({parameters}){result} {{
        todo!()
    }}
}}
"
    )
}

fn java_type(kind: &Type) -> String {
    match kind {
        Type::Bool => "boolean".to_owned(),
        Type::String => "String".to_owned(),
        Type::Array(item) => format!("{}[]", java_type(item)),
        _ => kind.to_string(),
    }
}

fn python_type(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".to_owned(),
        Type::Double => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Char | Type::String => "str".to_owned(),
        Type::Array(item) => format!("List[{}]", python_type(item)),
        Type::ListNode | Type::TreeNode => format!("Optional[{kind}]"),
    }
}

fn snake_case(name: &str) -> String {
    let (mut snake, mut follows_word) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && follows_word {
            snake.push('_');
        }
        follows_word = letter.is_lowercase() || letter.is_numeric();
        snake.extend(letter.to_lowercase());
    }
    snake
}
