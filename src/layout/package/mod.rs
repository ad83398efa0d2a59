//! Other tools' problem packages, read in place.
