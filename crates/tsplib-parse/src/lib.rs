//! Reads and writes TSPLIB, OPLib and tour files.
