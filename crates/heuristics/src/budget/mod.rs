//! The search for the richest route within a budget.
