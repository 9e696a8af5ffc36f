//! Chooses, from the seed, what std leaves unspecified.

use super::schedule::Schedule;
use crate::check::Source;
use crate::rng::{Rng, hash};

/// One site's choices under a seed.
///
/// A choice depends on the seed, the site and the caller's `salt` (such as a position), and never
/// on earlier calls: std gives the same result for the same input, and programs may rely on that.
/// An odd seed always departs from std's choice; an even seed picks uniformly.
///
/// A site that `ORDCHECK_SITES` leaves out keeps std's choices. Callers look for ties and note them
/// all the same, so that a run without any reordering makes the same calls of the user's code.
pub(crate) struct Shuffler {
    schedule: Schedule,
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only records name it"))]
    operation: &'static str,
    seed: u64,
    is_selected: core::cell::OnceCell<bool>,
}

impl Shuffler {
    pub(super) fn new(schedule: Schedule, operation: &'static str, seed: u64) -> Self {
        Self { schedule, operation, seed, is_selected: core::cell::OnceCell::new() }
    }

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
        let seed = self.seed;
        (self.is_selected() && seed > 0 && seed % 3 != 1).then(|| seed - seed.div_ceil(3))
    }

    /// Whether `ORDCHECK_SITES` lets this site depart from std's choices.
    pub(crate) fn is_selected(&self) -> bool {
        *self.is_selected.get_or_init(|| self.schedule.thread.selects(self.schedule.location))
    }

    /// Numbers that are the same whether or not the site is selected.
    pub(crate) fn rng(&self, count: usize, salt: usize) -> Rng {
        Rng::new(hash([hash([self.seed, self.site_id()]), count as u64, salt as u64]))
    }

    /// The generator for one choice among `count`, and 1 if std's choice is ruled out.
    fn stream(&self, count: usize, salt: usize) -> Option<(Rng, usize)> {
        let is_odd = self.seed & 1;
        (count > 1 && self.is_selected()).then(|| (self.rng(count, salt), is_odd as usize))
    }

    /// Tells the harness that this site had a choice between elements `a` and `b` of `len`.
    pub(crate) fn note_tie(&self, source: &dyn Source, len: usize, a: usize, b: usize) {
        self.note(source, len, "{0} == {1}", [a, b], true);
    }

    /// As [`note_tie`](Self::note_tie), for two elements whose order is unspecified though they may differ.
    pub(crate) fn note_unordered(&self, source: &dyn Source, len: usize, a: usize, b: usize) {
        self.note(source, len, "{0} and {1} may come in either order", [a, b], false);
    }
}

/// Without std there is never a seed.
#[cfg(not(feature = "std"))]
impl Shuffler {
    fn site_id(&self) -> u64 {
        0
    }

    fn note(&self, _: &dyn Source, _: usize, _: &str, _: [usize; 2], _: bool) {}
}

#[cfg(feature = "std")]
impl Shuffler {
    /// Hashing the file's name costs more than most choices, so the site keeps the result.
    fn site_id(&self) -> u64 {
        let halves = &self.schedule.site.id;
        if let (high @ 1.., low @ 1..) = (halves[0].get(), halves[1].get()) {
            return high << 32 | low;
        }
        let id = crate::place::site_id(self.schedule.location);
        halves[0].set(id >> 32);
        halves[1].set(id & 0xffff_ffff);
        id
    }

    /// The first choice is recorded at once, and then the first tie whose elements print differently.
    fn note(
        &self,
        source: &dyn Source,
        len: usize,
        template: &str,
        pair: [usize; 2],
        is_tie: bool,
    ) {
        use crate::check::{Audit, Elements};
        use crate::report::records;

        const MOST_PRINTED: u64 = 256;
        let Schedule { thread, site, location, rules } = self.schedule;
        if !records::are_kept() || thread.is_busy() {
            return;
        }
        let most = if is_tie { MOST_PRINTED } else { 1 };
        let Some(earlier) = site.ties_printed.update(|count| (count < most).then_some(count + 1))
        else {
            return;
        };
        let _busy = thread.become_busy();
        let audit =
            Audit { shows_values: rules.shows_values, ..Audit::new(self.operation, location) };
        audit.dropped.set(site.dropped());
        let (witness, shown) = Elements::new(source, len, &audit).witness(template, &pair);
        site.drop_callbacks(audit.dropped.get());
        let is_best =
            is_tie && !matches!(&shown[..], [a, b] if a.text.is_some() && a.text == b.text);
        if is_best {
            site.ties_printed.set(MOST_PRINTED);
        }
        if is_best || earlier == 0 {
            records::tie(location, self.operation, &witness, &shown);
        }
    }
}
