//! Reads `ordcheck.toml`.
