//! The table against plain loops, and the rules against what is known of them.

#[path = "../../examples/cliff_walking/cliff.rs"]
mod cliff;
mod rules;
mod table;
