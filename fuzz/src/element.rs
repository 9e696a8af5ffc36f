//! A boxed element whose order may lie or panic, and whose drops are counted.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::panic::PanicHookInfo;

use crate::panics::{self, says};
use crate::script::{Script, scramble};

/// How all elements compare during one input.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    pub lie: Lie,
    /// A lie is told about once in this many chances.
    rarity: u64,
    pub panics: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lie {
    None,
    /// Some pairs of keys always get a wrong answer.
    Steady,
    /// Near keys tie, so that equality is not transitive.
    Tolerance,
    /// The same pair gets different answers.
    Fickle,
    /// A comparison changes a key.
    Mutating,
    /// `Eq` tells apart elements that `Ord` ties.
    StrictEq,
}

impl Temper {
    const HONEST: Self = Self { lie: Lie::None, rarity: 1, panics: false };

    pub fn read(script: &mut Script<'_>) -> Self {
        use Lie::{Fickle, Mutating, Steady, StrictEq, Tolerance};
        let lie =
            script.pick(&[Lie::None, Steady, Tolerance, Fickle, Mutating, StrictEq, Lie::None]);
        let rarity = 1 + u64::from(script.byte());
        Self { lie, rarity, panics: script.below(2) == 1 }
    }

    /// Makes this the temper of all elements. None may be alive.
    pub fn begin(self) {
        assert_eq!(alive(), 0, "elements were leaked");
        IS_ALIVE.with_borrow_mut(Vec::clear);
        TEMPER.set(self);
        COMPARISONS.set(0);
        FUSE.set(None);
        NEXT_TAG.set(0);
        IS_SUSPECT.set(self.lie != Lie::None);
    }
}

thread_local! {
    static TEMPER: Cell<Temper> = const { Cell::new(Temper::HONEST) };
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
    /// The number of the comparison that panics.
    static FUSE: Cell<Option<u64>> = const { Cell::new(None) };
    static NEXT_TAG: Cell<u32> = const { Cell::new(0) };
    static IS_SUSPECT: Cell<bool> = const { Cell::new(false) };
    /// By serial number.
    static IS_ALIVE: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

/// How many elements have been made and not dropped.
pub fn alive() -> usize {
    IS_ALIVE.with_borrow(|all| all.iter().filter(|&&is_alive| is_alive).count())
}

pub fn comparisons() -> u64 {
    COMPARISONS.get()
}

/// Whether the elements have given cause for a finding.
pub fn is_suspect() -> bool {
    IS_SUSPECT.get()
}

pub fn suspect() {
    IS_SUSPECT.set(true);
}

/// If the temper is to panic, `choice` picks which of the next 2,000 comparisons does: often an early one.
pub fn light_fuse(choice: u8) {
    let later = (u64::from(choice % 16) + 1) << (choice / 16 % 8);
    FUSE.set(TEMPER.get().panics.then_some(comparisons() + later - u64::from(choice / 128)));
}

pub fn defuse() {
    FUSE.set(None);
}

/// Runs `body`, which may panic only in a comparison, or in a way that a broken order explains.
pub fn survive<R>(body: impl FnOnce() -> R) -> Option<R> {
    fn is_explained(panic: &PanicHookInfo<'_>) -> bool {
        let is_stds = panic.location().is_some_and(|place| place.file().contains("/library/"));
        is_suspect() && (is_stds || says(panic, "error[") || says(panic, "range start"))
    }
    panics::survive(is_explained, body).ok()
}

#[derive(Debug)]
pub struct Element {
    key: Cell<u8>,
    /// Tells ties apart. Clones share it.
    pub tag: u32,
    /// Not in the box, so that it falls behind if a bitwise copy is compared and then discarded.
    pub times_compared: Cell<u64>,
    /// In a box, so that the sanitizer sees any use after a drop.
    serial: Box<usize>,
}

impl Element {
    pub fn new(key: u8) -> Self {
        Self::tagged(key, NEXT_TAG.replace(NEXT_TAG.get() + 1))
    }

    fn tagged(key: u8, tag: u32) -> Self {
        let serial = IS_ALIVE.with_borrow_mut(|all| {
            all.push(true);
            Box::new(all.len() - 1)
        });
        Self { key: Cell::new(key), tag, times_compared: Cell::new(0), serial }
    }

    pub fn key(&self) -> u8 {
        self.key.get()
    }

    /// A number that no other element has.
    pub fn serial(&self) -> usize {
        *self.serial
    }

    /// Its key and its tag.
    pub fn label(&self) -> (u8, u32) {
        (self.key(), self.tag)
    }

    /// Counts a comparison, and panics if one is due.
    fn meet(&self, other: &Self) -> u64 {
        assert_ne!(self.serial(), other.serial(), "an element was compared with itself");
        let count = COMPARISONS.get() + 1;
        COMPARISONS.set(count);
        for element in [self, other] {
            element.times_compared.update(|times| times + 1);
        }
        if FUSE.get() == Some(count) && !std::thread::panicking() {
            // This passes by the panic hook.
            std::panic::resume_unwind(Box::new(()));
        }
        count
    }
}

impl Ord for Element {
    fn cmp(&self, other: &Self) -> Ordering {
        let count = self.meet(other);
        let Temper { lie, rarity, .. } = TEMPER.get();
        let (a, b) = (self.key(), other.key());
        let now_and_then = |chance: u64| {
            let random = scramble(chance);
            random.is_multiple_of(rarity).then_some(random >> 32)
        };
        let wrong = match lie {
            Lie::None | Lie::StrictEq => None,
            Lie::Steady => now_and_then(u64::from(a) << 8 | u64::from(b)),
            Lie::Tolerance => (u64::from(a.abs_diff(b)) <= rarity % 8).then_some(1),
            Lie::Fickle => now_and_then(count),
            Lie::Mutating => {
                self.key.set(now_and_then(count).map_or(a, |key| key as u8));
                None
            }
        };
        wrong.map_or(a.cmp(&b), |random| (random % 3).cmp(&1))
    }
}

impl PartialOrd for Element {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        match TEMPER.get().lie {
            Lie::StrictEq => self.label() == other.label(),
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Element {}

impl Clone for Element {
    fn clone(&self) -> Self {
        Self::tagged(self.key(), self.tag)
    }
}

impl Drop for Element {
    fn drop(&mut self) {
        let was_alive = IS_ALIVE.with_borrow_mut(|all| std::mem::take(&mut all[self.serial()]));
        assert!(was_alive, "an element was dropped twice");
    }
}
