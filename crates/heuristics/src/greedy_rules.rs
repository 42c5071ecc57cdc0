//! GA1 and GA2, the greedy rules for budgeted routes.
