//! The harness's search for the loop to blame.
//!
//! `ORDCHECK_LOOPS` lists the ids of the types to trace. Each loop over those is recorded, and runs
//! in an order that depends on the keys alone, as if the program sorted them, unless the list also
//! holds `-` and that loop's id. The loops whose sorting steadies a result are the ones to blame.

use alloc::collections::BTreeSet;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use crate::os::{SystemVec, Variables};
use crate::report::json::{Hex, Object};
use crate::report::records;
use crate::set_once::SetOnce;

/// False once this run is known to trace nothing.
static MAY_TRACE: AtomicBool = AtomicBool::new(true);

#[inline(always)]
pub(super) fn may_trace() -> bool {
    MAY_TRACE.load(Relaxed)
}

pub(super) fn is_traced(kind: u64) -> bool {
    is_listed(kind, false)
}

pub(super) fn leaves_unsorted(loop_id: u64) -> bool {
    is_listed(loop_id, true)
}

fn is_listed(id: u64, is_excluded: bool) -> bool {
    static TERMS: SetOnce<SystemVec<(u64, bool)>> = SetOnce::new();
    let read = || {
        Variables::of_this_run().with(c"ORDCHECK_LOOPS", |value| {
            // A list that is too long for a variable is in a file, one term on a line.
            let file = value.strip_prefix(b"@").map(crate::os::as_path);
            let contents = file.and_then(|path| SystemVec::read(path, u64::MAX).ok());
            let list = str::from_utf8(contents.as_deref().unwrap_or(value)).unwrap_or_default();
            let mut terms = SystemVec::default();
            for term in list.split([',', '\n']) {
                let id = u64::from_str_radix(term.trim_start_matches('-'), 16);
                terms.extend(id.ok().map(|id| (id, term.starts_with('-'))).as_slice());
            }
            terms.sort_unstable();
            MAY_TRACE.store(!terms.is_empty(), Relaxed);
            terms
        })
    };
    let holds = |terms: &[(u64, bool)]| terms.binary_search(&(id, is_excluded)).is_ok();
    TERMS.set_with(read);
    TERMS.get().map_or_else(|| holds(&read()), |terms| holds(terms))
}

/// Writes a `loop` record, to which `describe` adds the other fields, unless `id` has one.
pub(super) fn record_once(id: u64, kind: u64, describe: impl FnOnce(Object) -> Object) {
    static RECORDED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    // A table may be made before anything else has started the records.
    crate::site::environment();
    if RECORDED.lock().unwrap_or_else(PoisonError::into_inner).insert(id) {
        records::write(describe(
            records::record("loop").with("site", Hex(id)).with("table", Hex(kind)),
        ));
    }
}
