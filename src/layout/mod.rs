//! Folders in, problems out.

mod order;
mod package;
mod walk;
