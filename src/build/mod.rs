//! Source in, runnable program out.

pub mod source;
