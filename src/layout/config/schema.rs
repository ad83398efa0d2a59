//! Holds the published JSON Schema to the keys that the code reads.
