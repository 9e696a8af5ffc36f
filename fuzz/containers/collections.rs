//! Sequences of operations on two containers of one type, flat or drop-in.
//!
//! Whatever the order does, no element is lost, leaked, held twice or dropped twice. An honest
//! order gets no finding, and the same answers as from std.
#![no_main]

#[path = "collections/subjects.rs"]
mod subjects;

use std::collections as standard;

use ordcheck::{SortedMap, SortedSet, SortedVec, collections as drop_in};
use ordcheck_fuzz::checks::Checks;
use ordcheck_fuzz::element::{self, Element, Lie, Temper};
use ordcheck_fuzz::script::Script;
use subjects::{Step, Subject};

/// Audits of large containers would otherwise take most of the fuzzer's time.
const MOST_COMPARISONS: u64 = 20_000;

libfuzzer_sys::fuzz_target!(|input| {
    type E = Element;
    let mut script = Script(input);
    let against_std = script.pick::<fn(Script<'_>)>(&[
        compare::<SortedSet<E>, standard::BTreeSet<E>>,
        compare::<SortedMap<E, E>, standard::BTreeMap<E, E>>,
        compare::<SortedVec<E>, Vec<E>>,
        compare::<drop_in::BTreeSet<E>, standard::BTreeSet<E>>,
        compare::<drop_in::BTreeMap<E, E>, standard::BTreeMap<E, E>>,
        compare::<drop_in::BinaryHeap<E>, standard::BinaryHeap<E>>,
    ]);
    against_std(script);
});

fn compare<Ours: Subject, Std: Subject>(mut script: Script<'_>) {
    let (checks, temper) = (Checks::read(&mut script), Temper::read(&mut script));
    let (seen, findings) = checks.run(|| drive::<Ours>(script, temper));
    assert!(findings.is_empty() || element::is_suspect(), "a false alarm: {findings:?}");
    if temper.lie == Lie::None && !temper.panics {
        for (number, (ours, std)) in seen.iter().zip(&drive::<Std>(script, temper)).enumerate() {
            assert_eq!(ours, std, "step {number} differs from std's under {checks:?}");
        }
    }
}

/// Returns what each step saw.
fn drive<S: Subject>(mut script: Script<'_>, temper: Temper) -> Vec<Vec<(u8, u32)>> {
    temper.begin();
    let [mut this, mut other] = [S::default(), S::default()];
    let mut seen = Vec::new();
    let mut before = Vec::new();
    // Past 64 elements, audits stop testing every pair.
    let largest_batch = script.pick(&[4, 8, 8, 16, 16, 160]);
    while !script.is_over() && element::comparisons() < MOST_COMPARISONS {
        let (mut step, choice) = (Step::read(&mut script, largest_batch), script.byte());
        // The first two steps fill the containers.
        let is_filling = seen.len() < 2;
        if is_filling || script.below(4) == 3 {
            std::mem::swap(&mut this, &mut other);
        }
        if is_filling {
            step.operation = 0;
        } else {
            element::light_fuse(choice);
        }
        let finished = element::survive(|| this.apply(&mut other, &mut step)).is_some();
        if !finished && !S::STAYS_IN_ORDER {
            element::suspect();
        }

        let held = this.held().into_iter().chain(other.held());
        let mut after: Vec<usize> = held.map(Element::serial).collect();
        after.sort_unstable();
        assert!(after.is_sorted_by(|a, b| a < b), "an element is held twice after {step:?}");
        assert_eq!(after.len(), element::alive(), "elements were leaked by {step:?}");
        before.retain(|one| after.binary_search(one).is_err() && !step.given_up.contains(one));
        assert!(before.len() <= step.may_lose, "{before:?} were lost by {step:?}");
        before = after;

        step.seen.extend(this.contents().into_iter().chain(other.contents()));
        seen.push(step.seen);
    }
    seen
}
