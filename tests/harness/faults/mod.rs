//! The judge's own bad days: signals, a damaged cache, a full disk, and input past all reason.

mod cache;
mod excess;
mod signals;
mod streams;
