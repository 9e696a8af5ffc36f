//! A case as the judge sees it: its budgets, and the costs that are known.

use std::collections::BTreeMap;

use crate::perf::gate::{Budgets, Cost};
use crate::report::Mode;

#[derive(Clone, Debug)]
pub(crate) struct GatedCase {
    pub name: String,
    pub budgets: Budgets,
    /// Whether callgrind may be used.
    pub counts_instructions: bool,
    /// The case whose `plain` run the overhead is measured against: usually this one.
    pub overhead_against: usize,
    /// Cases of one series differ only in size.
    pub series: String,
    pub size: Option<u64>,
    pub past: Past,
    /// Whether the earlier tree cannot run this case.
    pub lacks_earlier_tree: bool,
    /// Whether a run gave a wrong answer, so that no cost counts.
    pub is_rejected: bool,
    pub costs: BTreeMap<(Tree, Mode), Cost>,
}

/// What a case's regressions are measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Past {
    Nothing,
    /// Counts are held against [`Tree::Saved`], and times against [`Tree::Earlier`].
    Baseline,
    /// [`Tree::Earlier`].
    Revision,
}

/// Whose cost a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tree {
    /// The working tree.
    Today,
    /// A revision, or the sources from which the baseline was saved, built apart and run now.
    Earlier,
    /// The baseline's figures, which cannot be run again.
    Saved,
}

/// Names one [`Cost`]. The order puts the two sides of a comparison next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub case: usize,
    pub mode: Mode,
    pub tree: Tree,
}

impl Key {
    pub(crate) fn today(case: usize, mode: Mode) -> Self {
        Key { case, mode, tree: Tree::Today }
    }
}

/// What a run is for. The cheaper kinds come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RunKind {
    /// Memory, check work, statistics and phases, as `profile` measures them.
    Measurement,
    Instructions,
    Timing,
}

impl GatedCase {
    pub(crate) fn new(index: usize, name: &str, budgets: Budgets) -> Self {
        GatedCase {
            name: name.to_owned(),
            budgets,
            counts_instructions: false,
            overhead_against: index,
            series: name.to_owned(),
            size: None,
            past: Past::Nothing,
            lacks_earlier_tree: false,
            is_rejected: false,
            costs: BTreeMap::new(),
        }
    }

    /// What the `plain` run wrote in `tree`, if that is known.
    pub(crate) fn output(&self, tree: Tree) -> Option<&String> {
        self.costs.get(&(tree, Mode::Plain))?.output.as_ref()
    }

    /// Whether its costs were compared with those of a run that wrote something else.
    pub(crate) fn has_other_output(&self) -> bool {
        let before = self.output(Tree::Saved).or(self.output(Tree::Earlier));
        !self.is_rejected
            && self.output(Tree::Today).zip(before).is_some_and(|(now, then)| now != then)
    }
}
