//! One end of a region being scheduled. The bottom is the top with every dependence reversed.

use super::pick::Side;
use crate::code::{Instr, Place};
use crate::machine::Action;

/// An instruction that could be placed next at one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) side: Side,
    /// Its position in the region before scheduling.
    pub(super) node: usize,
    /// How many temporaries over the limit would then be live.
    pub(super) excess: i32,
    /// How many cycles it would wait.
    pub(super) stall: u32,
    /// The latency of the longest chain from it to the other end.
    pub(super) path: u32,
    /// Its distance from this end before scheduling, and the side.
    pub(super) order: (usize, Side),
}

#[derive(Clone, Default)]
struct Node {
    /// The nodes that must stay farther from this end, each with the cycles between the two.
    followers: Vec<(usize, u32)>,
    waiting_for: u32,
    ready_at: u32,
    path: u32,
    /// How the number of live temporaries changes. After allocation there are none.
    pressure: i32,
    placed: bool,
}

pub(super) struct Zone {
    side: Side,
    nodes: Vec<Node>,
    issued: usize,
    cycle: u32,
    /// The limit on live temporaries, less those that are live.
    headroom: i32,
}

impl Zone {
    /// The top and the bottom of `region`.
    pub(super) fn both(region: &[Instr], pressure_limit: i32) -> [Self; 2] {
        let [mut top, mut bottom] = Side::ALL.map(|side| Self {
            side,
            nodes: vec![Node::default(); region.len()],
            issued: 0,
            cycle: 0,
            headroom: pressure_limit,
        });
        let is_temporary = |place: &Place| matches!(place, Place::Temporary(_));
        for (later, instr) in region.iter().enumerate() {
            let born = instr.result.filter(is_temporary).is_some();
            top.nodes[later].pressure =
                i32::from(born) - instr.reads().filter(is_temporary).count() as i32;
            bottom.nodes[later].pressure = -top.nodes[later].pressure;
            for (earlier, other) in region[..later].iter().enumerate() {
                if let Some(cycles) = dependence(other, instr) {
                    top.link(earlier, later, cycles);
                    bottom.link(later, earlier, cycles);
                }
            }
        }
        top.measure_paths();
        bottom.measure_paths();
        [top, bottom]
    }

    fn link(&mut self, leader: usize, follower: usize, cycles: u32) {
        self.nodes[leader].followers.push((follower, cycles));
        self.nodes[follower].waiting_for += 1;
    }

    fn measure_paths(&mut self) {
        for distance in (0..self.nodes.len()).rev() {
            let node = self.mirror(distance);
            let paths = self.nodes[node]
                .followers
                .iter()
                .map(|&(follower, cycles)| self.nodes[follower].path + cycles);
            self.nodes[node].path = paths.max().unwrap_or(0);
        }
    }

    /// Turns a position in the region into a distance from this end, and back.
    fn mirror(&self, position: usize) -> usize {
        match self.side {
            Side::Top => position,
            Side::Bottom => self.nodes.len() - 1 - position,
        }
    }

    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let ready =
            self.nodes.iter().enumerate().filter(|(_, node)| !node.placed && node.waiting_for == 0);
        ready.map(|(position, node)| Candidate {
            side: self.side,
            node: position,
            excess: (node.pressure - self.headroom).max(0),
            stall: node.ready_at.saturating_sub(self.cycle),
            path: node.path,
            order: (self.mirror(position), self.side),
        })
    }

    /// Stops offering `node`, which one of the zones has taken.
    pub(super) fn forget(&mut self, node: usize) {
        self.nodes[node].placed = true;
    }

    /// Places `node` at this end, and returns its new position in the region.
    pub(super) fn issue(&mut self, node: usize) -> usize {
        let cycle = self.cycle.max(self.nodes[node].ready_at);
        for (follower, cycles) in std::mem::take(&mut self.nodes[node].followers) {
            let follower = &mut self.nodes[follower];
            follower.waiting_for -= 1;
            follower.ready_at = follower.ready_at.max(cycle + cycles);
        }
        self.cycle = cycle + 1;
        self.headroom -= self.nodes[node].pressure;
        self.issued += 1;
        self.mirror(self.issued - 1)
    }
}

/// The cycles that must pass between the two, if they must keep their order.
fn dependence(earlier: &Instr, later: &Instr) -> Option<u32> {
    if later.reads().any(|place| Some(place) == earlier.result) {
        return Some(earlier.opcode.latency);
    }
    let overwrites = earlier.reads().chain(earlier.result).any(|place| Some(place) == later.result);
    let may_alias = matches!(
        (earlier.opcode.action, later.opcode.action),
        (Action::Store, Action::Load | Action::Store) | (Action::Load, Action::Store)
    );
    (overwrites || may_alias).then_some(1)
}
