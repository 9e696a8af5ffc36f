//! Reads the records of a run while it goes on.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::run::records::Records;

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

/// Calls `run`, and until it returns gives `on_records` each file in `folder` that has grown.
pub(super) fn records<R>(
    folder: &Path,
    on_records: impl Fn(Records) + Send,
    run: impl FnOnce() -> R,
) -> R {
    std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut lengths = HashMap::new();
            while ended.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                // Damaged records are reported once the run has ended.
                Records::read_grown(folder, &mut lengths).into_iter().for_each(&on_records);
            }
        });
        run()
    })
}
