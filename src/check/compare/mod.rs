//! The built-in comparison.
