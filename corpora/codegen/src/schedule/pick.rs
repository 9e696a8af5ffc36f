//! Chooses the next instruction, and counts why.

use std::cmp::Reverse;

use ordcheck::prelude::*;
use ordcheck_probe::CounterFamily;

use super::zone::{Candidate, Zone};
use crate::Phase;
use crate::code::Instr;
use crate::machine::{Action, Machine};

/// The work in a region is quadratic, so longer stretches are cut.
const MAX_REGION: usize = 32;

ordcheck_probe::counter_keys! {
    pub(crate) enum Stage {
        BeforeAllocation => "before allocation",
        AfterAllocation => "after allocation",
    }
    pub(super) enum Side {
        Top => "from the top",
        Bottom => "from the bottom",
    }
    enum Reason {
        Only => "the only one left",
        Pressure => "register pressure",
        Stall => "fewer stalls",
        CriticalPath => "critical path",
        NodeOrder => "node order",
    }
}

static PICKS: CounterFamily<(Stage, Side, Reason)> =
    CounterFamily::new("schedule", "picks", "Picks");

/// Reorders the instructions between calls, labels and branches.
pub(crate) fn schedule(code: &mut [Instr], machine: &Machine, stage: Stage) {
    let _timer = Phase::Schedule.start();
    // Variables need the other registers.
    let pressure_limit = machine.allocatable.iter().count() as i32 / 4;
    let is_barrier = |instr: &Instr| {
        !matches!(instr.opcode.action, Action::Compute(_) | Action::Load | Action::Store)
    };
    for region in code.split_mut(is_barrier).flat_map(|stretch| stretch.chunks_mut(MAX_REGION)) {
        let original = region.to_vec();
        let mut zones = Zone::both(&original, pressure_limit);
        let mut candidates = Vec::new();
        for _ in 0..original.len() {
            candidates.clear();
            zones.iter().for_each(|zone| candidates.extend(zone.candidates()));
            let best = pick(&mut candidates, stage);
            zones.iter_mut().for_each(|zone| zone.forget(best.node));
            region[zones[best.side as usize].issue(best.node)] = original[best.node];
        }
    }
}

fn pick(candidates: &mut [Candidate], stage: Stage) -> Candidate {
    // `order` differs between any two candidates. Without it, the sort would choose among equals.
    candidates
        .checked_mut()
        .sort_unstable_by_key(|c| (c.excess, c.stall, Reverse(c.path), c.order));
    let best = candidates[0];
    let reason = match candidates.iter().find(|other| other.node != best.node) {
        None => Reason::Only,
        Some(second) if second.excess != best.excess => Reason::Pressure,
        Some(second) if second.stall != best.stall => Reason::Stall,
        Some(second) if second.path != best.path => Reason::CriticalPath,
        Some(_) => Reason::NodeOrder,
    };
    PICKS.increment((stage, best.side, reason));
    best
}
