//! Reads rules: `NAME [for TARGET] [in CLASS] PATTERN => OPCODE OPERAND...`, one a line.

use anyhow::{Result, ensure};
use ordcheck_probe::{Definition, Definitions};

use super::pattern::Pattern;
use crate::machine::{Action, Machine, Opcode, RegisterSet, targets};
use crate::program::Operator;
use crate::source::{Line, Source, is_name};

/// Ordering by a profile compares every pair of rules.
const MAX_RULES: usize = 4096;
/// An instruction has three operands, which may all need reloading while the arguments are live.
const MIN_SPARE_REGISTERS: usize = 3;

/// A backend's selection rules, read for one of its targets.
#[derive(Debug)]
pub struct Rules {
    pub(super) file: String,
    pub(super) list: Vec<Rule>,
    /// One for each rule, other targets' included: coverage is of the whole backend.
    pub definitions: Definitions,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub(super) for_this_target: bool,
    pub(super) pattern: Pattern,
    pub(crate) allowed: RegisterSet,
    pub(crate) opcode: &'static Opcode,
    pub(crate) operands: Vec<RuleOperand>,
}

#[derive(Debug)]
pub(crate) enum RuleOperand {
    /// A leaf of the pattern, counted from the left.
    Leaf(usize),
    Constant(i32),
}

impl Rules {
    /// Parses `source`. An error names its line and column.
    pub fn parse(source: &Source, machine: &Machine) -> Result<Self> {
        let (mut list, mut definitions) = (Vec::new(), Vec::new());
        for mut line in source.lines() {
            let name = line.word();
            ensure!(is_name(name), line.expected("the rule's name"));
            ensure!(list.len() < MAX_RULES, line.error(format!("the limit is {MAX_RULES} rules")));
            list.push(rule(&mut line, machine)?);
            let words: Vec<_> = line.text.split_whitespace().collect();
            definitions
                .push(Definition::new(name, &source.name, line.number).with_text(&words.join(" ")));
        }
        let definitions = Definitions::new(machine.target.backend(), definitions)?;
        Ok(Self { file: source.name.clone(), list, definitions })
    }
}

fn rule(line: &mut Line, machine: &Machine) -> Result<Rule> {
    let mut for_this_target = true;
    if line.eat("for") {
        let (name, backend) = (line.word(), machine.target.backend());
        let is_ours = targets().lookup(name).is_ok_and(|target| target.backend() == backend);
        ensure!(is_ours, line.expected(format!("a target of {backend}")));
        for_this_target = name == machine.target.name();
    }
    let mut allowed = RegisterSet::ALL;
    if line.eat("in") {
        allowed = machine.class(line.word()).ok_or_else(|| line.expected("a register class"))?;
        let message = format!(
            "a class needs {MIN_SPARE_REGISTERS} allocatable registers that are not arguments"
        );
        ensure!(
            allowed.without(machine.arguments).iter().count() >= MIN_SPARE_REGISTERS,
            line.error(message)
        );
    }

    let mut leaves = Vec::new();
    let pattern = pattern(line, &mut leaves, 0)?;
    ensure!(!matches!(pattern, Pattern::Register), line.expected("an operator or a constant"));
    line.expect("=>")?;

    let opcode = machine.opcode(line.word()).ok_or_else(|| line.expected("an opcode"))?;
    let stores = pattern.root() == Some(Operator::Store);
    let message = "a `store` pattern and a store instruction go only with each other";
    ensure!(stores == matches!(opcode.action, Action::Store), line.error(message));
    let mut operands = Vec::new();
    for _ in 0..opcode.operands {
        let word = line.word();
        let leaf = leaves.iter().position(|&leaf| leaf == Some(word)).map(RuleOperand::Leaf);
        let operand = leaf.or(word.parse().ok().map(RuleOperand::Constant));
        operands
            .push(operand.ok_or_else(|| line.expected("a name from the pattern, or an integer"))?);
    }
    line.expect("")?;
    Ok(Rule { for_this_target, pattern, allowed, opcode, operands })
}

/// `(OPERATOR PATTERN...)`, `NAME` for a register, `NAME:LOW..HIGH` for a constant, or an integer.
fn pattern<'a>(
    line: &mut Line<'a>,
    leaves: &mut Vec<Option<&'a str>>,
    depth: usize,
) -> Result<Pattern> {
    let word = line.word();
    if word == "(" {
        let operator = Operator::named(line.word()).ok_or_else(|| line.expected("an operator"))?;
        let depth = line.deeper(depth)?;
        let operands =
            (0..operator.arity()).map(|_| pattern(line, leaves, depth)).collect::<Result<_>>()?;
        return line.expect(")").map(|()| Pattern::Apply(operator, operands));
    }
    if let Ok(value) = word.parse() {
        leaves.push(None);
        return Ok(Pattern::Constant(value..=value));
    }
    let (name, range) =
        word.split_once(':').map_or((word, None), |(name, range)| (name, Some(range)));
    ensure!(
        is_name(name) && !leaves.contains(&Some(name)),
        line.expected("a new name, an integer or `(`")
    );
    leaves.push(Some(name));
    let Some(range) = range else {
        return Ok(Pattern::Register);
    };
    match range.split_once("..").map(|(low, high)| (low.parse(), high.parse())) {
        Some((Ok(low), Ok(high))) if low <= high => Ok(Pattern::Constant(low..=high)),
        _ => Err(line.expected("`NAME:LOW..HIGH`")),
    }
}
