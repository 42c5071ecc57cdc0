//! Writing routes to files.
