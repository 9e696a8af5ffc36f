//! Sorted containers in one flat buffer.
