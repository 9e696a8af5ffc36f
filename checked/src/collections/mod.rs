//! Drop-in replacements for std's ordered collections.
