//! A container's keys and the query, as the checks see them.

use alloc::string::String;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::marker::PhantomData;

use super::hook::Asking;
use super::orders::Order;
use crate::check::{self, Answers, Audit, Elements, Pairs, QUERY, Source, Usage};
use crate::finding::{Finding, Severity};
use crate::primitive::is_same;

/// A value that is compared with the stored keys.
pub(crate) enum Query<'a, Q: ?Sized> {
    None,
    /// It is looked up or inserted, so `Eq` must agree with `Ord` about it.
    Member(&'a Q),
    /// It only marks a place, as the end of a range does.
    Bound(&'a Q),
}

impl<Q: ?Sized> Clone for Query<'_, Q> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q: ?Sized> Copy for Query<'_, Q> {}

pub(crate) type Print<T> = fn(&T) -> Option<String>;

/// Keys in the order `O`. Each `E` is a `K` or a reference to one.
pub(crate) struct Stored<'a, E, K, Q: ?Sized, O> {
    keys: &'a [E],
    query: Query<'a, Q>,
    print_key: Print<K>,
    print_query: Print<Q>,
    order: PhantomData<O>,
}

impl<'a, E: Borrow<K>, K: Borrow<Q>, Q: ?Sized, O: Order<K> + Order<Q>> Stored<'a, E, K, Q, O> {
    pub(crate) fn new(
        keys: &'a [E],
        query: Query<'a, Q>,
        print_key: Print<K>,
        print_query: Print<Q>,
    ) -> Self {
        Self { keys, query, print_key, print_query, order: PhantomData }
    }

    pub(crate) fn elements<'b>(&'b self, audit: &'b Audit) -> Elements<'b> {
        Elements::new(self, self.keys.len(), audit).with_query(!matches!(self.query, Query::None))
    }

    #[inline(always)]
    fn key(&self, index: usize) -> &K {
        self.keys[index].borrow()
    }

    #[inline(always)]
    fn in_query_form(&self, index: usize) -> &Q {
        match self.query {
            Query::Member(query) | Query::Bound(query) if index == QUERY => query,
            _ => self.key(index).borrow(),
        }
    }
}

impl<E: Borrow<K>, K: Borrow<Q>, Q: ?Sized, O: Order<K> + Order<Q>> Source
    for Stored<'_, E, K, Q, O>
{
    fn type_name(&self) -> &'static str {
        core::any::type_name::<K>()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        if a == QUERY || b == QUERY {
            <O as Order<Q>>::cmp(self.in_query_form(a), self.in_query_form(b))
        } else {
            <O as Order<K>>::cmp(self.key(a), self.key(b))
        }
    }

    fn print(&self, index: usize) -> Option<String> {
        let key = if index == QUERY { None } else { (self.print_key)(self.key(index)) };
        // A key that cannot be printed often borrows as a string, which can.
        key.or_else(|| (self.print_query)(self.in_query_form(index)))
    }

    fn answers(&self, a: usize, b: usize, audit: &Audit) -> Option<Answers> {
        let answers = match (a == QUERY || b == QUERY, self.query) {
            (false, _) => <O as Order<K>>::answers(self.key(a), self.key(b), Asking(audit)),
            (true, Query::Member(_)) => {
                let (a, b) = (self.in_query_form(a), self.in_query_form(b));
                <O as Order<Q>>::answers(a, b, Asking(audit))
            }
            (true, _) => None,
        };
        Some(answers?.0)
    }

    fn compare_borrowed(&self, a: usize, b: usize) -> Option<Ordering> {
        if is_same::<K, Q>() {
            return None;
        }
        Some(<O as Order<Q>>::cmp(self.in_query_form(a), self.in_query_form(b)))
    }
}

/// Checks some keys, which start at the given place if they are neighbours.
pub(crate) type Examine<'a, K> = &'a mut dyn FnMut(&[&K], Option<usize>) -> Option<Finding>;

/// Examines `total` keys without allocating: in short runs that overlap, and then a few from end to
/// end, which show an order that goes round in a circle. An error wins over a warning.
pub(crate) fn examine_in_runs<K>(
    keys: &mut dyn Iterator<Item = &K>,
    total: usize,
    audit: &Audit,
    examine: Examine<'_, K>,
) -> Option<Finding> {
    const OVERLAP: usize = 2;
    const SPREAD: usize = 8;

    let first = keys.next()?;
    let (mut run, mut spread) = ([first; Pairs::SMALL], [first; SPREAD]);
    let (mut start, mut len, mut warning) = (0, 1, None);
    loop {
        while len < run.len()
            && let Some(key) = keys.next()
        {
            run[len] = key;
            spread[(start + len).div_ceil(total.div_ceil(SPREAD - 1))] = key;
            len += 1;
        }
        match examine(&run[..len], Some(start)) {
            Some(error) if error.severity == Severity::Error => return Some(error),
            found => warning = warning.or(found),
        }
        if start + len >= total || len < run.len() || audit.meter.is_stopped() {
            break;
        }
        run.copy_within(len - OVERLAP.., 0);
        (start, len) = (start + len - OVERLAP, OVERLAP);
    }
    let is_spread = total > Pairs::SMALL && !audit.meter.is_stopped();
    if is_spread { examine(&spread, None).or(warning) } else { warning }
}

/// Tests the laws and the traits on the keys of two containers, merged, so that each key stands
/// beside the other container's.
pub(crate) fn examine_merged<K, O: Order<K>>(
    [left, right]: [&mut dyn Iterator<Item = &K>; 2],
    total: usize,
    usage: Usage,
    print: Print<K>,
    audit: &Audit,
) -> Option<Finding> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    let mut merged = core::iter::from_fn(|| match (left.peek(), right.peek()) {
        (Some(_), Some(_)) if !audit.meter.spend(1) => None,
        (Some(a), Some(b)) if O::cmp(a, b).is_gt() => right.next(),
        _ => left.next().or_else(|| right.next()),
    });
    examine_in_runs(&mut merged, total, audit, &mut |keys, start| {
        let pairs = start.map_or(Pairs::All, |start| Pairs::for_sort(total, false, start as u64));
        let stored = Stored::<_, K, K, O>::new(keys, Query::None, print, print);
        let elements = stored.elements(audit).placed(None, total);
        Some(check::laws_and_traits(&elements, pairs, usage)?.into_finding(&elements))
    })
}
