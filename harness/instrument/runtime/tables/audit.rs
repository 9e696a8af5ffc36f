//! The checks of hash keys: equal keys hash alike, so does a key's `Borrow` form, and a stored key
//! can still be found.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use super::table::Table;
use crate::check::{Audit, Callbacks, Pairs};
use crate::collections::checks::saving::{Saving, is_whole};
use crate::finding::Law;
use crate::runtime::plain::MaybePlain;
use crate::site::{self, Visit};
use crate::{Element, FaultKind, Finding, Opaque, Printer, Severity};

/// A table whose keys can be looked up.
pub trait Hashed: Table<Key: Eq + Hash, Hasher: BuildHasher> {}

impl<T: Table<Key: Eq + Hash, Hasher: BuildHasher>> Hashed for T {}

/// Before a method that looks up, inserts or removes `given`.
#[inline(always)]
#[track_caller]
pub fn check_key<T: Hashed, Q>(operation: &'static str, table: &T, given: &Q)
where
    T::Key: Borrow<Q>,
    Q: Hash + Eq + ?Sized,
{
    if const { !(T::Key::IS_PLAIN && Q::IS_PLAIN) } && !site::is_quiet(table.count()) {
        audit_key(operation, table.count(), &LookUp { table, given });
    }
}

/// After a method that has stored many keys.
#[inline(always)]
#[track_caller]
pub fn check_table<T: Hashed>(operation: &'static str, table: &T) {
    check_pair(operation, table, table);
}

/// Before a method that looks the keys of `first` up in `second`.
#[inline(always)]
#[track_caller]
pub fn check_pair<T: Hashed>(operation: &'static str, first: &T, second: &T) {
    if const { !T::Key::IS_PLAIN } && !site::is_quiet(second.count()) {
        audit_keys(operation, second.count(), &|visit| {
            for given in first.stored_keys() {
                if !visit(&LookUp { table: second, given }) {
                    break;
                }
            }
        });
    }
}

struct LookUp<'a, T, Q: ?Sized> {
    table: &'a T,
    given: &'a Q,
}

/// A [`LookUp`] without its types, so that the checks are compiled once.
trait Query {
    fn hash(&self) -> u64;
    fn print(&self) -> Option<String>;
    /// Stops once `visit` returns false.
    fn each_stored(&self, visit: &mut dyn FnMut(&dyn Key) -> bool);
}

struct Stored<'a, T: Table, Q: ?Sized> {
    look_up: &'a LookUp<'a, T, Q>,
    key: &'a T::Key,
}

/// A stored key without its type.
trait Key {
    /// Its own hash, and that of the form which the look-up borrows.
    fn hashes(&self) -> [u64; 2];
    fn equals_given(&self) -> bool;
    fn look_up(&self) -> Found;
    /// Its own type, and the borrowed one.
    fn type_names(&self) -> [&'static str; 2];
    fn print(&self) -> Option<String>;
}

/// What a look-up of a stored key finds.
enum Found {
    Itself,
    Another { hash: u64 },
    Nothing { equals_itself: bool },
}

impl<T: Hashed<Key: Borrow<Q>>, Q: Hash + Eq + ?Sized> Query for LookUp<'_, T, Q> {
    fn hash(&self) -> u64 {
        self.table.seeded().own().hash_one(self.given)
    }

    fn print(&self) -> Option<String> {
        Opaque::print(self.given)
    }

    fn each_stored(&self, visit: &mut dyn FnMut(&dyn Key) -> bool) {
        for key in self.table.stored_keys() {
            if !visit(&Stored { look_up: self, key }) {
                break;
            }
        }
    }
}

impl<T: Hashed<Key: Borrow<Q>>, Q: Hash + Eq + ?Sized> Key for Stored<'_, T, Q> {
    fn hashes(&self) -> [u64; 2] {
        let hasher = self.look_up.table.seeded().own();
        [hasher.hash_one(self.key), hasher.hash_one(self.key.borrow() as &Q)]
    }

    fn equals_given(&self) -> bool {
        Q::eq(self.look_up.given, self.key.borrow())
    }

    fn look_up(&self) -> Found {
        let table = self.look_up.table;
        match table.find(self.key) {
            Some(found) if core::ptr::eq(found, self.key) => Found::Itself,
            Some(found) => Found::Another { hash: table.seeded().own().hash_one(found) },
            None => Found::Nothing { equals_itself: T::Key::eq(self.key, self.key) },
        }
    }

    fn type_names(&self) -> [&'static str; 2] {
        [core::any::type_name::<T::Key>(), core::any::type_name::<Q>()]
    }

    fn print(&self) -> Option<String> {
        Opaque::print(self.key)
    }
}

#[cold]
#[track_caller]
fn start(operation: &'static str, len: usize) -> Option<Visit> {
    let visit = site::visit(operation, len);
    visit.silence_caught_panics();
    is_whole(&visit, len, Saving::Probe).then_some(visit)
}

#[cold]
#[track_caller]
fn audit_key(operation: &'static str, len: usize, query: &dyn Query) {
    if let Some(visit) = start(operation, len) {
        visit.audit(&mut |audit| examine(query, true, audit));
    }
}

type Queries<'a> = &'a dyn Fn(&mut dyn FnMut(&dyn Query) -> bool);

