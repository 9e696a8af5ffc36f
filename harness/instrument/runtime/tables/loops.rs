//! The order of each loop over a table.

use core::hash::Hash;
use core::panic::Location;
use std::alloc::System;

use super::kinds::{self, Kind};
use super::ordered::{List, Order};
use super::table::{Table, kind};
use super::way::{SMALL_CAPACITY, Way};
use super::{addresses, origins, steady, trace};
use crate::report::is_indirect;
use crate::report::json::Object;
use crate::runtime::callers::{Caller, unless_busy};
use crate::runtime::mix::mix;

/// The order for a loop that the method `operation` starts.
#[inline(always)]
#[track_caller]
pub fn order<T: Table>(operation: &'static str, table: &T) -> Order {
    if table.count() < 2 || kinds::loops_quietly(const { kind::<T>().id }) {
        return Order::Table;
    }
    let hash_keys = |hashes: &mut List<u64>| {
        for key in table.stored_keys() {
            hashes.push(key.steady_hash(table.seeded().scope()));
        }
    };
    choose(operation, &View::of(table), Some(&hash_keys))
}

/// Before a loop that can only run in the table's order.
#[inline(always)]
#[track_caller]
pub fn in_table_order<T: Table>(operation: &'static str, table: &T) {
    if table.count() >= 2 {
        choose(operation, &View::of(table), None);
    }
}

/// A table without its type.
struct View {
    kind: &'static Kind,
    capacity: usize,
    identity: usize,
    scope: u64,
}

impl View {
    #[inline(always)]
    fn of<T: Table>(table: &T) -> Self {
        Self {
            kind: const { kind::<T>() },
            capacity: table.room(),
            identity: origins::identity(table),
            scope: table.seeded().scope(),
        }
    }
}

type HashKeys<'a> = &'a dyn Fn(&mut List<u64>);

#[track_caller]
fn choose(operation: &'static str, table: &View, hash_keys: Option<HashKeys<'_>>) -> Order {
    let (state, location) = (kinds::note_loop(table.kind), Location::caller());
    if kinds::is_traced(state)
        && let Some(id) = unless_busy(|| record(operation, table, location, hash_keys.is_some()))
        && let Some(hash_keys) = hash_keys.filter(|_| !trace::leaves_unsorted(id))
    {
        let mut hashes = List::new_in(System);
        hash_keys(&mut hashes);
        return Order::Sorted(hashes);
    }
    let is_small = table.capacity <= SMALL_CAPACITY;
    let is_reversed = kinds::is_selected(state) && kinds::way() == Way::Reversed && is_small;
    if is_reversed { Order::Reversed } else { Order::Table }
}

/// Records the loop, and returns its id. One line is a loop of its own for each place that made a
/// table, so that a finding can say which of them matters.
fn record(operation: &str, table: &View, location: &Location<'_>, can_be_sorted: bool) -> u64 {
    let origin = origins::of(table.identity);
    let caller = Caller::of(Some(location), !origin.is_some_and(Caller::is_in_a_dependency));
    let id = mix(mix(table.kind.id, caller.id), origin.map_or(0, |origin| origin.id));
    trace::record_once(id, table.kind.id, |record| {
        let is_serde = location.file().ends_with("ser/mod.rs") && is_indirect(location.file());
        let record = record
            .with("operation", if is_serde { "Serialize" } else { operation })
            .with("can_be_sorted", can_be_sorted)
            .with("addresses", addresses::were_met(table.scope))
            .with("made", origin.map(|origin| origin.describe(Object::new())));
        caller.describe(record)
    });
    id
}

/// A loop has no bounds on its keys, but a table that holds any can hash them.
trait MaybeHash {
    fn steady_hash(&self, scope: u64) -> u64;
}

impl<K> MaybeHash for K {
    default fn steady_hash(&self, _: u64) -> u64 {
        0
    }
}

impl<K: Hash> MaybeHash for K {
    #[inline(always)]
    fn steady_hash(&self, scope: u64) -> u64 {
        steady::hash(&self, scope)
    }
}
