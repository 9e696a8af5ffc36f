//! What a unit needs to know of the crates that it depends on.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use super::dep_info::DepInfo;
use super::invocation::Invocation;
use crate::files::hash_of;
use crate::record::{Record, UnitId};
use crate::source::{Macros, SourceFile};

/// What the dependencies of a unit have in common.
#[derive(Clone, Copy)]
pub(super) struct Outside {
    /// A hash that changes whenever one may give a method call in the unit another meaning.
    pub(super) interface: u64,
    pub(super) has_only_lawful_orders: bool,
}

pub(super) fn interface(unit: &Invocation, home: &Path) -> Outside {
    let mut has_only_lawful_orders = true;
    let of_file = |file: &Path| {
        let record = Record::load(home, &UnitId::of_artifact(file)).unwrap_or_default();
        has_only_lawful_orders &= record.has_only_lawful_orders;
        let modified = || hash_of(fs::metadata(file).and_then(|m| m.modified()).ok());
        record.interface.unwrap_or_else(modified)
    };
    let interface = hash_of(unit.externs().map(of_file).collect::<Vec<_>>());
    Outside { interface, has_only_lawful_orders }
}

/// Adds the macros of each direct dependency that defines one of `wanted`.
pub(super) fn add_foreign_macros(unit: &Invocation, wanted: &HashSet<&str>, macros: &mut Macros) {
    let defines_wanted = |text: &String| {
        text.split("macro_rules!").skip(1).any(|rest| {
            let mut words = rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
            words.next().is_some_and(|name| wanted.contains(name))
        })
    };
    for library in unit.externs() {
        let files = DepInfo::of_library(library).files;
        let texts = files.iter().filter_map(|file| fs::read_to_string(file).ok());
        let texts: Vec<String> = texts.filter(|text| text.contains("macro_rules!")).collect();
        if texts.iter().any(defines_wanted) {
            for text in texts {
                macros.add(&SourceFile::new(text), false);
            }
        }
    }
}
