//! Is this output right?

pub mod compare;