#[cold]
#[track_caller]
fn audit_keys(operation: &'static str, len: usize, queries: Queries<'_>) {
    /// Under `full`, every pair of this many keys is compared.
    const MOST_IN_FULL: usize = 5_000;
    let Some(visit) = start(operation, len) else { return };
    let most = if visit.is_full() { MOST_IN_FULL } else { Pairs::SMALL };
    visit.audit(&mut |audit| {
        let (mut found, mut done) = (None, 0);
        queries(&mut |query| {
            found = examine(query, done == 0, audit).or(found.take());
            done += 1;
            found.as_ref().is_none_or(|finding| finding.severity == Severity::Warning)
                && done * len < most * most
        });
        found
    });
}

/// Compares the given key with each stored one, and if `is_thorough` also examines those.
fn examine(query: &dyn Query, is_thorough: bool, audit: &Audit) -> Option<Finding> {
    /// Hashing a key twice and looking it up costs about as much as this many comparisons.
    const WORK_OF_HASHING: usize = 8;
    let mut found = None;
    query.each_stored(&mut |key| {
        if !audit.meter.spend(if is_thorough { WORK_OF_HASHING } else { 1 }) {
            return false;
        }
        let mut fault = is_thorough.then(|| fault_of_stored(key)).flatten();
        if fault.is_none() && key.equals_given() && key.hashes()[1] != query.hash() {
            fault = Some(&EQUAL_KEYS_DIFFER);
        }
        let Some(fault) = fault else { return true };
        let is_error = fault.severity == Severity::Error;
        if is_error || audit.wants_warnings && found.is_none() {
            found = Some(fault.finding(key, query, audit));
        }
        !is_error
    });
    found
}

fn fault_of_stored(key: &dyn Key) -> Option<&'static Fault> {
    let [own, borrowed] = key.hashes();
    if own != borrowed {
        return Some(if key.hashes()[0] == own { &BORROWED_DIFFERS } else { &HASH_VARIES });
    }
    match key.look_up() {
        Found::Itself => None,
        // The check of the looked-up key reports this pair, with a better witness.
        Found::Another { hash } if hash != own => None,
        Found::Another { .. } => Some(&NOW_A_DUPLICATE),
        Found::Nothing { equals_itself: true } => Some(&MOVED),
        Found::Nothing { equals_itself: false } => Some(&UNEQUAL_TO_ITSELF),
    }
}

struct Fault {
    kind: FaultKind,
    severity: Severity,
    message: &'static str,
    /// What follows the stored key. It ends with the given one if it ends in a space.
    witness: &'static str,
    help: &'static str,
    law: Option<Law>,
}

const EQUALS_HASH_ALIKE: Law = Law("equals-hash-alike");

const EQUAL_KEYS_DIFFER: Fault = Fault {
    kind: FaultKind::InconsistentTraits,
    severity: Severity::Error,
    message: "`Hash` disagrees with `Eq`: equal keys hash differently",
    witness: "hashes differently from a key that it equals, ",
    help: "hash only what `eq` compares, and in the same form; derive both or write both",
    law: Some(EQUALS_HASH_ALIKE),
};

const BORROWED_DIFFERS: Fault = Fault {
    message: "`Hash` disagrees with `Borrow`: a key hashes differently from its borrowed form",
    witness: "hashes differently once it is borrowed, so look-ups miss it",
    help: "hash the borrowed form in the key's `Hash`, or remove the `Borrow` impl",
    law: Some(Law("hash-matches-borrow")),
    ..EQUAL_KEYS_DIFFER
};

const HASH_VARIES: Fault = Fault {
    message: "`Hash` gives one key different hashes",
    witness: "was hashed twice, with two results",
    help: "hash only the key's own fields, and no counter, clock or temporary's address",
    law: Some(Law("hash-is-steady")),
    ..EQUAL_KEYS_DIFFER
};

const UNEQUAL_TO_ITSELF: Fault = Fault {
    severity: Severity::Warning,
    message: "`Eq` says that a stored key differs from itself",
    witness: "is not equal to itself, so no look-up can find it",
    help: "compare floats by `to_bits` or `total_cmp`, or keep such keys out of the table",
    law: Some(Law("eq-is-reflexive")),
    ..EQUAL_KEYS_DIFFER
};

const MOVED: Fault = Fault {
    kind: FaultKind::MutatedKey,
    severity: Severity::Error,
    message: "a key has changed while it was in this hash table",
    witness: "is in the table, but a look-up no longer finds it",
    help: "remove a key before you change it and insert it again, or hash only what cannot change",
    law: None,
};

const NOW_A_DUPLICATE: Fault =
    Fault { witness: "is in the table, and has become equal to another key there", ..MOVED };

impl Fault {
    fn finding(&self, key: &dyn Key, query: &dyn Query, audit: &Audit) -> Finding {
        let shown = |print: &dyn Fn() -> Option<String>| {
            let text = audit.shows_values.then(|| audit.ask(Callbacks::DEBUG, print));
            Element { index: None, text: text.flatten().flatten() }
        };
        let mut elements = Vec::from([shown(&|| key.print())]);
        let mut witness =
            format!("{} {}", elements[0].text.as_deref().unwrap_or("a key"), self.witness);
        if self.witness.ends_with(' ') {
            elements.push(shown(&|| query.print()));
            witness += elements[1].text.as_deref().unwrap_or("the given one");
        }
        Finding {
            kind: self.kind,
            severity: self.severity,
            file: audit.location.file().into(),
            line: audit.location.line(),
            column: audit.location.column(),
            operation: audit.operation,
            message: self.message.into(),
            witness,
            elements,
            help: self.help.into(),
            // A look-up compares and hashes the borrowed form.
            broken: self
                .law
                .map(|law| (law, key.type_names()[usize::from(law == EQUALS_HASH_ALIKE)])),
        }
    }
}
