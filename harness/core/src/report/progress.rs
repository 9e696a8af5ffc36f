//! How a long job tells its caller where it is.

/// Something that happened during a job. Events come from any thread.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Cargo is about to build this, and will write to our stderr until `Built`.
    Building(&'a str),
    /// Cargo has finished.
    Built,
    /// This many more steps are to come.
    Planned(u64),
    /// A step with this label has begun.
    Started(&'a str),
    /// This many steps are done, or turned out to be needless.
    Advanced(u64),
    /// Something else is taking time, such as a bisection or the wait for a lock.
    Status(&'a str),
    /// A finding has come up, of which this is one line. The report has all of it.
    Found(&'a str),
}

/// The callback that receives events.
pub type Progress<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// A callback that ignores every event: pass `&silent`.
pub fn silent(_: Event<'_>) {}
