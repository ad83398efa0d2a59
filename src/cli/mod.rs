//! The command line: each command parses, calls, prints and picks the exit code.
