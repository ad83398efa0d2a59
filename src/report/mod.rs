//! Views of results and events, one file per format.
