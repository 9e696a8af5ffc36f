//! `test`, `nextest` and `run`.
