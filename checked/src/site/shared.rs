//! Sites without std: one static table, in which sites that collide share a budget.

use core::panic::Location;

use super::counter::Counter;
use super::state::Site;

static SITES: [Site; 32] = [const { Site::new(false) }; 32];
static WORK: Counter = Counter::new(0);

#[inline(always)]
pub(super) fn site(location: &'static Location<'static>) -> &'static Site {
    &SITES[(location.line() ^ location.column()) as usize % SITES.len()]
}

#[inline(always)]
pub(super) fn watches_proved() -> bool {
    false
}

pub(super) fn promote(_: &'static Site) {}

pub(super) fn work() -> u64 {
    WORK.get()
}

pub(super) fn add_work(work: u64) {
    WORK.add(work);
}
