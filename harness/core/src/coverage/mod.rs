//! Merges coverage records by backend.
