//! Expands the configuration into cases.
