//! A linear-scan register allocator, with holes, precoloured registers, weights and spills.

mod interval;
mod liveness;
mod rewrite;
mod scan;
#[cfg(test)]
mod tests;
mod unhandled;

pub use unhandled::Unhandled;

use crate::{Instr, Machine, Phase};

/// Gives every variable and temporary a register, or a stack slot and the code that reaches it.
pub(crate) fn allocate(code: Vec<Instr>, machine: &Machine, unhandled: Unhandled) -> Vec<Instr> {
    let _timer = Phase::Allocate.start();
    let handled = unhandled.scan(liveness::intervals(&code, machine), &code, machine);
    rewrite::rewrite(code, handled)
}
