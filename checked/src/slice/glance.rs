//! The check of every search, which catches a reversed or rotated sequence at once.

/// Whether the first, middle and last keys ascend.
#[inline(always)]
pub(super) fn ends_ascend<K: Ord>(len: usize, mut key: impl FnMut(usize) -> K) -> bool {
    len < 3 || {
        let middle = key(len / 2);
        K::cmp(&key(0), &middle) as i8 <= 0 && K::cmp(&middle, &key(len - 1)) as i8 <= 0
    }
}

/// The same for a closure, whose answers are given by their sign. The middle's answer leaves only
/// one end in doubt.
#[inline(always)]
pub(super) fn ends_agree(len: usize, mut side: impl FnMut(usize) -> i8) -> bool {
    len < 2 || {
        let is_past = side(len / 2) > 0;
        // A mask, since a branch here would be mispredicted half the time.
        let end = side((len - 1) & (is_past as usize).wrapping_neg());
        (end > 0) == is_past
    }
}
