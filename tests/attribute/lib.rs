//! The `#[test]` of `tests/harness/`. Only a crate of its own can define an attribute.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// Passes the function to `register_test!`, in `tests/harness/runner.rs`.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    let mut call: TokenStream = "crate::runner::register_test!".parse().unwrap();
    call.extend([TokenTree::from(Group::new(Delimiter::Brace, function))]);
    call
}
