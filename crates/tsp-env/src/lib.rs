//! The travelling salesman problem as a learning environment.
