//! Faults outside the solution: signals, a damaged cache, a full disk, and oversized input.

mod cache;
mod excess;
mod signals;
mod streams;
