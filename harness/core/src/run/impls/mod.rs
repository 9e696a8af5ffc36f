//! Finds the hand-written `impl` behind a broken law, in the source of the crates that were built.
//!
//! A check records only the law and the key's type. `source` and `body` read the crates, `types`
//! follows the key's type to its parts, and `suspects` rules out each `impl` that keeps the law.
//! One is shown only if no other is left.

mod body;
mod crates;
mod printed;
mod source;
mod suspects;
#[cfg(test)]
mod tests;
mod types;
mod written;

use std::path::Path;

use ordcheck_files::{normalized, slashed};

pub(crate) use crates::Crates;
use suspects::Suspect;

use crate::report::{Finding, Place, Related, is_own_code, listed};

impl Crates {
    /// Adds the `impl` that is at fault to `finding`, if that is certain. `root` is the workspace's.
    pub(crate) fn add_impls(&self, finding: &mut Finding, root: &Path) {
        let Some(broken) = &finding.broken else { return };
        let texts = finding.elements.iter().map(|it| it.text.as_deref().map(printed::key_of));
        let suspects = suspects::of(self, broken, texts.collect());
        if let [Suspect::Type { name, impls }] = &suspects[..] {
            for found in impls {
                let path = normalized(&found.path);
                let own = path.strip_prefix(root).ok().filter(|_| is_own_code(&path, root));
                let file = slashed(own.unwrap_or(&path));
                let role = if impls.len() == 1 { " to fix" } else { ", one side of the fault," };
                finding.related.push(Related {
                    place: Place { file, line: found.line, column: found.column },
                    message: format!("the `impl {:?} for {name}`{role} is", found.of),
                });
                finding.impls.push((path, found.line));
            }
        } else if let Some(names @ [_, ..]) =
            suspects.iter().map(Suspect::name).collect::<Option<Vec<_>>>().as_deref()
        {
            let names = listed(names.iter().map(|name| format!("`{name}`")));
            finding.notes.push(format!("the fault is in the traits of one of these: {names}"));
        }
    }
}
