//! Reads what the library leaves in `ORDCHECK_REPORT_DIR`.
//!
//! Each copy of the library in a process creates `ordcheck-<pid>-<n>.jsonl` there at its first checked
//! call. Each line is one JSON object with `"version": 1` and a `record` name.
//!
//! | `record` | written | fields |
//! |---|---|---|
//! | `start` | first | `pid`, `program`, `mode`, `shuffle_seed` |
//! | `finding` | at once, so that it survives an abort | the site's, the proof's, `kind`, `severity`, `message`, `help`, the broken `law` and its `type`, and `repeated` for a later panic at the same call |
//! | `tie` | at once, under a seed; a later one for the same site is better | the site's and the proof's |
//! | `table` | at a type's first loop, and under a seed at its first hash | `site`, `type`, `looped`, `fixed`, `addresses`, and the `hasher`'s `fingerprint` and whether it is `bypassed` |
//! | `loop` | for the types in `ORDCHECK_LOOPS` | `site`, `table`, `operation`, `can_be_sorted`, `addresses`, the place, `callers`, and where the table was `made` |
//! | `folder` | under a seed, when a folder of two entries or more is listed | `site`, the place and `callers` |
//! | `site` | at exit, except under `off` | the site's, `calls`, `total_len`, `max_len`, `audits`, `work`, `sampled`, `dropped_checks` |
//! | `end` | last; without it the counts are unknown, not zero | |
//!
//! A site's fields are `site` (a hash of its place), `file`, `line`, `column` and `operation`. A proof's
//! are `witness`, `elements`, `thread` and `callers`. `max_len` is the greatest audited length, and
//! `work` counts the comparisons of audits, without std's own.
//!
//! If a write fails, the library says why on stderr and removes the file `intact`, which the harness
//! made in the folder. If that fails too, the process exits with status 74. On Linux, a program built
//! with `ORDCHECK_HARNESS=1` and started without `ORDCHECK_REPORT_DIR` takes its missing settings from
//! the nearest ancestor that has that variable.
//!
//! If the folder holds a `tests.log`, the library also appends `ordcheck: fault at FILE:LINE:COLUMN` to
//! it. The harness sends the tests' output to the same file, and so sees which test was running.

mod model;
mod read;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use model::{Caller, Site};
pub(crate) use model::{Loop, Observation, Records, SiteCounts, Table};
