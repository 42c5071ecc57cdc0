//! The budgeted routing environment, with P-MARL and Ant-Q.
