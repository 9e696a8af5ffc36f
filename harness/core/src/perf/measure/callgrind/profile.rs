//! The reader of callgrind's output format.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use anyhow::{Context, Result, bail, ensure};

/// Room for the longest command line that Linux allows.
const LONGEST_LINE: u64 = 4 << 20;

/// The instructions that some processes ran.
#[derive(Debug, Default)]
pub(super) struct Profile {
    pub total: u64,
    pub functions: Vec<Function>,
    /// Whether one of them tried to start another program.
    pub has_exec: bool,
    /// The place in `functions` of each object and name.
    indexes: HashMap<(String, String), usize>,
}

#[derive(Debug, Default)]
pub(super) struct Function {
    pub name: String,
    /// The executable or library that holds it.
    pub object: String,
    /// An address in the object, and how often the instruction there ran.
    pub own: Vec<(u64, u64)>,
    pub calls: Vec<Call>,
}

#[derive(Debug)]
pub(super) struct Call {
    pub address: u64,
    /// An index into [`Profile::functions`].
    pub callee: usize,
    pub inclusive: u64,
}

impl Profile {
    /// Adds the counts in one of callgrind's files.
    pub(super) fn and(self, mut input: impl BufRead) -> Result<Profile> {
        let Profile { total: before, functions, has_exec, indexes } = self;
        let mut reader = Reader { functions, has_exec, indexes, ..Reader::default() };
        let mut line = Vec::new();
        for number in 1u64.. {
            line.clear();
            let length = (&mut input).take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? as u64;
            if length == 0 {
                break;
            }
            ensure!(length <= LONGEST_LINE, "line {number} is over {} MiB", LONGEST_LINE >> 20);
            let text = String::from_utf8_lossy(&line);
            reader.line(text.trim_end()).with_context(|| format!("line {number}"))?;
        }
        // `summary:` comes first and may leave out the last instructions.
        let total = reader.totals.or(reader.summary).context("it has no total")?;
        let Reader { functions, has_exec, indexes, .. } = reader;
        Ok(Profile { total: before.saturating_add(total), functions, has_exec, indexes })
    }

    #[cfg(test)]
    pub(super) fn read(input: impl BufRead) -> Result<Profile> {
        Profile::default().and(input)
    }
}

/// Names that the file spells once as `(7) name`, and from then on as `(7)`.
#[derive(Default)]
struct Names(HashMap<u64, String>);

impl Names {
    fn resolve(&mut self, text: &str) -> Result<String> {
        let compressed = text.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let Some((Ok(id), name)) = compressed.map(|(id, name)| (id.parse(), name.trim())) else {
            return Ok(text.to_owned());
        };
        if !name.is_empty() {
            self.0.insert(id, name.to_owned());
        }
        self.0.get(&id).cloned().with_context(|| format!("name {id} was never defined"))
    }
}

#[derive(Default)]
struct Reader {
    functions: Vec<Function>,
    indexes: HashMap<(String, String), usize>,
    has_exec: bool,
    function_names: Names,
    object_names: Names,
    /// What the words of a cost line are: first its positions, then its events.
    positions: Option<Vec<String>>,
    instructions_event: Option<usize>,
    object: String,
    function: Option<usize>,
    address: u64,
    callee_object: Option<String>,
    callee: Option<usize>,
    /// Whether the last line was `calls=`, so that the next cost is the callee's.
    is_in_call: bool,
    summary: Option<u64>,
    totals: Option<u64>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        if line.starts_with(|c: char| c.is_ascii_digit() || "+-*".contains(c)) {
            return self.cost(line);
        }
        let Some(split) = line.find(['=', ':']) else { return Ok(()) };
        let (key, value) = (&line[..=split], line[split + 1..].trim());
        match key {
            "positions:" => {
                self.positions = Some(value.split_whitespace().map(str::to_owned).collect())
            }
            "events:" => {
                self.instructions_event = value.split_whitespace().position(|event| event == "Ir")
            }
            "desc:" => self.has_exec |= value.starts_with("Trigger:") && value.contains("exec"),
            "summary:" => self.summary = Some(self.instructions(value.split_whitespace())?),
            "totals:" => self.totals = Some(self.instructions(value.split_whitespace())?),
            "ob=" => self.object = self.object_names.resolve(value)?,
            "cob=" => self.callee_object = Some(self.object_names.resolve(value)?),
            "fn=" => self.function = Some(self.index_of(self.object.clone(), value)?),
            "cfn=" => {
                let object = self.callee_object.take().unwrap_or_else(|| self.object.clone());
                self.callee = Some(self.index_of(object, value)?);
            }
            "calls=" => self.is_in_call = true,
            _ => {}
        }
        Ok(())
    }

    fn index_of(&mut self, object: String, name: &str) -> Result<usize> {
        let name = self.function_names.resolve(name)?;
        let index = self.indexes.entry((object, name)).or_insert_with_key(|(object, name)| {
            let (name, object) = (name.clone(), object.clone());
            self.functions.push(Function { name, object, ..Function::default() });
            self.functions.len() - 1
        });
        Ok(*index)
    }

    fn cost(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_ascii_whitespace();
        let (count, has_address) = self.positions.as_ref().map_or((1, false), |positions| {
            (positions.len(), positions.first().is_some_and(|first| first == "instr"))
        });
        for (index, word) in words.by_ref().take(count).enumerate() {
            if index == 0 && has_address {
                self.address = position(word, self.address)?;
            }
        }
        let (address, count) = (self.address, self.instructions(words)?);
        let function =
            &mut self.functions[self.function.context("a cost belongs to no function")?];
        if std::mem::take(&mut self.is_in_call) {
            let callee = self.callee.context("a call has no callee")?;
            function.calls.push(Call { address, callee, inclusive: count });
        } else {
            function.own.push((address, count));
        }
        Ok(())
    }

    /// Picks the instruction count from a line's events. Trailing zeros are left out.
    fn instructions<'a>(&self, mut events: impl Iterator<Item = &'a str>) -> Result<u64> {
        let Some(column) = self.instructions_event else { bail!("it counts no instructions") };
        events.nth(column).map_or(Ok(0), number)
    }
}

