//! The operations on each kind of container. Ours and std's share method names, and so a macro.

use std::collections as standard;
use std::ops::Range;

use ordcheck::{SortedMap, SortedSet, SortedVec, collections as drop_in};
use ordcheck_fuzz::element::{self, Element};
use ordcheck_fuzz::script::Script;

/// One operation, and what came of it.
#[derive(Debug)]
pub struct Step {
    /// 0 is `extend`.
    pub operation: usize,
    keys: [u8; 2],
    batch: Vec<u8>,
    /// What must be the same in std.
    pub seen: Vec<(u8, u32)>,
    /// The serial numbers of elements that were returned, or that the operation was told to drop.
    pub given_up: Vec<usize>,
    /// How many others it may drop: those that tie, or that it had in hand at a panic.
    pub may_lose: usize,
}

impl Step {
    pub fn read(script: &mut Script<'_>, largest_batch: usize) -> Self {
        Self {
            operation: script.byte().into(),
            keys: [script.byte(), script.byte()],
            batch: script.keys(largest_batch),
            seen: Vec::new(),
            given_up: Vec::new(),
            may_lose: 0,
        }
    }

    fn element(&self) -> Element {
        Element::new(self.keys[0])
    }

    fn elements(&self) -> Vec<Element> {
        self.batch.iter().copied().map(Element::new).collect()
    }

    fn entries(&self) -> Vec<(Element, Element)> {
        self.batch.iter().map(|&key| (Element::new(key), Element::new(key))).collect()
    }

    fn range(&self) -> Range<Element> {
        let [a, b] = self.keys;
        Element::new(a.min(b))..Element::new(a.max(b))
    }

    fn see<'a>(&mut self, elements: impl IntoIterator<Item = &'a Element>) {
        self.seen.extend(elements.into_iter().map(Element::label));
    }

    /// For results in which std may give either of two ties.
    fn see_keys<'a>(&mut self, elements: impl IntoIterator<Item = &'a Element>) {
        self.seen.extend(elements.into_iter().map(|element| (element.key(), 0)));
    }

    fn see_number(&mut self, number: impl Into<usize>) {
        self.seen.push((0, number.into() as u32));
    }

    fn give_up<'a>(&mut self, elements: impl IntoIterator<Item = &'a Element>) {
        self.given_up.extend(elements.into_iter().map(Element::serial));
    }

    fn take(&mut self, elements: impl IntoIterator<Item = Element>) {
        for element in elements {
            self.see([&element]);
            self.give_up([&element]);
        }
    }

    fn take_entry(&mut self, entry: Option<(Element, Element)>) {
        self.take(entry.into_iter().flat_map(<[Element; 2]>::from));
    }

    /// The predicate of `retain`.
    fn keeps(&mut self, elements: &[&Element]) -> bool {
        let keeps = elements[0].key() & self.keys[0] != self.keys[1] & self.keys[0];
        if !keeps {
            self.give_up(elements.iter().copied());
        }
        keeps
    }
}

pub trait Subject: Default {
    /// Whether it is still in order after a comparison has panicked.
    const STAYS_IN_ORDER: bool = true;

    fn apply(&mut self, other: &mut Self, step: &mut Step);

    fn held(&self) -> Vec<&Element>;

    /// What must be the same in std.
    fn contents(&self) -> Vec<(u8, u32)> {
        self.held().into_iter().map(Element::label).collect()
    }
}

/// What a set or map is made of.
enum Core {
    Flat,
    BTree,
}

impl Core {
    /// Runs an operation that builds a tree. If a comparison panics in one, std leaks that tree.
    fn building<R>(self, operation: impl FnOnce() -> R) -> R {
        if let Self::BTree = self {
            element::defuse();
        }
        operation()
    }
}

