//! Reads a program: one statement a line.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use super::tree::{Expr, Operator, Program, Statement};
use crate::Phase;
use crate::source::{Line, Source, is_name};

/// Every target passes this many arguments in registers.
const MAX_PARAMETERS: u32 = 4;

impl Program {
    /// Parses `source`. An error names its line and column.
    pub fn parse(source: &Source) -> Result<Self> {
        let _timer = Phase::Parse.start();
        let mut parser = Parser::default();
        let mut lines = source.lines().peekable();
        if lines.peek_mut().is_some_and(|line| line.eat("params")) {
            parser.parameters(lines.next().expect("just seen"))?;
        }
        let parameters = parser.variables;
        let body = parser.block(&mut lines, None, 0)?;
        Ok(Self { parameters, variables: parser.variables, body })
    }
}

#[derive(Default)]
struct Parser<'a> {
    variables: u32,
    scope: BTreeMap<&'a str, u32>,
    /// The names in `scope`, oldest first. A variable ends with the block that first sets it.
    declared: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn parameters(&mut self, mut line: Line<'a>) -> Result<()> {
        while !line.eat("") {
            let name = line.word();
            ensure!(is_name(name) && !self.scope.contains_key(name), line.expected("a new name"));
            ensure!(
                self.variable(name) < MAX_PARAMETERS,
                line.error(format!("the limit is {MAX_PARAMETERS} parameters"))
            );
        }
        Ok(())
    }

    fn variable(&mut self, name: &'a str) -> u32 {
        *self.scope.entry(name).or_insert_with(|| {
            self.declared.push(name);
            self.variables += 1;
            self.variables - 1
        })
    }

    /// The statements up to the `end` of the block that `opener` starts, or up to the end of the file.
    fn block(
        &mut self,
        lines: &mut impl Iterator<Item = Line<'a>>,
        opener: Option<&Line>,
        depth: usize,
    ) -> Result<Vec<Statement>> {
        let outer = self.declared.len();
        let mut body = Vec::new();
        while let Some(mut line) = lines.next() {
            if opener.is_some() && line.eat("end") {
                line.expect("")?;
                for name in self.declared.drain(outer..) {
                    self.scope.remove(name);
                }
                return Ok(body);
            }
            body.push(self.statement(&mut line, lines, depth)?);
            line.expect("")?;
        }
        opener.map_or(Ok(body), |line| Err(line.error("this block has no `end`")))
    }

    fn statement(
        &mut self,
        line: &mut Line<'a>,
        lines: &mut impl Iterator<Item = Line<'a>>,
        depth: usize,
    ) -> Result<Statement> {
        Ok(match line.word() {
            "print" => Statement::Print(self.expr(line, 0)?),
            "store" => Statement::Store(self.apply(Operator::Store, line, 0)?),
            "if" => Statement::If(
                self.expr(line, 0)?,
                self.block(lines, Some(line), line.deeper(depth)?)?,
            ),
            "repeat" => {
                let times = line.word().parse().unwrap_or(0);
                ensure!(times > 0, line.expected("a count above 0"));
                let counter = self.variables;
                self.variables += 1;
                Statement::Repeat {
                    times,
                    counter,
                    body: self.block(lines, Some(line), line.deeper(depth)?)?,
                }
            }
            name if is_name(name) && line.eat("=") => {
                let value = self.expr(line, 0)?;
                Statement::Assign(self.variable(name), value)
            }
            _ => return Err(line.expected("`NAME =`, `print`, `store`, `if` or `repeat`")),
        })
    }

    fn expr(&self, line: &mut Line, depth: usize) -> Result<Expr> {
        match line.word() {
            "(" => {
                let operator =
                    Operator::named(line.word()).filter(|&operator| operator != Operator::Store);
                let operator = operator.ok_or_else(|| line.expected("an operator"))?;
                let expr = self.apply(operator, line, line.deeper(depth)?)?;
                line.expect(")").map(|()| expr)
            }
            name if is_name(name) => match self.scope.get(name) {
                Some(&variable) => Ok(Expr::Variable(variable)),
                None => Err(line.error(format!("`{name}` is not set here"))),
            },
            word => word
                .parse()
                .map(Expr::Constant)
                .map_err(|_| line.expected("a name, a 32-bit integer or `(`")),
        }
    }

    fn apply(&self, operator: Operator, line: &mut Line, depth: usize) -> Result<Expr> {
        let operands = (0..operator.arity()).map(|_| self.expr(line, depth));
        Ok(Expr::Apply(operator, operands.collect::<Result<_>>()?))
    }
}
