//! Tests of the ordering laws for your own types and comparators.
