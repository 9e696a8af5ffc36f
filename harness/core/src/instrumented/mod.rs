//! Runs cargo's own commands on an unmodified crate, with checks.
