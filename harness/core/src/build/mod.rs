//! Builds generators with and without checks, and proves each build's mode.
