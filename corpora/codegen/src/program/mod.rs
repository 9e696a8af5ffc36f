//! The source language: 32-bit variables, a small memory, counted loops and conditions.

mod parse;
mod random;
mod tree;

pub use random::random_program;
pub use tree::Program;
pub(crate) use tree::{Expr, Operator, Statement};
