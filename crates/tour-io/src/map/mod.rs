//! Drawing routes as maps.
