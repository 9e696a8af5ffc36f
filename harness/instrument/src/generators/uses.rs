//! The log of macro uses that `tools/recorder.rs` writes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The library appends a mark to this file at each fault.
pub(super) const LOG: &str = "tests.log";
const FAULT_MARK: &str = "ordcheck: fault at ";

/// The three kinds of procedural macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MacroKind {
    /// `#[derive(Name)]`
    Derive,
    /// `#[name]`
    Attribute,
    /// `name!(…)`
    Function,
}

/// One expansion of a procedural macro.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// How it is written.
    pub kind: MacroKind,
    /// The path of the macro's function, such as `serde_derive::derive_serialize`.
    pub function: String,
    /// The macro's name. For a derive it is the one that this use gives it.
    pub name: String,
    /// The file, as the compiler spells it. Inside another macro, the place is that of the outermost use.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
    /// A hash of the tokens that the macro was given.
    pub input: u64,
    /// The tokens that it returned.
    pub output: String,
    /// Each fault that the checks first met during this use, as `FILE:LINE:COLUMN`.
    pub faults: Vec<String>,
}

impl Use {
    /// The uses of the run that had the folder `records`, in the order of their expansion.
    pub fn read_all(records: &Path) -> Result<Vec<Self>> {
        let path = records.join(LOG);
        let log = fs::read(&path).with_context(|| format!("cannot read `{}`", path.display()))?;
        Ok(parse(&String::from_utf8_lossy(&log)))
    }

    /// When the last use of that run ended, if it had any.
    pub(crate) fn last_ended(records: &Path) -> Option<std::time::SystemTime> {
        fs::metadata(records.join(LOG)).ok().filter(|log| log.len() > 0)?.modified().ok()
    }

    /// The output with about one statement on each line, so that a diff of it is short.
    pub fn laid_out(&self) -> String {
        crate::source::laid_out(&self.output)
    }
}

/// Each field ends with a zero byte, so a use that was cut short has too few.
fn parse(log: &str) -> Vec<Use> {
    let fields = Vec::from_iter(log.split_inclusive('\0').map_while(|it| it.strip_suffix('\0')));
    let uses = fields.as_chunks().0.iter();
    uses.filter_map(|&[marks, kind, function, written, file, line, column, input, output]| {
        let last_word = |path: &str| path.rsplit("::").next().unwrap_or_default().trim().to_owned();
        let is_name = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let faults = marks.lines().filter_map(|line| line.strip_prefix(FAULT_MARK));
        Some(Use {
            kind: match kind {
                "derive" => MacroKind::Derive,
                "attribute" => MacroKind::Attribute,
                _ => MacroKind::Function,
            },
            function: function.to_owned(),
            name: Some(last_word(written)).filter(is_name).unwrap_or_else(|| last_word(function)),
            file: file.to_owned(),
            line: line.parse().ok()?,
            column: column.parse().ok()?,
            input: input.parse().ok()?,
            output: output.to_owned(),
            faults: faults.map(str::to_owned).collect(),
        })
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_belongs_to_the_next_use_and_a_cut_use_is_left_out() {
        let log = "|derive|m::derive_a|m :: A|a.rs|3|10|7|impl A {}|\
            \nordcheck: fault at m.rs:1:2\n|derive|m::derive_b|b!(x)|a.rs|4|1|8||\
            |function|m::c||a.rs|5|1|9|cut sho";
        let uses = parse(&log.replace('|', "\0"));
        let seen = Vec::from_iter(uses.iter().map(|it| (&*it.name, it.line, it.faults.concat())));
        assert_eq!(seen, [("A", 3, String::new()), ("derive_b", 4, "m.rs:1:2".to_owned())]);
    }
}
