//! Bytes at rest: users' files as they really save them, digests, and the cache.

mod cache;
mod digest;
pub mod text;

pub use cache::Cache;
pub use digest::Digest;
