//! Is this output right? The built-in comparison, and a problem's own checkers and interactors.

pub mod compare;
mod protocol;
mod tools;

pub use protocol::Ruling;
pub use tools::{CaseData, Tool, tool_quota};