fn position(word: &str, previous: u64) -> Result<u64> {
    Ok(match word.split_at_checked(1) {
        Some(("*", "")) => previous,
        Some(("+", step)) => previous.wrapping_add(number(step)?),
        Some(("-", step)) => previous.wrapping_sub(number(step)?),
        _ => number(word)?,
    })
}

fn number(word: &str) -> Result<u64> {
    let parsed = match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => word.parse(),
    };
    parsed.ok().with_context(|| format!("`{word}` is no number"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SAMPLE: &str = "\
# callgrind format
cmd:  ./demo a=b
positions: instr line
events: Dr Ir
summary: 9 118

ob=(1) /demo
fl=(1) main.rs
fn=(1) main
0x100 3 0 5
+4 * 1
cob=(2) /libc.so
cfi=(2) ???
cfn=(2) (below main)
calls=2 0x900 0
+2 +1 0 100
cfn=(3) helper
calls=1 +40 7
-6 -1 0 15

fn=(3)
+0x10 7 0 15

ob=(2)
fn=(2)
0x900 0 8 100

totals: 9 120
";

    #[test]
    fn calls_are_kept_apart_from_a_functions_own_cost() {
        let profile = Profile::read(SAMPLE.as_bytes()).unwrap();
        let [main, below, helper] = &profile.functions[..] else { panic!("{profile:?}") };
        assert_eq!(main.own, [(0x100, 5), (0x104, 0)]);
        let calls: Vec<_> = main.calls.iter().map(|c| (c.address, c.callee, c.inclusive)).collect();
        assert_eq!(calls, [(0x106, 1, 100), (0x100, 2, 15)]);
        assert_eq!(
            (&*below.name, &*below.object, &*below.own),
            ("(below main)", "/libc.so", &[(0x900, 100)][..])
        );
        assert_eq!((&*helper.object, &*helper.own), ("/demo", &[(0x110, 15)][..]));
    }

    #[test]
    fn the_closing_total_outranks_the_summary() {
        assert_eq!(Profile::read(SAMPLE.as_bytes()).unwrap().total, 120);
        let without = SAMPLE.replace("totals: 9 120", "");
        assert_eq!(Profile::read(without.as_bytes()).unwrap().total, 118);
    }

    #[test]
    fn damage_is_named_with_its_line() {
        let error = |text: &str| format!("{:#}", Profile::read(text.as_bytes()).unwrap_err());
        assert_eq!(error(""), "it has no total");
        assert_eq!(error("events: Ir\nfn=(4)\n"), "line 2: name 4 was never defined");
        assert_eq!(error("events: Ir\nfn=f\n1 x\n"), "line 3: `x` is no number");
        assert_eq!(error("events: Dr\nfn=f\n1 1\n"), "line 3: it counts no instructions");
    }

    #[test]
    fn a_line_that_never_ends_is_refused() {
        let error = Profile::read(std::io::BufReader::new(std::io::repeat(b'x'))).unwrap_err();
        assert_eq!(error.to_string(), "line 1 is over 4 MiB");
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn damaged_input_is_refused_or_read_consistently(at in 0..SAMPLE.len(), cut in 0..30usize, junk: Vec<u8>) {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            bytes.splice(at..(at + cut).min(SAMPLE.len()), junk.into_iter().take(4));
            if let Ok(profile) = Profile::read(&bytes[..]) {
                let mut calls = profile.functions.iter().flat_map(|function| &function.calls);
                prop_assert!(calls.all(|call| call.callee < profile.functions.len()));
            }
        }
    }
}
