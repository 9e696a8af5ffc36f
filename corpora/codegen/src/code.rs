//! Machine instructions, before and after register allocation.

use std::fmt;

use crate::machine::{Action, Machine, Opcode, Register, RegisterSet};

/// Where a value is. Allocation replaces the first two kinds with the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Place {
    /// A variable of the program, which may be set many times.
    Variable(u32),
    /// A part of an expression, set once and used once.
    Temporary(u32),
    Register(Register),
    Slot(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Place(Place),
    Constant(i32),
    Label(usize),
}

/// One machine instruction.
#[derive(Clone, Copy, Debug)]
pub struct Instr {
    pub(crate) opcode: &'static Opcode,
    pub(crate) result: Option<Place>,
    /// Those past the opcode's count are 0.
    pub(crate) operands: [Operand; 3],
    /// The registers that its encoding can name.
    pub(crate) allowed: RegisterSet,
    pub(crate) loop_depth: u8,
}

impl Instr {
    pub(crate) fn new(opcode: &'static Opcode, result: Option<Place>, given: &[Operand]) -> Self {
        let mut operands = [Operand::Constant(0); 3];
        operands[..opcode.operands].copy_from_slice(given);
        Self { opcode, result, operands, allowed: RegisterSet::ALL, loop_depth: 0 }
    }

    pub(crate) fn reads(&self) -> impl Iterator<Item = Place> {
        self.operands.into_iter().filter_map(|operand| match operand {
            Operand::Place(place) => Some(place),
            _ => None,
        })
    }

    /// Its result, and the registers that a call may change.
    pub(crate) fn writes(&self, machine: &Machine) -> impl Iterator<Item = Place> {
        let is_call = matches!(self.opcode.action, Action::Enter | Action::Print);
        let clobbered = if is_call { machine.clobbered } else { RegisterSet::NONE };
        self.result.into_iter().chain(clobbered.iter().map(Place::Register))
    }

    /// The label that it is, or that it branches to.
    pub(crate) fn label(&self) -> Option<usize> {
        self.operands.into_iter().find_map(|operand| match operand {
            Operand::Label(label) => Some(label),
            _ => None,
        })
    }

    /// Its line of assembly.
    pub fn display<'a>(&'a self, machine: &'a Machine) -> impl fmt::Display + 'a {
        Assembly(self, machine)
    }
}

struct Assembly<'a>(&'a Instr, &'a Machine);

impl fmt::Display for Assembly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(instr, machine) = self;
        if let (Action::Label, Some(label)) = (instr.opcode.action, instr.label()) {
            return write!(f, ".L{label}:");
        }
        write!(f, "    {}", instr.opcode.name)?;
        let operands = instr.operands.into_iter().take(instr.opcode.operands);
        for (position, operand) in
            instr.result.map(Operand::Place).into_iter().chain(operands).enumerate()
        {
            f.write_str(if position == 0 { " " } else { ", " })?;
            match operand {
                Operand::Place(Place::Register(register)) => {
                    f.write_str(machine.register_name(register))
                }
                Operand::Place(Place::Slot(slot)) => write!(f, "[slot{slot}]"),
                Operand::Place(unallocated) => write!(f, "{unallocated:?}"),
                Operand::Constant(value) => write!(f, "{value}"),
                Operand::Label(label) => write!(f, ".L{label}"),
            }?;
        }
        Ok(())
    }
}