macro_rules! set {
    ($set:ty, $core:expr) => {
        impl Subject for $set {
            fn apply(&mut self, other: &mut Self, step: &mut Step) {
                let element = step.element();
                match step.operation % 20 {
                    0 => self.extend(step.elements()),
                    1 => step.see_number(self.insert(element)),
                    2 => step.take(self.replace(element)),
                    3 => step.take(self.take(&element)),
                    4 => step.take(self.pop_first()),
                    5 => step.take(self.pop_last()),
                    6 => step.see(self.get(&element)),
                    7 => step.see_number(self.contains(&element)),
                    8 => step.see(self.first().into_iter().chain(self.last())),
                    9 => step.see(self.range(step.range())),
                    10 => self.retain(|element| step.keeps(&[element])),
                    11 => {
                        let is_odd = |element: &Element| element.key() % 2 == 1;
                        step.take(self.extract_if(step.range(), is_odd).take(step.batch.len()));
                    }
                    12 => {
                        let most_ties = other.len();
                        $core.building(|| self.append(other));
                        step.may_lose = most_ties;
                    }
                    13 => {
                        step.give_up(other.held());
                        *other = $core.building(|| self.split_off(&element));
                    }
                    14 => {
                        step.give_up(other.held());
                        *other = $core.building(|| Self::from_iter(step.elements()));
                    }
                    15 => step.see_keys(self.union(other).chain(self.intersection(other))),
                    16 => step.see(self.difference(other).chain(self.symmetric_difference(other))),
                    17 => {
                        let sets = $core.building(|| [&*self | other, &*self & other]);
                        step.see_keys(sets.iter().flatten());
                    }
                    18 => {
                        let sets = $core.building(|| [&*self - other, &*self ^ other]);
                        step.see(sets.iter().flatten());
                    }
                    _ => {
                        step.see_number(self.is_subset(other));
                        step.see_number(self.is_superset(other));
                        step.see_number(self.is_disjoint(other));
                    }
                }
            }

            fn held(&self) -> Vec<&Element> {
                let held = Vec::from_iter(self);
                assert_eq!(held.len(), self.len());
                held
            }
        }
    };
}

set!(SortedSet<Element>, Core::Flat);
set!(drop_in::BTreeSet<Element>, Core::BTree);
set!(standard::BTreeSet<Element>, Core::BTree);

macro_rules! map {
    ($map:ty, $core:expr) => {
        impl Subject for $map {
            fn apply(&mut self, other: &mut Self, step: &mut Step) {
                let (key, value) = (step.element(), step.element());
                match step.operation % 14 {
                    0 => {
                        step.may_lose = step.batch.len();
                        self.extend(step.entries());
                    }
                    1 => step.take(self.insert(key, value)),
                    2 => step.see([&*self.entry(key).or_insert(value)]),
                    3 => step.take_entry(self.remove_entry(&key)),
                    4 => step.take_entry(self.pop_first()),
                    5 => step.take_entry(self.last_entry().map(|entry| entry.remove_entry())),
                    6 => step.see(self.get(&key)),
                    7 => step.take(self.get_mut(&key).map(|old| std::mem::replace(old, value))),
                    8 => step.see(self.range_mut(step.range()).map(|(_, value)| &*value)),
                    9 => self.retain(|key, value| step.keeps(&[key, value])),
                    10 => {
                        let is_odd = |key: &Element, _: &mut Element| key.key() % 2 == 1;
                        let taken = self.extract_if(step.range(), is_odd).take(step.batch.len());
                        taken.for_each(|entry| step.take_entry(Some(entry)));
                    }
                    11 => {
                        let most_ties = other.len();
                        $core.building(|| self.append(other));
                        step.may_lose = 2 * most_ties;
                    }
                    12 => {
                        step.give_up(other.held());
                        *other = $core.building(|| self.split_off(&key));
                    }
                    _ => {
                        step.give_up(other.held());
                        *other = $core.building(|| Self::from_iter(step.entries()));
                    }
                }
            }

            fn held(&self) -> Vec<&Element> {
                let held = Vec::from_iter(self.keys().chain(self.values()));
                assert_eq!(held.len(), 2 * self.len());
                held
            }
        }
    };
}

