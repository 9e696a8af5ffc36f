//! Reads the records that the library leaves.
