//! Views of what `judge stress` and `judge growth` found.
