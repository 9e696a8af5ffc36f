//! Orders with known faults, and a way to run a check on them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering::{self, Equal, Less};

use crate::check::{Answers, Audit, Elements, Fault, QUERY, Source};

type Ask<'a, R> = &'a dyn Fn(usize, usize) -> R;

/// A source made of closures.
#[derive(Clone, Copy)]
pub(super) struct Fake<'a> {
    pub(super) compare: Ask<'a, Ordering>,
    pub(super) print: &'a dyn Fn(usize) -> Option<String>,
    pub(super) answers: Ask<'a, Option<Answers>>,
    pub(super) borrowed: Ask<'a, Option<Ordering>>,
}

impl<'a> Fake<'a> {
    pub(super) fn new(
        compare: Ask<'a, Ordering>,
        print: &'a dyn Fn(usize) -> Option<String>,
    ) -> Self {
        Self { compare, print, answers: &|_, _| None, borrowed: &|_, _| None }
    }

    pub(super) fn with_elements<R>(self, len: usize, body: impl FnOnce(Elements<'_>) -> R) -> R {
        body(Elements::new(&self, len, &new_audit()))
    }
}

impl Source for Fake<'_> {
    fn type_name(&self) -> &'static str {
        "u8"
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        (self.compare)(a, b)
    }

    fn print(&self, index: usize) -> Option<String> {
        (self.print)(index)
    }

    fn answers(&self, a: usize, b: usize, _: &Audit) -> Option<Answers> {
        (self.answers)(a, b)
    }

    fn compare_borrowed(&self, a: usize, b: usize) -> Option<Ordering> {
        (self.borrowed)(a, b)
    }
}

pub(super) fn new_audit() -> Audit {
    Audit::new("test", core::panic::Location::caller())
}

pub(super) fn work(audit: &Audit) -> usize {
    audit.meter.spent().work as usize
}

pub(super) type Order<'a> = &'a dyn Fn(u32, u32) -> Ordering;
pub(super) type Equality<'a> = &'a dyn Fn(u32, u32) -> bool;

pub(super) fn natural(a: u32, b: u32) -> Ordering {
    a.cmp(&b)
}

/// The natural order with one pair reversed: a cycle, if any value lies between the two.
pub(super) fn flipped(low: u32, high: u32) -> impl Fn(u32, u32) -> Ordering {
    move |a, b| if (a.min(b), a.max(b)) == (low, high) { b.cmp(&a) } else { a.cmp(&b) }
}

/// The natural order, but for one answer in one direction.
pub(super) fn one_sided(pair: (u32, u32), answer: Ordering) -> impl Fn(u32, u32) -> Ordering {
    move |a, b| if (a, b) == pair { answer } else { a.cmp(&b) }
}

pub(super) fn within_one(a: u32, b: u32) -> Ordering {
    if a.abs_diff(b) <= 1 { Equal } else { a.cmp(&b) }
}

pub(super) fn by_tens(a: u32, b: u32) -> Ordering {
    (a / 10).cmp(&(b / 10))
}

pub(super) fn wrapping(a: u32, b: u32) -> Ordering {
    (a.wrapping_sub(b) as i8).cmp(&0)
}

pub(super) fn numbers(len: u32) -> Vec<u32> {
    (0..len).collect()
}

/// What the traits say if `PartialOrd` follows `Ord`.
pub(super) fn answers(cmp: Ordering, eq: bool) -> Answers {
    Answers { cmp, partial_cmp: Some(cmp), lt: cmp == Less, le: cmp.is_le(), eq }
}

/// Values, and what a check may ask about them.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) values: &'a [u32],
    pub(super) order: Order<'a>,
    pub(super) query: Option<u32>,
    pub(super) eq: Option<Equality<'a>>,
    pub(super) borrowed: Option<Order<'a>>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(values: &'a [u32], order: Order<'a>) -> Self {
        Self { values, order, query: None, eq: None, borrowed: None }
    }

    pub(super) fn query(self, query: u32) -> Self {
        Self { query: Some(query), ..self }
    }

    pub(super) fn eq(self, eq: Equality<'a>) -> Self {
        Self { eq: Some(eq), ..self }
    }

    /// Runs `check`, which must count each of its comparisons and compare no element with itself.
    /// Returns its fault and that count.
    #[track_caller]
    pub(super) fn measure(
        self,
        check: impl Fn(&Elements<'_>) -> Option<Fault>,
    ) -> (Verdict, usize) {
        let value = |index: usize| match index == QUERY {
            true => self.query.expect("there is no query"),
            false => self.values[index],
        };
        let calls = Cell::new(0);
        let pair = |a: usize, b: usize, cost: usize| {
            assert_ne!(a, b);
            calls.set(calls.get() + cost);
            (value(a), value(b))
        };
        let ask = |order: Order<'_>, (a, b)| order(a, b);
        let compare = |a, b| ask(self.order, pair(a, b, 1));
        let borrowed = |a, b| self.borrowed.map(|order| ask(order, pair(a, b, 1)));
        let traits = |a, b| {
            let eq = self.eq?;
            let (a, b) = pair(a, b, Answers::WORK);
            Some(answers((self.order)(a, b), eq(a, b)))
        };
        let print = |index| Some(value(index).to_string());

        let fake = Fake { compare: &compare, print: &print, answers: &traits, borrowed: &borrowed };
        fake.with_elements(self.values.len(), |elements| {
            let elements = elements.with_query(self.query.is_some());
            let fault = check(&elements);
            assert_eq!(work(elements.audit), calls.get());
            (verdict(fault, &elements), calls.get())
        })
    }

    #[track_caller]
    pub(super) fn run(self, check: impl Fn(&Elements<'_>) -> Option<Fault>) -> Verdict {
        self.measure(check).0
    }
}

/// `ok`, or a fault as `SEVERITY KIND: WITNESS`.
pub(super) type Verdict = String;

pub(super) fn verdict(fault: Option<Fault>, elements: &Elements<'_>) -> Verdict {
    let Some(fault) = fault else { return "ok".into() };
    let witness = elements.witness(&fault.witness, &fault.indexes).0;
    let claims = witness.split("   (").next().unwrap();
    alloc::format!("{} {}: {claims}", fault.severity.name(), fault.kind.name())
}

/// Requires a broken law, whose witness is true of `order` and could not be of a total order.
#[track_caller]
pub(super) fn assert_proof(verdict: &str, order: Order<'_>) {
    let Some(claims) = verdict.strip_prefix("error comparator: ") else { panic!("{verdict}") };
    let claim = |text: &str| {
        let [a, symbol, b] = Vec::from_iter(text.split(' '))[..] else { panic!("{verdict}") };
        let (a, b) = (a.parse().unwrap(), b.parse().unwrap());
        assert_eq!(symbol, ["<", "==", ">"][(order(a, b) as i8 + 1) as usize], "{verdict}");
        (a, order(a, b), b)
    };
    let is_proof = match Vec::from_iter(claims.replace("but ", "").split(", ").map(claim))[..] {
        [(a, ab, b), (c, ba, d)] => (a, b) == (d, c) && ab != ba.reverse(),
        [(a, ab, b), (c, bc, d), (e, ac, f)] => (b, a, d) == (c, e, f) && ab == bc && ac != ab,
        _ => false,
    };
    assert!(is_proof, "{verdict}");
}
