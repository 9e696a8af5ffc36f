//! One checked sort, selection or search.
//!
//! Whatever the order does, the slice keeps each of its elements. An honest order gets no finding
//! and a right answer, which without a seed is std's. A fault that a mode is certain to find is found.
#![no_main]

use std::collections::VecDeque;

use ordcheck::prelude::*;
use ordcheck::{FaultKind, Mode};
use ordcheck_fuzz::checks::{Checks, Scope};
use ordcheck_fuzz::element::{self, Element, Lie, Temper};
use ordcheck_fuzz::script::Script;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    StableSort,
    UnstableSort,
    Selection,
    Search,
}

#[derive(Debug)]
struct Case {
    family: Family,
    /// Which of the family's methods.
    method: usize,
    keys: Vec<u8>,
    /// The key to search for, or the index to select.
    query: u8,
    fuse: u8,
}

#[derive(Debug, PartialEq)]
struct Outcome {
    /// None after a panic.
    answer: Option<Result<usize, usize>>,
    labels: Vec<(u8, u32)>,
}

/// Makes a case's call on `$slice` or `$deque`, which are std's or their checked views.
macro_rules! call {
    ($case:ident, $query:ident, $slice:expr, $deque:expr) => {{
        let index = $case.index();
        match ($case.family, $case.method) {
            (Family::StableSort, 0) => $slice.sort(),
            (Family::StableSort, 1) => $slice.sort_by(Element::cmp),
            (Family::StableSort, 2) => $slice.sort_by_key(Element::clone),
            (Family::StableSort, _) => $slice.sort_by_cached_key(Element::clone),
            (Family::UnstableSort, 0) => $slice.sort_unstable(),
            (Family::UnstableSort, 1) => $slice.sort_unstable_by(Element::cmp),
            (Family::UnstableSort, _) => $slice.sort_unstable_by_key(Element::clone),
            (Family::Selection, 0) => _ = $slice.select_nth_unstable(index),
            (Family::Selection, 1) => _ = $slice.select_nth_unstable_by(index, Element::cmp),
            (Family::Selection, _) => _ = $slice.select_nth_unstable_by_key(index, Element::clone),
            (Family::Search, 0) => return $slice.binary_search($query),
            (Family::Search, 1) => return $deque.binary_search_by_key($query, Element::clone),
            (Family::Search, 2) => return $deque.binary_search_by(|held| held.cmp($query)),
            (Family::Search, _) => return Err($slice.partition_point(|held| held < $query)),
        }
        Ok(index)
    }};
}

type Call = fn(&Case, &mut [Element], &Element) -> Result<usize, usize>;

const CHECKED: Call =
    |case, slice, query| call!(case, query, slice.checked_mut(), wrapped(slice).checked());
const STD: Call = |case, slice, query| call!(case, query, slice, wrapped(slice));

/// The same elements in a deque that wraps around.
fn wrapped(slice: &[Element]) -> VecDeque<Element> {
    let (front, back) = slice.split_at(slice.len() / 3);
    let mut deque = VecDeque::with_capacity(slice.len());
    deque.extend(back.iter().cloned());
    front.iter().rev().for_each(|element| deque.push_front(element.clone()));
    deque
}

impl Case {
    fn read(script: &mut Script<'_>) -> Self {
        use Family::{Search, Selection, StableSort, UnstableSort};
        let family = script.pick(&[StableSort, UnstableSort, Selection, Search]);
        let (method, query, fuse) = (script.below(4), script.byte(), script.byte());
        let longest = script.pick(&[4, 8, 24, 24, 80, 80, 320]);
        let mut keys = script.keys(longest);
        if family == Search {
            keys.sort_unstable();
        }
        keys.push(script.byte());
        for _ in 0..script.pick(&[0, 0, 1, 2, 8, 48]) {
            keys.insert(script.below(keys.len() + 1), script.byte());
        }
        Self { family, method, keys, query, fuse }
    }

    fn index(&self) -> usize {
        usize::from(self.query) % self.keys.len()
    }

