//! Lets tests skip the calls that it takes for sites to reach a later state. They must run inside
//! `as_new_process`.

use super::thread;
use crate::report::records::AllTotals;

/// Spends every allowance, and makes each site's next call a sample.
pub(crate) fn to_next_sample() {
    let thread = thread::current();
    thread.clear_slots();
    thread.set_own_allowance(0);
    for site in thread.process().all_sites() {
        site.allowance.take_more(0, u64::MAX);
        site.calls_left.set(0);
        site.elements_left.set(0);
    }
}

pub(crate) fn has_quiet_call_ahead() -> bool {
    thread::slots().iter().all(|slot| slot.calls_left() > 1)
}

pub(crate) fn past_extra_samples() {
    thread::current().process().all_sites().for_each(|site| site.extra_samples.set(1 << 30));
}

pub(crate) fn spend_own_allowance() {
    thread::current().set_own_allowance(0);
}

pub(crate) fn totals() -> AllTotals {
    thread::current().clear_slots();
    thread::current().process().totals()
}