map!(SortedMap<Element, Element>, Core::Flat);
map!(drop_in::BTreeMap<Element, Element>, Core::BTree);
map!(standard::BTreeMap<Element, Element>, Core::BTree);

macro_rules! heap {
    ($heap:ty) => {
        impl Subject for $heap {
            const STAYS_IN_ORDER: bool = false;

            fn apply(&mut self, other: &mut Self, step: &mut Step) {
                match step.operation % 9 {
                    0 => self.extend(step.elements()),
                    1 => self.push(step.element()),
                    2 => {
                        let shown = self.peek().map(Element::serial);
                        step.may_lose = 1;
                        let popped = self.pop();
                        step.may_lose = 0;
                        assert_eq!(popped.as_ref().map(Element::serial), shown);
                        step.see_keys(&popped);
                        step.give_up(&popped);
                    }
                    3 => {
                        if let Some(mut top) = self.peek_mut() {
                            step.give_up([&*top]);
                            *top = step.element();
                        }
                    }
                    4 => self.retain(|element| step.keeps(&[element])),
                    5 => self.append(other),
                    6 => {
                        step.give_up(other.held());
                        *other = Self::from(step.elements());
                    }
                    7 => step.see_keys(&self.clone().into_sorted_vec()),
                    _ => step.give_up(&Vec::from_iter(other.drain())),
                }
            }

            fn held(&self) -> Vec<&Element> {
                self.iter().collect()
            }

            fn contents(&self) -> Vec<(u8, u32)> {
                let mut keys = Vec::from_iter(self.iter().map(|element| (element.key(), 0)));
                keys.sort_unstable();
                keys
            }
        }
    };
}

heap!(drop_in::BinaryHeap<Element>);
heap!(standard::BinaryHeap<Element>);

impl Subject for SortedVec<Element> {
    fn apply(&mut self, other: &mut Self, step: &mut Step) {
        let element = step.element();
        match step.operation % 9 {
            0 => self.extend(step.elements()),
            1 => step.see_number(self.insert(element)),
            2 => step.take(self.take(&element)),
            3 => step.see(&self.as_slice()[self.equal_range(&element)]),
            4 => self.retain(|element| step.keeps(&[element])),
            5 => self.append(other),
            6 => {
                step.give_up(other.held());
                *other = self.split_off(&element);
            }
            7 => step.see(self.difference(other)),
            _ => {
                step.may_lose = self.len().saturating_sub(1);
                self.dedup();
            }
        }
    }

    fn held(&self) -> Vec<&Element> {
        self.iter().collect()
    }
}

/// The oracle of `SortedVec`: a vector that is sorted again after each step.
impl Subject for Vec<Element> {
    fn apply(&mut self, other: &mut Self, step: &mut Step) {
        let element = step.element();
        let below = self.partition_point(|held| *held < element);
        let above = self.partition_point(|held| *held <= element);
        match step.operation % 9 {
            0 => self.extend(step.elements()),
            1 => {
                step.see_number(above);
                self.push(element);
            }
            2 => step.take((below < above).then(|| self.remove(below))),
            3 => step.see(&self[below..above]),
            4 => self.retain(|element| step.keeps(&[element])),
            5 => self.append(other),
            6 => {
                step.give_up(other.held());
                *other = self.split_off(below);
            }
            7 => {
                for ties in self.chunk_by(|a, b| a == b) {
                    step.see(ties.iter().skip(other.iter().filter(|&tie| *tie == ties[0]).count()));
                }
            }
            _ => {
                step.may_lose = self.len();
                self.dedup();
            }
        }
        self.sort();
    }

    fn held(&self) -> Vec<&Element> {
        self.iter().collect()
    }
}