    fn run(&self, temper: Temper, call: Call) -> Outcome {
        temper.begin();
        let mut slice = Vec::from_iter(self.keys.iter().copied().map(Element::new));
        let query = Element::new(self.query);
        element::light_fuse(self.fuse);
        let answer = element::survive(|| call(self, &mut slice, &query));

        let mut serials = Vec::from_iter(slice.iter().map(Element::serial));
        serials.sort_unstable();
        assert!(serials.into_iter().eq(0..slice.len()), "an element was lost by {self:?}");
        assert_eq!(element::alive(), slice.len() + 1, "elements were leaked by {self:?}");
        if self.family != Family::Search && self.method < 2 {
            let kept: u64 = slice.iter().map(|element| element.times_compared.get()).sum();
            assert_eq!(kept, 2 * element::comparisons(), "a change to an element was lost");
        }
        Outcome { answer, labels: slice.iter().map(Element::label).collect() }
    }

    /// Whether the data is in the order that the method needs.
    fn is_lawful(&self) -> bool {
        match (self.family, self.method) {
            (Family::Search, 0 | 1) => self.keys.is_sorted(),
            (Family::Search, 2) => self.keys.is_sorted_by_key(|key| key.cmp(&self.query)),
            (Family::Search, _) => self.keys.is_sorted_by_key(|&key| key >= self.query),
            _ => true,
        }
    }

    /// Whether a seed may give `ours` where std gives `std`.
    fn allows(&self, ours: &Outcome, std: &Outcome) -> bool {
        let keys = |outcome: &Outcome| Vec::from_iter(outcome.labels.iter().map(|label| label.0));
        match (self.family, ours.answer) {
            (Family::UnstableSort, _) => keys(ours) == keys(std),
            (Family::Selection, _) => {
                let chosen = keys(std)[self.index()];
                keys(ours)[self.index()] == chosen
                    && keys(ours)[..self.index()].iter().all(|&key| key <= chosen)
                    && keys(ours)[self.index()..].iter().all(|&key| key >= chosen)
            }
            (Family::Search, Some(Ok(place))) => self.keys[place] == self.query,
            _ => ours == std,
        }
    }
}

libfuzzer_sys::fuzz_target!(|input| {
    let mut script = Script(input);
    let (checks, temper) = (Checks::read(&mut script), Temper::read(&mut script));
    let case = Case::read(&mut script);
    let call: Call = |case, slice, query| {
        if !case.is_lawful() {
            element::suspect();
        }
        CHECKED(case, slice, query)
    };
    let (ours, findings) = checks.run(|| case.run(temper, call));
    assert!(findings.is_empty() || element::is_suspect(), "a false alarm: {findings:?}");
    if temper.panics {
        return;
    }

    let is_checked = checks.scope == Scope::Capturing && checks.audits_every_call();
    let is_sort = matches!(case.family, Family::StableSort | Family::UnstableSort);
    let tests_all_pairs = is_checked && (checks.mode == Mode::Full || case.keys.len() <= 64);
    match temper.lie {
        Lie::None if case.is_lawful() => {
            let std = case.run(temper, STD);
            let agrees = if checks.seed.is_some() { case.allows(&ours, &std) } else { ours == std };
            assert!(agrees, "{case:?} under {checks:?} gave {ours:?}, and std {std:?}");
        }
        Lie::None if is_checked => {
            let is_found = findings.iter().any(|finding| finding.kind == FaultKind::Unsorted);
            assert!(is_found, "{case:?} under {checks:?} was not reported");
        }
        Lie::Steady | Lie::Tolerance if tests_all_pairs && is_sort && findings.is_empty() => {
            let sorted = Vec::from_iter(ours.labels.iter().map(|label| Element::new(label.0)));
            for (place, a) in sorted.iter().enumerate() {
                let in_order = |b: &Element| a.cmp(b).is_le() && a.cmp(b) == b.cmp(a).reverse();
                assert!(sorted[place + 1..].iter().all(in_order), "{case:?} was not reported");
            }
        }
        _ => {}
    }
});
