//! Experiments built on the engine: finding an input that fails, and measuring growth.

pub mod audit;
pub mod bundle;
pub mod growth;
pub mod inputs;
mod shrink;
pub mod stress;
