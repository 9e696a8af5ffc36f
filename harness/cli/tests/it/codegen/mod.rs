//! Faults planted in a copy of `corpora/codegen`.
