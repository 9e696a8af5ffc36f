//! A child and all that descends from it, in whatever process groups. Only Linux lists them.

#![allow(unsafe_code)]

use std::fs;

use libc::pid_t;

/// Processes, each with its starting time, which tells it from a later one with the same id.
#[derive(Default)]
pub(super) struct Family(Vec<(pid_t, u64)>);

impl Family {
    /// The descendants of `root` at this moment.
    pub(super) fn below(root: pid_t) -> Self {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let mut others: Vec<_> = ids.filter_map(|id| Some((id, parent_and_start(id)?))).collect();
        let (mut family, mut parents) = (Vec::new(), vec![root]);
        while let Some(next) = parents.pop() {
            for (id, (_, start)) in others.extract_if(.., |(_, (parent, _))| *parent == next) {
                family.push((id, start));
                parents.push(id);
            }
        }
        Family(family)
    }

    /// Signals those that still run.
    pub(super) fn signal(&self, signal: libc::c_int) {
        for &(id, start) in &self.0 {
            if parent_and_start(id).is_some_and(|(_, now)| now == start) {
                kill(id, signal);
            }
        }
    }
}

/// Signals a process, or with a negative `id` a group. Says whether there was one.
pub(super) fn kill(id: pid_t, signal: libc::c_int) -> bool {
    // SAFETY: `kill` touches no memory.
    unsafe { libc::kill(id, signal) == 0 }
}

fn parent_and_start(id: pid_t) -> Option<(pid_t, u64)> {
    let status = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The fields follow the program's name, which is in brackets and may hold any byte.
    let fields = str::from_utf8(status.rsplit(|&byte| byte == b')').next()?).ok()?;
    let mut fields = fields.split_whitespace();
    Some((fields.nth(1)?.parse().ok()?, fields.nth(17)?.parse().ok()?))
}
