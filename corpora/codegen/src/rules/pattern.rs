//! The left side of a rule.

use std::ops::RangeInclusive;

use crate::program::{Expr, Operator};

#[derive(Debug)]
pub(super) enum Pattern {
    /// Any expression, computed into a register.
    Register,
    Constant(RangeInclusive<i32>),
    Apply(Operator, Vec<Pattern>),
}

/// What a leaf of a pattern matched.
pub(crate) enum Capture<'a> {
    Register(&'a Expr),
    Constant(i32),
}

impl Pattern {
    /// Whether it matches. If so, `captures` has gained its leaves, from left to right.
    pub(super) fn matches<'a>(&self, expr: &'a Expr, captures: &mut Vec<Capture<'a>>) -> bool {
        captures.push(match (self, expr) {
            (Self::Register, _) => Capture::Register(expr),
            (Self::Constant(range), Expr::Constant(value)) if range.contains(value) => {
                Capture::Constant(*value)
            }
            (Self::Apply(wanted, patterns), Expr::Apply(operator, operands))
                if wanted == operator =>
            {
                return patterns
                    .iter()
                    .zip(operands)
                    .all(|(pattern, operand)| pattern.matches(operand, captures));
            }
            _ => return false,
        });
        true
    }

    /// Whether some expression matches both. Only then does the order of their rules matter.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Register, _) | (_, Self::Register) => true,
            (Self::Constant(a), Self::Constant(b)) => a.start() <= b.end() && b.start() <= a.end(),
            (Self::Apply(a, left), Self::Apply(b, right)) => {
                a == b && left.iter().zip(right).all(|(l, r)| l.overlaps(r))
            }
            _ => false,
        }
    }

    /// The operator at its root, or none for a constant.
    pub(super) fn root(&self) -> Option<Operator> {
        if let Self::Apply(operator, _) = self { Some(*operator) } else { None }
    }
}
