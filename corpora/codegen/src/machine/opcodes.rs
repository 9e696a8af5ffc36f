//! What each instruction does, and how long it takes.
//!
//! Both machines issue one instruction a cycle, in order. The mnemonics are borrowed from ARM and
//! RISC-V, but the output is for this crate's interpreter, not for an assembler.

#[derive(Debug)]
pub(crate) struct Opcode {
    pub(crate) name: &'static str,
    pub(crate) operands: usize,
    /// Cycles until its result can be used.
    pub(crate) latency: u32,
    pub(crate) action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Compute(fn([i32; 3]) -> i32),
    /// Reads memory at the sum of its operands.
    Load,
    /// Writes its first operand to memory at the sum of the others.
    Store,
    /// Receives the program's arguments.
    Enter,
    /// A call, with its argument in the first argument register.
    Print,
    Label,
    BranchIfZero,
    BranchIfNotZero,
}

const fn opcode(name: &'static str, operands: usize, latency: u32, action: Action) -> Opcode {
    Opcode { name, operands, latency, action }
}

const fn compute(
    name: &'static str,
    operands: usize,
    latency: u32,
    result: fn([i32; 3]) -> i32,
) -> Opcode {
    opcode(name, operands, latency, Action::Compute(result))
}

/// The instructions that the back end adds for itself, on any machine.
pub(crate) mod shared {
    use super::{Action, Opcode, compute, opcode};

    pub(crate) static MOVE: Opcode = compute("mov", 1, 1, |[a, ..]| a);
    pub(crate) static SPILL: Opcode = compute("spill", 1, 1, |[a, ..]| a);
    pub(crate) static RELOAD: Opcode = compute("reload", 1, 3, |[a, ..]| a);
    pub(crate) static ENTER: Opcode = opcode("enter", 0, 1, Action::Enter);
    pub(crate) static PRINT: Opcode = opcode("print", 1, 1, Action::Print);
    pub(crate) static LABEL: Opcode = opcode("label", 1, 0, Action::Label);
    pub(crate) static BRANCH_IF_ZERO: Opcode = opcode("beqz", 2, 1, Action::BranchIfZero);
    pub(crate) static BRANCH_IF_NOT_ZERO: Opcode = opcode("bnez", 2, 1, Action::BranchIfNotZero);
}

fn shift_right(value: i32, amount: i32) -> i32 {
    (value as u32).wrapping_shr(amount as u32) as i32
}

pub(super) static ARM: &[Opcode] = &[
    compute("mov", 1, 1, |[a, ..]| a),
    compute("ldr.const", 1, 3, |[a, ..]| a),
    compute("mvn", 1, 1, |[a, ..]| !a),
    compute("uxth", 1, 1, |[a, ..]| a & 0xffff),
    compute("add", 2, 1, |[a, b, _]| a.wrapping_add(b)),
    compute("add.lsl", 3, 2, |[a, b, n]| a.wrapping_add(b.wrapping_shl(n as u32))),
    compute("sub", 2, 1, |[a, b, _]| a.wrapping_sub(b)),
    compute("rsb", 2, 1, |[a, b, _]| b.wrapping_sub(a)),
    compute("mul", 2, 3, |[a, b, _]| a.wrapping_mul(b)),
    compute("mla", 3, 4, |[a, b, c]| c.wrapping_add(a.wrapping_mul(b))),
    compute("mls", 3, 4, |[a, b, c]| c.wrapping_sub(a.wrapping_mul(b))),
    compute("and", 2, 1, |[a, b, _]| a & b),
    compute("bic", 2, 1, |[a, b, _]| a & !b),
    compute("orr", 2, 1, |[a, b, _]| a | b),
    compute("eor", 2, 1, |[a, b, _]| a ^ b),
    compute("lsl", 2, 1, |[a, b, _]| a.wrapping_shl(b as u32)),
    compute("lsr", 2, 1, |[a, b, _]| shift_right(a, b)),
    compute("cmp.lt", 2, 2, |[a, b, _]| i32::from(a < b)),
    opcode("ldr", 2, 3, Action::Load),
    opcode("str", 3, 1, Action::Store),
];

pub(super) static RISCV: &[Opcode] = &[
    compute("li", 1, 1, |[a, ..]| a),
    compute("add", 2, 1, |[a, b, _]| a.wrapping_add(b)),
    compute("addi", 2, 1, |[a, n, _]| a.wrapping_add(n)),
    compute("sh1add", 2, 1, |[a, b, _]| b.wrapping_add(a << 1)),
    compute("sh2add", 2, 1, |[a, b, _]| b.wrapping_add(a << 2)),
    compute("sh3add", 2, 1, |[a, b, _]| b.wrapping_add(a << 3)),
    compute("sub", 2, 1, |[a, b, _]| a.wrapping_sub(b)),
    compute("neg", 1, 1, |[a, ..]| a.wrapping_neg()),
    compute("mul", 2, 4, |[a, b, _]| a.wrapping_mul(b)),
    compute("and", 2, 1, |[a, b, _]| a & b),
    compute("andi", 2, 1, |[a, n, _]| a & n),
    compute("andn", 2, 1, |[a, b, _]| a & !b),
    compute("or", 2, 1, |[a, b, _]| a | b),
    compute("ori", 2, 1, |[a, n, _]| a | n),
    compute("xor", 2, 1, |[a, b, _]| a ^ b),
    compute("xori", 2, 1, |[a, n, _]| a ^ n),
    compute("sll", 2, 1, |[a, b, _]| a.wrapping_shl(b as u32)),
    compute("slli", 2, 1, |[a, n, _]| a.wrapping_shl(n as u32)),
    compute("srl", 2, 1, |[a, b, _]| shift_right(a, b)),
    compute("srli", 2, 1, |[a, n, _]| shift_right(a, n)),
    compute("slt", 2, 1, |[a, b, _]| i32::from(a < b)),
    compute("slti", 2, 1, |[a, n, _]| i32::from(a < n)),
    opcode("lw", 2, 3, Action::Load),
    opcode("sw", 3, 1, Action::Store),
];
