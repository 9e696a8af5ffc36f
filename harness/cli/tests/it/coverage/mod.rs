//! `coverage`.
