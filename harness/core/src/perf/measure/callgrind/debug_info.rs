//! Finds the project's own line for an address, through the frames that were inlined there.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, RunTimeEndian, SectionId};
use object::{Object, ObjectSection};

use super::profile::Profile;
use crate::perf::measure::Sources;

/// A file as reports spell it, and a line in it.
pub(super) type Line = (Arc<str>, u32);

/// The project's line for each address of `profile` that has one, by object.
pub(super) fn lines_of<'a>(
    profile: &'a Profile,
    sources: &mut Sources,
) -> HashMap<&'a str, HashMap<u64, Line>> {
    let mut addresses: HashMap<&str, Vec<u64>> = HashMap::new();
    for function in &profile.functions {
        let own = function.own.iter().map(|&(address, _)| address);
        let calls = function.calls.iter().map(|call| call.address);
        addresses.entry(&function.object).or_default().extend(own.chain(calls));
    }
    let is_system =
        |object: &str| ["/usr/", "/lib/", "/lib64/"].iter().any(|root| object.starts_with(root));
    addresses.retain(|object, _| !is_system(object) || sources.holds(object));
    addresses
        .iter()
        .filter_map(|(&object, all)| Some((object, look_up(object, all, sources)?)))
        .collect()
}

/// `None` for an object without usable debug information, whose cost then goes to its callers.
fn look_up(object: &str, addresses: &[u64], sources: &mut Sources) -> Option<HashMap<u64, Line>> {
    let bytes = fs::read(object).ok()?;
    let file = object::File::parse(&*bytes).ok()?;
    let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let section = |id: SectionId| {
        let data = file.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
        data.map(|data| EndianSlice::new(data, endian))
    };
    let context = Context::from_dwarf(Dwarf::load(section).ok()?).ok()?;
    let mut innermost_own = |address: u64| {
        let mut frames = context.find_frames(address).skip_all_loads().ok()?;
        while let Some(frame) = frames.next().ok()? {
            let Some(location) = frame.location else { continue };
            let own = location.file.and_then(|file| sources.own_name(file));
            if let (Some(file), Some(line @ 1..)) = (own, location.line) {
                return Some((address, (file, line)));
            }
        }
        None
    };
    Some(addresses.iter().filter_map(|&address| innermost_own(address)).collect())
}
