//! Finds the first difference in two streams, and keeps only what lies around it.

use std::io::{self, BufRead, Read};

use crate::run::output::Blob;

const BEFORE: usize = 4 << 10;
const AFTER: u64 = 256 << 10;

/// Both sides, from a little before their first difference.
pub(super) struct Windows {
    pub(super) left: Vec<u8>,
    pub(super) right: Vec<u8>,
    /// How many bytes both start with.
    pub(super) shared: usize,
    /// Where in the streams the first difference is.
    pub(super) offset: u64,
    /// How many line feeds come before it.
    newlines: u64,
    /// Whether a stream goes on after its window.
    pub(super) is_cut: bool,
}

impl Windows {
    pub(super) fn around_first_difference(left: &Blob, right: &Blob) -> io::Result<Self> {
        let (mut left_stream, mut right_stream) = (left.open()?, right.open()?);
        let (mut before, mut offset, mut newlines) = (Vec::new(), 0, 0);
        loop {
            let (a, b) = (left_stream.fill_buf()?, right_stream.fill_buf()?);
            let length = a.len().min(b.len());
            let same = if a[..length] == b[..length] {
                length
            } else {
                a.iter().zip(b).take_while(|(a, b)| a == b).count()
            };
            newlines += count_newlines(&a[..same]);
            before.extend_from_slice(&a[same.saturating_sub(BEFORE)..same]);
            before.drain(..before.len().saturating_sub(BEFORE));
            offset += same as u64;
            left_stream.consume(same);
            right_stream.consume(same);
            if same == 0 {
                break;
            }
        }
        let window = |stream: Box<dyn BufRead + '_>| {
            let mut bytes = before.clone();
            stream.take(AFTER).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Windows {
            left: window(left_stream)?,
            right: window(right_stream)?,
            shared: before.len(),
            offset,
            newlines,
            is_cut: left.size.max(right.size) > offset + AFTER,
        })
    }

    /// Git's test: text has no NUL.
    pub(super) fn is_binary(&self) -> bool {
        self.left.contains(&0) || self.right.contains(&0)
    }

    /// The line of the first difference, from 1.
    pub(super) fn differing_line(&self) -> u64 {
        self.newlines + 1
    }

    /// The line on which the windows start, from 1.
    pub(super) fn first_line(&self) -> u64 {
        self.differing_line() - count_newlines(&self.left[..self.shared])
    }
}

/// `skip_until` searches with std's optimized code, even when this crate is built without optimization.
fn count_newlines(mut bytes: &[u8]) -> u64 {
    let unfinished = !bytes.is_empty() && !bytes.ends_with(b"\n");
    let lines =
        std::iter::from_fn(|| bytes.skip_until(b'\n').ok().filter(|&length| length > 0)).count();
    lines as u64 - u64::from(unfinished)
}
