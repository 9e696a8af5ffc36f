//! Finds the project's own lines for an address, through the frames that were inlined there.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use addr2line::gimli::{Dwarf, DwoId, EndianSlice, RunTimeEndian, SectionId};
use addr2line::{Context, LookupContinuation, LookupResult};
use object::{Object, ObjectSection};

use super::profile::Profile;
use crate::perf::measure::Sources;

/// A file as reports spell it, and a line in it.
pub(super) type Line = (Arc<str>, u32);

/// The lines at each address that has any: the outermost first, and then those inlined into it.
pub(super) type Chains = HashMap<u64, Vec<Line>>;

/// The project's lines for the addresses of `profile`, by object.
pub(super) fn lines_of<'a>(
    profile: &'a Profile,
    sources: &mut Sources,
) -> HashMap<&'a str, Chains> {
    let mut addresses: HashMap<&str, Vec<u64>> = HashMap::new();
    for function in &profile.functions {
        let own = function.own.iter().map(|&(address, _)| address);
        let calls = function.calls.iter().map(|call| call.address);
        addresses.entry(&function.object).or_default().extend(own.chain(calls));
    }
    for all in addresses.values_mut() {
        all.sort_unstable();
        all.dedup();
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
fn look_up(object: &str, addresses: &[u64], sources: &mut Sources) -> Option<Chains> {
    let bytes = fs::read(object).ok()?;
    let dwarf = load(&bytes, |id| Some(id.name()))?;
    let split_files = split_files(&dwarf);
    let context = Context::from_dwarf(dwarf).ok()?;
    let frames_at = |address: u64| {
        let mut lookup = context.find_frames(address);
        loop {
            let (wanted, continuation) = match lookup {
                LookupResult::Output(frames) => return frames.ok(),
                LookupResult::Load { load, continuation } => (load, continuation),
            };
            let split = split_files.get(&wanted.dwo_id).and_then(|bytes| {
                let mut split = load(bytes, SectionId::dwo_name)?;
                split.make_dwo(&wanted.parent);
                Some(Arc::new(split))
            });
            lookup = continuation.resume(split);
        }
    };
    let mut is_derived = HashMap::new();
    let mut own_lines = |address: u64| {
        let (mut frames, mut lines) = (frames_at(address)?, Vec::new());
        while let Some(frame) = frames.next().ok()? {
            let Some(location) = frame.location else { continue };
            let own = location.file.and_then(|file| sources.own_name(file));
            let (Some(file), Some(line @ 1..)) = (own, location.line) else { continue };
            let known = is_derived.entry((file.clone(), line));
            // A closure is often on the line that calls it.
            if !*known.or_insert_with(|| sources.is_derived(&file, line))
                && lines.last() != Some(&(file.clone(), line))
            {
                lines.push((file, line));
            }
        }
        lines.reverse();
        (!lines.is_empty()).then_some((address, lines))
    };
    Some(addresses.iter().filter_map(|&address| own_lines(address)).collect())
}

type Reader<'a> = EndianSlice<'a, RunTimeEndian>;

/// The debug information in the file `bytes`, whose sections have these names.
fn load(bytes: &[u8], name: fn(SectionId) -> Option<&'static str>) -> Option<Dwarf<Reader<'_>>> {
    let file = object::File::parse(bytes).ok()?;
    let endian = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let section = |id: SectionId| {
        let section = name(id).and_then(|name| file.section_by_name(name));
        let data = section.map_or(Ok(&[][..]), |section| section.data());
        data.map(|data| EndianSlice::new(data, endian))
    };
    Dwarf::load(section).ok()
}

/// The `.dwo` files that `dwarf` names. Where debug information is split, they tell what was inlined.
fn split_files(dwarf: &Dwarf<Reader<'_>>) -> HashMap<DwoId, Vec<u8>> {
    let mut headers = dwarf.units();
    let read = |header| {
        let unit = dwarf.unit(header).ok()?;
        let name = dwarf.attr_string(&unit, unit.dwo_name().ok()??).ok()?.to_string_lossy();
        let folder = unit.comp_dir.map(|it| it.to_string_lossy()).unwrap_or_default();
        Some((unit.dwo_id?, fs::read(Path::new(&*folder).join(&*name)).ok()?))
    };
    std::iter::from_fn(|| headers.next().ok()?).filter_map(read).collect()
}
