//! The program's own receiver of findings.

use alloc::sync::Arc;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use crate::finding::Finding;

type Hook = Arc<dyn Fn(&Finding) + Send + Sync>;

static HOOK: RwLock<Option<Hook>> = RwLock::new(None);
/// Lets a search ask without taking the lock.
static HAS_HOOK: AtomicBool = AtomicBool::new(false);

/// Sends the findings of every thread to `hook`, in place of stderr and the panic. It replaces any
/// earlier hook.
///
/// The hook runs on the thread that made the call, once for each call site, kind and severity. The
/// call then goes on as std's would. Checked calls that the hook itself makes are not audited.
/// Findings that [`Settings::capture`](crate::Settings::capture) returns do not reach it.
///
/// ```
/// use ordcheck::prelude::*;
///
/// ordcheck::set_hook(|finding| eprintln!("{} at {}", finding.kind.name(), finding.file));
/// assert_eq!([2, 1].checked().binary_search(&3), Err(2));
/// ```
pub fn set_hook(hook: impl Fn(&Finding) + Send + Sync + 'static) {
    // The former hook is dropped once the lock is free, since its destructor is the user's code.
    let _former = HOOK.write().unwrap_or_else(PoisonError::into_inner).replace(Arc::new(hook));
    HAS_HOOK.store(true, Relaxed);
}

pub(crate) fn has_hook() -> bool {
    HAS_HOOK.load(Relaxed)
}

pub(super) fn current() -> Option<Hook> {
    HOOK.read().unwrap_or_else(PoisonError::into_inner).clone()
}
