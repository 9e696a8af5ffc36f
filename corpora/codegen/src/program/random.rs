//! Random programs, for property tests, benchmarks and `cargo ordcheck compare --random`.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::tree::Operator;

/// How many of the latest variables a statement draws on: enough to make every target spill.
const WINDOW: usize = 40;
/// Constants that rules single out, or that lie just beyond a rule's range.
const CONSTANTS: [i32; 14] = [0, 1, 1, 2, 3, 4, -1, 31, 255, 256, 2047, -2049, 65535, 1 << 20];

/// The text of a program of four parameters and `statements` statements, from `seed` alone.
pub fn random_program(seed: u64, statements: usize) -> String {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut writer = Writer {
        random: ChaCha8Rng::from_seed(key),
        text: "params v0 v1 v2 v3\n".to_owned(),
        variables: 4,
    };
    writer.block(statements, 0);
    writer.text
}

struct Writer {
    random: ChaCha8Rng,
    text: String,
    /// The variables in scope are `v0` and up.
    variables: usize,
}

impl Writer {
    /// rand keeps ChaCha's stream across releases, but not the way that it samples a range.
    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.text.extend([&"  ".repeat(depth), text, "\n"]);
    }

    fn block(&mut self, mut statements: usize, depth: usize) {
        let outer = self.variables;
        while statements > 0 {
            statements -= 1;
            let value = self.expr(3);
            let kind = self.below(20);
            let line = match kind {
                0 if depth < 3 => format!("if {value}"),
                1 if depth < 3 => format!("repeat {}", 1 + self.below(3)),
                0..4 => format!("print {value}"),
                4..6 => format!("store {} {value}", self.expr(1)),
                6..13 => format!("{} = {value}", self.variable()),
                _ => {
                    self.variables += 1;
                    format!("v{} = {value}", self.variables - 1)
                }
            };
            self.line(depth, &line);
            if kind < 2 && depth < 3 {
                let inner = self.below(statements.min(24) + 1);
                statements -= inner;
                self.block(inner, depth + 1);
                self.line(depth, "end");
            }
        }
        self.variables = outer;
    }

    fn variable(&mut self) -> String {
        format!("v{}", self.variables - 1 - self.below(self.variables.min(WINDOW)))
    }

    fn expr(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 3 } else { 8 }) {
            0 => CONSTANTS[self.below(CONSTANTS.len())].to_string(),
            1 | 2 => self.variable(),
            _ => {
                // Any operator but `store`, and `add` most often, as in real programs.
                let (operator, name) =
                    Operator::ALL[self.below(Operator::Store as usize + 4).saturating_sub(4)];
                let operands: Vec<_> =
                    (0..operator.arity()).map(|_| self.expr(depth - 1)).collect();
                format!("({name} {})", operands.join(" "))
            }
        }
    }
}
