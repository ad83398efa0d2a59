//! From the results of cases to a verdict, a score, and whether that was declared.
