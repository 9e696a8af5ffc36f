//! Finds each value's live ranges, by walking back from its reads to its writes.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::interval::{Interval, Position, UNSPILLABLE, is_write};
use crate::Phase;
use crate::code::{Instr, Place};
use crate::machine::{Action, Machine};

/// One interval for each value, and for each register that the code names or a call changes.
pub(super) fn intervals(code: &[Instr], machine: &Machine) -> Vec<Interval> {
    let _timer = Phase::Intervals.start();
    let mut occurrences = Vec::new();
    for (index, instr) in code.iter().enumerate() {
        occurrences.extend(instr.reads().map(|place| (place, 2 * index)));
        occurrences.extend(instr.writes(machine).map(|place| (place, 2 * index + 1)));
    }
    occurrences.sort_unstable();
    occurrences.dedup();

    let mut flow = Flow::new(code);
    let interval = |group: &[(Place, Position)]| {
        let value = group[0].0;
        let occurrences: Vec<Position> = group.iter().map(|&(_, position)| position).collect();
        let ranges = flow.ranges(value, &occurrences);
        let instrs = occurrences.iter().map(|position| &code[position / 2]);
        let allowed =
            instrs.clone().fold(machine.allocatable, |allowed, instr| allowed.and(instr.allowed));
        // Occurrences for each position live. One in a loop counts eight times as much.
        let cost: u64 = instrs.map(|instr| 1024 << (3 * instr.loop_depth.min(6))).sum();
        let (weight, register) = match value {
            Place::Register(register) => (UNSPILLABLE, register),
            _ => (cost.div_ceil(ranges.iter().map(|range| range.len() as u64).sum()), 0),
        };
        Interval {
            value,
            ranges,
            current: Cell::new(0),
            occurrences,
            allowed,
            weight,
            register: Cell::new(register),
            slot: None,
        }
    };
    occurrences.chunk_by(|a, b| a.0 == b.0).map(interval).collect()
}

struct Block {
    positions: Range<Position>,
    /// The block that branches here. The one before falls through, as every branch is conditional.
    branch_from: Option<usize>,
    /// The last value that was found live on entry.
    live_in: Option<Place>,
}

struct Flow {
    blocks: Vec<Block>,
    block_of_instr: Vec<usize>,
}

impl Flow {
    fn new(code: &[Instr]) -> Self {
        let is_label = |instr: &Instr| matches!(instr.opcode.action, Action::Label);
        let is_branch = |instr: &Instr| instr.label().is_some() && !is_label(instr);
        let pieces: Vec<&[Instr]> =
            code.chunk_by(|before, after| !is_branch(before) && !is_label(after)).collect();
        let last_instrs = pieces.iter().map(|piece| &piece[piece.len() - 1]).enumerate();
        let branches: BTreeMap<_, _> = last_instrs
            .filter(|(_, last)| is_branch(last))
            .map(|(block, last)| (last.label(), block))
            .collect();

        let mut flow = Self { blocks: Vec::new(), block_of_instr: Vec::new() };
        for (block, piece) in pieces.iter().enumerate() {
            let start = 2 * flow.block_of_instr.len();
            let branch_from = is_label(&piece[0]).then(|| branches[&piece[0].label()]);
            flow.blocks.push(Block {
                positions: start..start + 2 * piece.len(),
                branch_from,
                live_in: None,
            });
            flow.block_of_instr.extend(piece.iter().map(|_| block));
        }
        flow
    }

    fn ranges(&mut self, value: Place, occurrences: &[Position]) -> Vec<Range<Position>> {
        let mut ranges: Vec<_> =
            occurrences.iter().map(|&position| position..position + 1).collect();
        // Each entry is a block, and a position in it up to which the value must have been kept.
        let reads = occurrences.iter().filter(|&&position| !is_write(position));
        let mut needed: Vec<_> =
            reads.map(|&position| (self.block_of_instr[position / 2], position)).collect();
        while let Some((index, end)) = needed.pop() {
            let block = &mut self.blocks[index];
            let previous =
                occurrences[..occurrences.partition_point(|&position| position < end)].last();
            if let Some(&previous) = previous.filter(|position| block.positions.contains(position))
            {
                ranges.push(previous..end);
                continue;
            }
            ranges.push(block.positions.start..end);
            if block.live_in.replace(value) != Some(value) {
                let predecessors = index.checked_sub(1).into_iter().chain(block.branch_from);
                needed.extend(predecessors.map(|block| (block, self.blocks[block].positions.end)));
            }
        }
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, merged| {
            let touches = next.start <= merged.end;
            if touches {
                merged.end = merged.end.max(next.end);
            }
            touches
        });
        ranges
    }
}
