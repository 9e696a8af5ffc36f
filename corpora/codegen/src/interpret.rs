//! Runs a program before compilation and after it. The two share no arithmetic.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::code::{Instr, Operand, Place};
use crate::machine::{Action, Machine};
use crate::program::{Expr, Operator, Program, Statement};

/// Addresses wrap around.
const MEMORY_WORDS: usize = 256;
const MAX_STEPS: u64 = 100_000_000;

/// All that a run leaves behind.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The values of `print`, in order.
    pub printed: Vec<i32>,
    memory: Vec<i32>,
}

impl Outcome {
    fn new() -> Self {
        Self { printed: Vec::new(), memory: vec![0; MEMORY_WORDS] }
    }

    fn word(&mut self, address: i32) -> &mut i32 {
        &mut self.memory[address as u32 as usize % MEMORY_WORDS]
    }
}

fn count_step(steps: &mut u64) -> Result<()> {
    *steps += 1;
    ensure!(*steps <= MAX_STEPS, "the program runs past the limit of {MAX_STEPS} steps");
    Ok(())
}

/// Runs the program's tree.
pub fn evaluate(program: &Program, arguments: &[i32]) -> Result<Outcome> {
    let (wanted, given) = (program.parameters as usize, arguments.len());
    ensure!(wanted == given, "wrong number of arguments: the program takes {wanted}, not {given}");
    let mut variables = arguments.to_vec();
    variables.resize(program.variables as usize, 0);
    let mut evaluator = Evaluator { variables, outcome: Outcome::new(), steps: 0 };
    evaluator.block(&program.body)?;
    Ok(evaluator.outcome)
}

struct Evaluator {
    variables: Vec<i32>,
    outcome: Outcome,
    steps: u64,
}

impl Evaluator {
    fn block(&mut self, body: &[Statement]) -> Result<()> {
        count_step(&mut self.steps)?;
        for statement in body {
            count_step(&mut self.steps)?;
            match statement {
                Statement::Assign(variable, value) => {
                    self.variables[*variable as usize] = self.expr(value)
                }
                Statement::Store(store) => _ = self.expr(store),
                Statement::Print(value) => {
                    let value = self.expr(value);
                    self.outcome.printed.push(value);
                }
                Statement::If(condition, body) if self.expr(condition) != 0 => self.block(body)?,
                Statement::If(..) => {}
                Statement::Repeat { times, body, .. } => {
                    (0..*times).try_for_each(|_| self.block(body))?
                }
            }
        }
        Ok(())
    }

    fn expr(&mut self, expr: &Expr) -> i32 {
        let (operator, operands) = match expr {
            Expr::Constant(value) => return *value,
            Expr::Variable(variable) => return self.variables[*variable as usize],
            Expr::Apply(operator, operands) => (operator, operands),
        };
        let a = self.expr(&operands[0]);
        let b = operands.get(1).map_or(0, |operand| self.expr(operand));
        match operator {
            Operator::Add => a.wrapping_add(b),
            Operator::Sub => a.wrapping_sub(b),
            Operator::Mul => a.wrapping_mul(b),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Shl => a << (b & 31),
            Operator::Shr => (a as u32 >> (b & 31)) as i32,
            Operator::Less => i32::from(a < b),
            Operator::Load => *self.outcome.word(a),
            Operator::Store => std::mem::replace(self.outcome.word(a), b),
        }
    }
}

/// Runs compiled code. It is an error to read a register that was never set, or not since a call.
pub fn execute(code: &[Instr], machine: &Machine, arguments: &[i32]) -> Result<Outcome> {
    let is_label = |(_, instr): &(usize, &Instr)| matches!(instr.opcode.action, Action::Label);
    let labels: BTreeMap<_, _> =
        code.iter().enumerate().filter(is_label).map(|(at, instr)| (instr.label(), at)).collect();
    let mut values = BTreeMap::new();
    let (mut outcome, mut next, mut steps) = (Outcome::new(), 0, 0);
    while let Some(instr) = code.get(next) {
        count_step(&mut steps)?;
        next += 1;
        let mut operands = [0; 3];
        for (value, operand) in operands.iter_mut().zip(instr.operands) {
            *value = match operand {
                Operand::Place(place) => *values.get(&place).with_context(|| {
                    format!("instruction {next} reads {place:?}, which is not set")
                })?,
                Operand::Constant(value) => value,
                Operand::Label(_) => 0,
            };
        }
        instr.writes(machine).for_each(|place| _ = values.remove(&place));
        let [a, b, c] = operands;
        match instr.opcode.action {
            Action::Compute(compute) => values.extend(instr.result.zip(Some(compute(operands)))),
            Action::Load => values.extend(instr.result.zip(Some(*outcome.word(a.wrapping_add(b))))),
            Action::Store => *outcome.word(b.wrapping_add(c)) = a,
            Action::Enter => values.extend(
                machine.arguments.iter().map(Place::Register).zip(arguments.iter().copied()),
            ),
            Action::Print => outcome.printed.push(a),
            Action::BranchIfZero if a == 0 => next = labels[&instr.label()],
            Action::BranchIfNotZero if a != 0 => next = labels[&instr.label()],
            Action::Label | Action::BranchIfZero | Action::BranchIfNotZero => {}
        }
    }
    Ok(outcome)
}
