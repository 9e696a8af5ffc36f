//! Instruction selection: covers each expression with rules, and lays out the control flow.

use anyhow::Result;

use crate::Phase;
use crate::code::{Instr, Operand, Place};
use crate::machine::{Machine, Opcode, shared};
use crate::program::{Expr, Operator, Program, Statement};
use crate::rules::{Capture, Matcher, RuleOperand};

pub(crate) fn select(
    program: &Program,
    machine: &Machine,
    matcher: &Matcher,
) -> Result<Vec<Instr>> {
    let _timer = Phase::Select.start();
    let mut selector =
        Selector { machine, matcher, code: Vec::new(), temporaries: 0, labels: 0, loop_depth: 0 };
    selector.emit(&shared::ENTER, None, &[]);
    for (variable, register) in (0..program.parameters).zip(machine.arguments.iter()) {
        selector.emit(
            &shared::MOVE,
            Some(Place::Variable(variable)),
            &[Operand::Place(Place::Register(register))],
        );
    }
    selector.block(&program.body)?;
    Ok(selector.code)
}

struct Selector<'a> {
    machine: &'a Machine,
    matcher: &'a Matcher<'a>,
    code: Vec<Instr>,
    temporaries: u32,
    labels: usize,
    loop_depth: u8,
}

impl Selector<'_> {
    fn emit(
        &mut self,
        opcode: &'static Opcode,
        result: Option<Place>,
        operands: &[Operand],
    ) -> &mut Instr {
        self.code
            .push(Instr { loop_depth: self.loop_depth, ..Instr::new(opcode, result, operands) });
        self.code.last_mut().expect("just pushed")
    }

    fn new_label(&mut self) -> Operand {
        self.labels += 1;
        Operand::Label(self.labels)
    }

    fn block(&mut self, body: &[Statement]) -> Result<()> {
        for statement in body {
            match statement {
                Statement::Assign(variable, value) => {
                    self.cover(value, Some(Place::Variable(*variable)))?
                }
                Statement::Store(store) => self.cover(store, None)?,
                Statement::Print(value) => {
                    let value = self.value(value)?;
                    let argument = Place::Register(
                        self.machine.arguments.iter().next().expect("there are four"),
                    );
                    self.emit(&shared::MOVE, Some(argument), &[value]);
                    self.emit(&shared::PRINT, None, &[Operand::Place(argument)]);
                }
                Statement::If(condition, body) => {
                    let (condition, end) = (self.value(condition)?, self.new_label());
                    self.emit(&shared::BRANCH_IF_ZERO, None, &[condition, end]);
                    self.block(body)?;
                    self.emit(&shared::LABEL, None, &[end]);
                }
                Statement::Repeat { times, counter, body } => {
                    let (place, start) = (Place::Variable(*counter), self.new_label());
                    self.cover(&Expr::Constant(*times), Some(place))?;
                    self.emit(&shared::LABEL, None, &[start]);
                    self.loop_depth += 1;
                    self.block(body)?;
                    let one_less = Expr::Apply(
                        Operator::Sub,
                        vec![Expr::Variable(*counter), Expr::Constant(1)],
                    );
                    self.cover(&one_less, Some(place))?;
                    self.emit(&shared::BRANCH_IF_NOT_ZERO, None, &[Operand::Place(place), start]);
                    self.loop_depth -= 1;
                }
            }
        }
        Ok(())
    }

    /// An operand that holds the value of `expr`.
    fn value(&mut self, expr: &Expr) -> Result<Operand> {
        if let Expr::Variable(variable) = *expr {
            return Ok(Operand::Place(Place::Variable(variable)));
        }
        self.temporaries += 1;
        let temporary = Place::Temporary(self.temporaries);
        self.cover(expr, Some(temporary))?;
        Ok(Operand::Place(temporary))
    }

    /// Emits the instructions that leave `expr` in `result`.
    fn cover(&mut self, expr: &Expr, result: Option<Place>) -> Result<()> {
        if let Expr::Variable(variable) = *expr {
            self.emit(&shared::MOVE, result, &[Operand::Place(Place::Variable(variable))]);
            return Ok(());
        }
        let (rule, captures) = self.matcher.find(expr)?;
        let leaves = captures.into_iter().map(|capture| match capture {
            Capture::Register(expr) => self.value(expr),
            Capture::Constant(value) => Ok(Operand::Constant(value)),
        });
        let leaves = leaves.collect::<Result<Vec<_>>>()?;
        let operands = rule.operands.iter().map(|operand| match *operand {
            RuleOperand::Leaf(leaf) => leaves[leaf],
            RuleOperand::Constant(value) => Operand::Constant(value),
        });
        self.emit(rule.opcode, result, &operands.collect::<Vec<_>>()).allowed = rule.allowed;
        Ok(())
    }
}
