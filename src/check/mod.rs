//! Is this output right? The built-in comparison, and a problem's own checkers and interactors.

mod case_data;
pub mod compare;
mod credit;
mod function;
mod protocol;
mod tools;

pub use case_data::CaseData;
pub use credit::{Credit, Credits, points_for};
pub use protocol::Ruling;
pub use tools::{Tool, tool_quota};
