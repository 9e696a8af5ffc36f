//! `compare` and `bless`.
