//! Folders in, problems out.

mod package;
