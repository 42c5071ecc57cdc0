//! The search for the shortest tour.
