//! Experiments built on the engine: finding an input that fails, and measuring growth.

pub mod bundle;
pub mod growth;
mod inputs;
mod random;
mod shrink;
pub mod stress;
mod typed;
