//! What the harness varies between two runs of one program.

use std::fmt;

use crate::report::Mode;

/// How much is checked, and what is shuffled. `environment::apply` hands it to a child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub mode: Mode,
    /// Without a seed, nothing is shuffled and no order is recorded.
    pub seed: Option<u64>,
    /// The sites that the seed shuffles. The others still record the orders that they reach.
    pub sites: Selection,
    pub sorted: SortedLoops,
}

/// Loops over hash tables that run as if the program sorted them, by the ids in the records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SortedLoops {
    /// The types of table whose loops are recorded and sorted.
    pub tables: Vec<String>,
    /// The loops among those that keep the table's order.
    pub except: Vec<String>,
}

/// Some sites, each by its id or as `FILE[:LINE]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    AllBut(Vec<String>),
    Only(Vec<String>),
}

impl Setting {
    /// An ordinary run in `mode`. For `shuffle` that has seed 1.
    pub(crate) fn new(mode: Mode) -> Self {
        Setting::seeded(mode, (mode == Mode::Shuffle).then_some(1))
    }

    /// A run in which `seed` shuffles every site.
    pub(crate) fn seeded(mode: Mode, seed: Option<u64>) -> Self {
        Setting { mode, seed, sites: Selection::AllBut(Vec::new()), sorted: SortedLoops::default() }
    }

    /// The same, with only `sites` shuffled.
    pub(crate) fn only(&self, sites: &[String]) -> Self {
        Setting { sites: Selection::Only(sites.to_vec()), ..self.clone() }
    }

    /// The same, with all but `sites` shuffled.
    pub(crate) fn all_but(&self, sites: &[String]) -> Self {
        Setting { sites: Selection::AllBut(sites.to_vec()), ..self.clone() }
    }

    /// Whether it may reorder anything at all.
    pub(crate) fn is_shuffled(&self) -> bool {
        self.seed.is_some() && self.sites != Selection::Only(Vec::new())
    }

    /// Whether it shuffles the site with this id.
    pub(crate) fn shuffles(&self, id: &String) -> bool {
        match &self.sites {
            Selection::AllBut(ids) => self.seed.is_some() && !ids.contains(id),
            Selection::Only(ids) => self.seed.is_some() && ids.contains(id),
        }
    }
}

/// The label of one side of a diff.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seed {
            Some(seed) if self.is_shuffled() => write!(f, "shuffle, seed {seed}"),
            None if self.mode != Mode::Shuffle => self.mode.fmt(f),
            _ => f.write_str("unshuffled"),
        }
    }
}
