//! Signatures and values as people type them.
