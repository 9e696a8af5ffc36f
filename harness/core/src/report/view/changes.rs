//! Numbers a hunk's lines, and finds the part of each changed line that really changed.

use super::visible;
use crate::report::{Hunk, LineTag};

/// A line of a diff, safe to print, in three parts of which the middle one deserves emphasis.
pub(super) struct ChangedLine {
    pub(super) tag: LineTag,
    pub(super) left_number: Option<u64>,
    pub(super) right_number: Option<u64>,
    pub(super) before: String,
    pub(super) changed: String,
    pub(super) after: String,
}

pub(super) fn lines_of(hunk: &Hunk) -> Vec<ChangedLine> {
    let (mut left, mut right) = (hunk.left_line.., hunk.right_line..);
    let lines = hunk.lines.iter().map(|line| ChangedLine {
        tag: line.tag,
        left_number: (line.tag != LineTag::Added).then(|| left.next()).flatten(),
        right_number: (line.tag != LineTag::Removed).then(|| right.next()).flatten(),
        before: visible::line(&line.text).into_owned(),
        changed: String::new(),
        after: String::new(),
    });
    let mut lines: Vec<ChangedLine> = lines.collect();
    let is_change = |line: &ChangedLine| line.tag != LineTag::Context;
    for run in lines.chunk_by_mut(|a, b| is_change(a) && is_change(b)) {
        let removed = run.iter().take_while(|line| line.tag == LineTag::Removed).count();
        let (removed, added) = run.split_at_mut(removed);
        // With unequal counts, which line replaced which is a guess.
        if removed.len() == added.len() {
            removed.iter_mut().zip(added).for_each(|(old, new)| emphasise(old, new));
        }
    }
    lines
}

fn emphasise(old: &mut ChangedLine, new: &mut ChangedLine) {
    let prefix = common_bytes(old.before.chars(), new.before.chars());
    let (old_rest, new_rest) = (&old.before[prefix..], &new.before[prefix..]);
    let suffix = common_bytes(old_rest.chars().rev(), new_rest.chars().rev());
    if prefix + suffix > 0 {
        for line in [old, new] {
            line.after = line.before.split_off(line.before.len() - suffix);
            line.changed = line.before.split_off(prefix);
        }
    }
}

fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}
