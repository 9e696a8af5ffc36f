//! `cargo ordcheck compare` and `bless`.

mod bless;
mod causes;
mod commands;
mod goldens;
mod helpers;
mod packages;
mod reliability;
mod ties;
pub(crate) mod workspace;
