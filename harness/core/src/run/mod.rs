//! Runs one case in one mode.
