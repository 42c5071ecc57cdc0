//! Reads routing problems from people's files and writes their routes.
