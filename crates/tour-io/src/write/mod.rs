//! Every way out.

pub mod text;
