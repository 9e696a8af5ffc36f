//! Chooses, from the seed, what std leaves unspecified.

use super::Visit;
use crate::check::Elements;
use crate::rng::{Rng, hash};

#[cfg(feature = "std")]
pub(super) const TIE_ATTEMPTS: u64 = 256;

/// One site's choices under a seed.
///
/// A choice depends on the seed, the site and the caller's `salt` (such as a position), and never
/// on earlier calls: std gives the same result for the same input, and programs may rely on that.
/// An odd seed always departs from std's choice; an even seed picks uniformly.
///
/// A site that `ORDCHECK_SITES` leaves out keeps std's choices. Callers look for ties and note them
/// all the same, so that a run without any reordering makes the same calls of the user's code.
pub(crate) struct Shuffler<'a>(pub(super) &'a Visit);

impl Shuffler<'_> {
    /// Picks from `0..count`, where std picked `usual`.
    pub(crate) fn pick(&self, count: usize, usual: usize, salt: usize) -> usize {
        match self.stream(count, salt) {
            Some((mut rng, least_move)) => {
                (usual + least_move + rng.below(count - least_move)) % count
            }
            None => usual,
        }
    }

    pub(crate) fn shuffle<T>(&self, items: &mut [T], salt: usize) {
        self.shuffle_by(items.len(), salt, |a, b| items.swap(a, b));
    }

    pub(crate) fn shuffle_by(&self, count: usize, salt: usize, mut swap: impl FnMut(usize, usize)) {
        if let Some((mut rng, least_move)) = self.stream(count, salt) {
            for last in (1..count).rev() {
                swap(last, rng.below(last + 1 - least_move));
            }
        }
    }

    /// For choices that add up over several calls, where chance is slow to try each outcome: two
    /// seeds in three count upwards instead, so that seeds 2, 3, 5, 6 and 8 give 1 to 5.
    pub(crate) fn turn(&self) -> Option<u64> {
        let seed = self.0.site.seed.get();
        (self.is_selected() && seed > 0 && seed % 3 != 1).then(|| seed - seed.div_ceil(3))
    }

    /// Whether `ORDCHECK_SITES` lets this site depart from std's choices.
    pub(crate) fn is_selected(&self) -> bool {
        self.0.site.permutes()
    }

    /// Numbers that are the same whether or not the site is selected.
    pub(crate) fn rng(&self, count: usize, salt: usize) -> Rng {
        Rng::new(hash([self.0.site.shuffle_key.get(), count as u64, salt as u64]))
    }

    /// The generator for one choice among `count`, and 1 if std's choice is ruled out.
    fn stream(&self, count: usize, salt: usize) -> Option<(Rng, usize)> {
        let is_odd = self.0.site.seed.get() & 1;
        (count > 1 && self.is_selected()).then(|| (self.rng(count, salt), is_odd as usize))
    }

    /// Tells the harness that this site had a choice between elements `a` and `b`.
    pub(crate) fn note_tie(&self, elements: &Elements<'_>, a: usize, b: usize) {
        self.note(elements, "{0} == {1}", [a, b], true);
    }

    /// As [`note_tie`](Self::note_tie), for two elements whose order is unspecified though they may differ.
    pub(crate) fn note_unordered(&self, elements: &Elements<'_>, a: usize, b: usize) {
        self.note(elements, "{0} and {1} may come in either order", [a, b], false);
    }

    #[cfg(not(feature = "std"))]
    fn note(&self, _: &Elements<'_>, _: &str, _: [usize; 2], _: bool) {}

    /// The first choice is recorded at once, and then the first tie whose elements print differently.
    #[cfg(feature = "std")]
    fn note(&self, elements: &Elements<'_>, template: &str, pair: [usize; 2], is_tie: bool) {
        use crate::report::records;

        let attempts = &self.0.site.tie_attempts;
        let remaining = attempts.get();
        if remaining == 0 || (!is_tie && remaining < TIE_ATTEMPTS) || !records::are_kept() {
            return;
        }
        attempts.set(remaining - 1);
        // A `Debug` that panics must not fail a correct program.
        let witness = std::panic::catch_unwind(core::panic::AssertUnwindSafe(|| {
            elements.witness(template, &pair)
        }));
        let (witness, shown) = witness.unwrap_or_default();
        let is_best =
            is_tie && !matches!(&shown[..], [a, b] if a.text.is_some() && a.text == b.text);
        if is_best {
            attempts.set(0);
        }
        if is_best || remaining == TIE_ATTEMPTS {
            records::tie(self.0.location, self.0.operation, &witness, &shown);
        }
    }
}
