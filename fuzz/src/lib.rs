//! What the fuzzers share.

#[cfg(feature = "containers")]
pub mod checks;
#[cfg(feature = "containers")]
pub mod element;
pub mod panics;
#[cfg(feature = "containers")]
pub mod script;
#[cfg(feature = "parsers")]
pub mod text;
