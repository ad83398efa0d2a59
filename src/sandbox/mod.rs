//! Runs a program under limits and measures it. It knows nothing of problems.
