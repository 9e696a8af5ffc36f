//! The machines: their targets, registers and instructions.

mod opcodes;
mod registers;
mod target;

pub(crate) use opcodes::{Action, Opcode, shared};
pub(crate) use registers::{Register, RegisterSet};
pub use target::{Machine, targets};
