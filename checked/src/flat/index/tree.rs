//! A static B-tree over integers of any distribution. Its leaves are the container's own elements.

use super::kernel::{FANOUT, Kernel, Lane, Node};
use alloc::{boxed::Box, vec::Vec};
use core::iter;

/// The distance between neighbouring separators on each level, from the root down to `lowest`.
pub(super) fn strides(len: usize, lowest: usize) -> impl Iterator<Item = usize> + Clone {
    let mut root = lowest;
    while root.saturating_mul(FANOUT) < len {
        root *= FANOUT;
    }
    iter::successors(Some(root), move |&stride| (stride > lowest).then_some(stride / FANOUT))
}

/// The number of nodes on the level whose separators are `stride` apart.
pub(super) fn level_len(len: usize, stride: usize) -> usize {
    len.div_ceil(stride).div_ceil(FANOUT)
}

/// The element that a level's `number`th separator stands for: the last one of that subtree.
#[inline(always)]
pub(super) fn separator(len: usize, stride: usize, number: usize) -> usize {
    (number + 1).saturating_mul(stride).min(len) - 1
}

pub(super) struct Tree<L> {
    /// Level by level, the root first.
    nodes: Box<[Node<L>]>,
    /// Where each level below the root starts in `nodes`.
    levels: Box<[u32]>,
}

impl<L: Lane> Tree<L> {
    /// A leaf is `window` keys. `None` if the tree needs more than `budget` bytes. Each offset must fit
    /// in a lane.
    pub(super) fn build(
        len: usize,
        offset: &dyn Fn(usize) -> u64,
        window: usize,
        budget: usize,
    ) -> Option<Self> {
        let strides = strides(len, window);
        let count: usize = strides.clone().map(|stride| level_len(len, stride)).sum();
        let mut levels = Vec::with_capacity(strides.clone().count() - 1);
        if count * size_of::<Node<L>>() + levels.capacity() * size_of::<u32>() > budget {
            return None;
        }
        let mut nodes = Vec::with_capacity(count);
        for stride in strides {
            if !nodes.is_empty() {
                levels.push(nodes.len() as u32);
            }
            nodes.extend((0..level_len(len, stride)).map(|node| {
                Node(core::array::from_fn(|slot| {
                    L::from_unsigned(offset(separator(len, stride, node * FANOUT + slot)))
                }))
            }));
        }
        Some(Self { nodes: nodes.into(), levels: levels.into() })
    }

    /// The number of a leaf before which every key is below `offset`, which is at most the span.
    #[inline(always)]
    pub(super) fn leaf(&self, kernel: impl Kernel, offset: u64) -> usize {
        let query = L::from_unsigned(offset);
        let mut child = L::count_below(kernel, &self.nodes[0].0, query);
        let mut level = 0;
        while level < self.levels.len() {
            let node = self.levels[level] as usize + child;
            // Only keys that were not in order lead out of the tree.
            if node >= self.nodes.len() {
                return 0;
            }
            child = child * FANOUT + L::count_below(kernel, &self.nodes[node].0, query);
            level += 1;
        }
        child
    }
}
