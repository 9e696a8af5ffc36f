//! A static B-tree over cached pieces of strings.
//!
//! A node skips the prefix that its whole subtree shares and keeps the next four bytes of each
//! separator. So a common prefix costs nothing, however long it is and however many there are, and a
//! string is read only where those four bytes tie.

use super::kernel::{FANOUT, Kernel, Lane, Node};
use super::tree::{level_len, separator, strides};
use alloc::{boxed::Box, vec::Vec};
use core::cmp::Ordering;

pub(in crate::flat) struct TextTree {
    /// Level by level, the root first. The lowest level has a separator for each element.
    nodes: Box<[Node<i32>]>,
    /// For each node, the length of the prefix that it skips.
    skips: Box<[u32]>,
    root_stride: usize,
    descending: bool,
}

impl TextTree {
    /// `None` if the tree needs more than `budget` bytes.
    pub(super) fn build<'a>(
        len: usize,
        text: &dyn Fn(usize) -> &'a [u8],
        descending: bool,
        budget: usize,
    ) -> Option<Self> {
        let count: usize = strides(len, 1).map(|stride| level_len(len, stride)).sum();
        if count * (size_of::<Node<i32>>() + size_of::<u32>()) > budget {
            return None;
        }
        let (mut nodes, mut skips) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for stride in strides(len, 1) {
            for first in (0..level_len(len, stride)).map(|node| node * FANOUT) {
                // A query that gets here lies between these two, so it shares their prefix.
                let below = text((first * stride).saturating_sub(1));
                let above = text(separator(len, stride, first + FANOUT - 1));
                let skip = below.iter().zip(above).take_while(|(a, b)| a == b).count();
                skips.push(u32::try_from(skip).ok()?);
                nodes.push(Node(core::array::from_fn(|slot| {
                    head(text(separator(len, stride, first + slot)), skip, descending)
                })));
            }
        }
        let root_stride = strides(len, 1).next()?;
        Some(Self { nodes: nodes.into(), skips: skips.into(), root_stride, descending })
    }

    /// Finds the first of `len` elements that is not below `query`. `compare` orders an element against it.
    #[inline(always)]
    pub(super) fn search(
        &self,
        kernel: impl Kernel,
        len: usize,
        query: &[u8],
        compare: impl Fn(usize) -> Ordering,
    ) -> Result<usize, usize> {
        match compare(0) {
            Ordering::Less if compare(len - 1).is_lt() => return Err(len),
            Ordering::Less => {}
            Ordering::Equal => return Ok(0),
            Ordering::Greater => return Err(0),
        }
        let (mut stride, mut level_start, mut child) = (self.root_stride, 0, 0);
        loop {
            let node = level_start + child;
            let heads = &self.nodes[node].0;
            let head = head(query, self.skips[node] as usize, self.descending);
            let last = (len - 1) >> stride.trailing_zeros();
            let first = child * FANOUT;
            let mut low = first + kernel.count_below_32(heads, head);
            // The separators from `low` to `high` tie with the query in their four bytes.
            let tied =
                if head == i32::MAX { FANOUT } else { kernel.count_below_32(heads, head + 1) };
            let mut high = (first + tied).min(last + 1);
            let mut found = false;
            while low < high {
                let middle = low + (high - low) / 2;
                let ordering = compare(separator(len, stride, middle));
                found |= ordering.is_eq();
                (low, high) = if ordering.is_lt() { (middle + 1, high) } else { (low, middle) };
            }
            child = low.min(last);
            if stride == 1 {
                return if found { Ok(child) } else { Err(child) };
            }
            level_start += last / FANOUT + 1;
            stride /= FANOUT;
        }
    }
}

/// The four bytes after `skip`, padded with zeros, as a lane that keeps their order.
#[inline(always)]
fn head(text: &[u8], skip: usize, descending: bool) -> i32 {
    let rest = if skip < text.len() { &text[skip..] } else { &[] };
    let bytes = u32::from_be_bytes(match *rest {
        [a, b, c, d, ..] => [a, b, c, d],
        [a, b, c] => [a, b, c, 0],
        [a, b] => [a, b, 0, 0],
        [a] => [a, 0, 0, 0],
        [] => [0; 4],
    });
    i32::from_unsigned((if descending { !bytes } else { bytes }) as u64)
}
