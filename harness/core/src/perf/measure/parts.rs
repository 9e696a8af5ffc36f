//! A cost divided among lines, functions, call sites or phases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CountedLines, Frame};
use crate::report::Place;

/// A way to divide a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PartKind {
    /// Instructions by line of the project's own source, library calls included.
    Line,
    /// Instructions by symbol, callees excluded.
    Function,
    /// Checked calls and their audits' comparisons, by call site.
    Site,
    /// Microseconds by phase.
    Phase,
}

/// A share of a cost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct CostPart {
    pub amount: u64,
    /// Where it is in today's source. A baseline keeps no places.
    pub place: Option<Place>,
    /// For a line, the names of those that lead to most of its cost, the outermost first.
    pub callers: Vec<String>,
}

/// Parts by name. A line is named by its file and text, so that it is recognised after it moves.
pub(crate) type Parts = BTreeMap<String, CostPart>;

/// Adds `amount` to the part `name`. Of two places with one name, the costlier stands for both.
pub(crate) fn charge(parts: &mut Parts, name: String, amount: u64, place: Option<Place>) {
    let part = parts.entry(name).or_default();
    if amount > part.amount {
        part.place = place;
    }
    part.amount = part.amount.saturating_add(amount);
}

impl CountedLines {
    /// Its lines, under the names that `name_of` gives them.
    pub(crate) fn parts(&self, mut name_of: impl FnMut(&Place) -> String) -> Parts {
        let mut parts = Parts::new();
        for line in &self.lines {
            charge(&mut parts, name_of(&line.place()), line.instructions, Some(line.place()));
        }
        let (mut stack, mut heaviest) = (Vec::new(), BTreeMap::new());
        for Frame { depth, line } in &self.frames {
            stack.truncate(Frame::DEEPEST.min(*depth as usize));
            let name = name_of(&line.place());
            let most = heaviest.entry(name.clone()).or_insert(0);
            if let Some(part) = parts.get_mut(&name).filter(|_| line.instructions > *most) {
                (*most, part.callers) = (line.instructions, stack.clone());
            }
            stack.push(name);
        }
        parts
    }
}
