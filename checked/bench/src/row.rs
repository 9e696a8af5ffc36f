//! What a row of the table measures.

use crate::stopwatch::Stopwatch;

pub(crate) const SIZES: [usize; 5] = [16, 256, 4_096, 65_536, 1 << 20];

/// For each size, the greatest ratio that is allowed.
pub(crate) type Targets = [Target; SIZES.len()];

#[derive(Clone, Copy)]
pub(crate) enum Target {
    AtMost(f64),
    /// Measured, with nothing promised.
    Open,
    Skipped,
}

pub(crate) struct Row {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) targets: Targets,
    /// Whether the ratio is to the fastest of all other sides, instead of the baseline.
    pub(crate) against_fastest: bool,
    /// Whether the row is measured in an unoptimized build too.
    pub(crate) in_debug: bool,
    /// Whether the manual shows the row. The others are in the benchmark's README.
    pub(crate) is_headline: bool,
    pub(crate) prepare: fn(usize) -> Contest,
}

impl Row {
    pub(crate) fn new(
        id: &'static str,
        title: &'static str,
        targets: Targets,
        prepare: fn(usize) -> Contest,
    ) -> Self {
        Self {
            id,
            title,
            targets,
            against_fastest: false,
            in_debug: false,
            is_headline: false,
            prepare,
        }
    }

    pub(crate) fn against_fastest(self) -> Self {
        Self { against_fastest: true, ..self }
    }

    /// Skips larger sizes, which would take too long.
    pub(crate) fn up_to(mut self, largest: usize) -> Self {
        self.targets[SIZES.partition_point(|&size| size <= largest)..].fill(Target::Skipped);
        self
    }

    pub(crate) fn headline(self) -> Self {
        Self { is_headline: true, ..self }
    }

    pub(crate) fn in_debug(self) -> Self {
        Self { in_debug: true, ..self }
    }
}

/// Runs the batch with the given number, and returns a checksum that every side must agree on.
pub(crate) type Batch = Box<dyn FnMut(usize, &mut Stopwatch) -> u64>;

pub(crate) struct Side {
    pub(crate) name: &'static str,
    pub(crate) batch: Batch,
}

impl Side {
    pub(crate) fn new(
        name: &'static str,
        batch: impl FnMut(usize, &mut Stopwatch) -> u64 + 'static,
    ) -> Self {
        Self { name, batch: Box::new(batch) }
    }
}

pub(crate) const OURS: &str = "ordcheck";

/// Several ways to do the same work at one size.
pub(crate) struct Contest {
    /// The calls or elements in a batch.
    pub(crate) units: usize,
    pub(crate) baseline: Side,
    /// Ours first, and then the peers.
    pub(crate) rivals: Vec<Side>,
}
