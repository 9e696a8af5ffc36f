//! Locks between threads and between processes.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::check_interrupt;
use crate::report::{Event, Progress};

/// Locks `mutex`. A panic elsewhere is reported there, so poison is ignored.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An advisory lock on a file, released on drop or when the process dies.
#[derive(Debug)]
pub struct FileLock(File);

impl FileLock {
    /// Waits until nobody else holds `path`.
    pub fn exclusive(path: &Path) -> Result<Self> {
        Self::acquire(path, File::try_lock, || {})
    }

    /// As [`FileLock::exclusive`], but says so if it has to wait for `what`.
    pub(crate) fn exclusive_noisily(
        path: &Path,
        what: &str,
        progress: Progress<'_>,
    ) -> Result<Self> {
        Self::acquire(path, File::try_lock, || {
            progress(Event::Status(&format!("waiting for {what}")))
        })
    }

    /// Waits until nobody holds `path` exclusively.
    pub(crate) fn shared(path: &Path) -> Result<Self> {
        Self::acquire(path, File::try_lock_shared, || {})
    }

    /// Polls, because a blocking call would sleep through Ctrl-C.
    fn acquire(
        path: &Path,
        attempt: fn(&File) -> Result<(), TryLockError>,
        on_wait: impl FnOnce(),
    ) -> Result<Self> {
        let open =
            || File::options().read(true).write(true).create(true).truncate(false).open(path);
        let failed = || format!("cannot lock `{}`", path.display());
        let file = open()
            .or_else(|_| fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| open()))
            .with_context(failed)?;
        let mut pause = Duration::from_micros(200);
        let mut on_wait = Some(on_wait);
        loop {
            match attempt(&file) {
                Ok(()) => return Ok(FileLock(file)),
                Err(TryLockError::WouldBlock) => check_interrupt()?,
                Err(TryLockError::Error(error)) => return Err(error).with_context(failed),
            }
            if let Some(on_wait) = on_wait.take() {
                on_wait();
            }
            std::thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(20));
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Closing is not enough, since a child that another thread is starting shares the descriptor.
        let _ = self.0.unlock();
    }
}
