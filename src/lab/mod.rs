//! Experiments built on the engine: stress runs, shrinking and growth.
