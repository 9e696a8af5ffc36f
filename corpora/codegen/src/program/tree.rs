//! A program as a tree.

/// A parsed program, in which no variable is read before it is set.
#[derive(Debug)]
pub struct Program {
    /// The first variables are the parameters.
    pub(crate) parameters: u32,
    pub(crate) variables: u32,
    pub(crate) body: Vec<Statement>,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Assign(u32, Expr),
    /// The expression's operator is `Store`.
    Store(Expr),
    Print(Expr),
    If(Expr, Vec<Statement>),
    Repeat {
        times: i32,
        counter: u32,
        body: Vec<Statement>,
    },
}

#[derive(Debug)]
pub(crate) enum Expr {
    Constant(i32),
    Variable(u32),
    Apply(Operator, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Less,
    Load,
    Store,
}

impl Operator {
    /// In the order declared, so that an operator is its own index.
    pub(crate) const ALL: [(Self, &str); 11] = [
        (Self::Add, "add"),
        (Self::Sub, "sub"),
        (Self::Mul, "mul"),
        (Self::And, "and"),
        (Self::Or, "or"),
        (Self::Xor, "xor"),
        (Self::Shl, "shl"),
        (Self::Shr, "shr"),
        (Self::Less, "lt"),
        (Self::Load, "load"),
        (Self::Store, "store"),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) fn arity(self) -> usize {
        if self == Self::Load { 1 } else { 2 }
    }
}
