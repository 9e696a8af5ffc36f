//! `HashMap` and its iterators.

use core::borrow::Borrow;
use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash};
use core::ops::Index;
use core::panic::Location;

use ordcheck_runtime::runtime::tables::{self, Order, Ordered, Seeded};

use crate::hash::RandomState;
use crate::real::collections::TryReserveError;
use crate::real::collections::hash_map::{self as real, Entry, ExtractIf};

type Base<K, V, S> = real::HashMap<K, V, Seeded<S, K, HashMap<K, V, S>>>;

#[repr(transparent)]
pub struct HashMap<K, V, S = RandomState> {
    base: Base<K, V, S>,
}

table!(HashMap < K, V > of(K, V));

impl<K, V, S> HashMap<K, V, S> {
    loops! {
        iter(&self) -> Iter<'_, K, V>;
        iter_mut(&mut self) -> IterMut<'_, K, V>;
        keys(&self) -> Keys<'_, K, V>;
        values(&self) -> Values<'_, K, V>;
        values_mut(&mut self) -> ValuesMut<'_, K, V>;
        into_keys(self) -> IntoKeys<K, V>;
        into_values(self) -> IntoValues<K, V>;
        drain(&mut self) -> Drain<'_, K, V>;
    }

    #[inline]
    #[track_caller]
    pub fn extract_if<F>(&mut self, pred: F) -> ExtractIf<'_, K, V, F>
    where
        F: FnMut(&K, &mut V) -> bool,
    {
        tables::in_table_order("extract_if", &self.base);
        self.base.extract_if(pred)
    }

    #[inline]
    #[track_caller]
    pub fn retain<F>(&mut self, mut keep: F)
    where
        F: FnMut(&K, &mut V) -> bool,
    {
        let order = tables::order("retain", &self.base);
        let mut answers = order.answers(self.base.iter_mut(), |(key, value)| keep(key, value));
        self.base.retain(|key, value| answers.next().unwrap_or_else(|| keep(key, value)));
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> HashMap<K, V, S> {
    look_ups! {
        K;
        get(&self) -> Option<&V>;
        get_mut(&mut self) -> Option<&mut V>;
        get_key_value(&self) -> Option<(&K, &V)>;
        contains_key(&self) -> bool;
        remove(&mut self) -> Option<V>;
        remove_entry(&mut self) -> Option<(K, V)>;
    }

    #[inline]
    #[track_caller]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        tables::check_key("insert", &self.base, &key);
        growing!(self.base, self.base.insert(key, value))
    }

    #[inline]
    #[track_caller]
    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        tables::check_key("entry", &self.base, &key);
        // The entry borrows the table, so a table that is followed must grow before that.
        if let origin @ Some(_) = tables::origin(&self.base)
            && !self.base.contains_key(&key)
        {
            self.base.reserve(1);
            tables::keep_origin(origin, &self.base);
        }
        self.base.entry(key)
    }

    #[inline]
    #[track_caller]
    pub fn get_disjoint_mut<Q, const N: usize>(&mut self, keys: [&Q; N]) -> [Option<&mut V>; N]
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        for key in keys {
            tables::check_key("get_disjoint_mut", &self.base, key);
        }
        self.base.get_disjoint_mut(keys)
    }

    /// # Safety
    ///
    /// As for std's: no two keys may be equal.
    #[inline]
    pub unsafe fn get_disjoint_unchecked_mut<Q, const N: usize>(
        &mut self,
        keys: [&Q; N],
    ) -> [Option<&mut V>; N]
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        // SAFETY: the caller has made the same promise.
        unsafe { self.base.get_disjoint_unchecked_mut(keys) }
    }
}

impl<K: Debug, V: Debug, S> Debug for HashMap<K, V, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let order = tables::order("Debug", &self.base);
        f.debug_map().entries(Iter(Ordered::new(order, self.base.iter()))).finish()
    }
}

impl<'a, K: Eq + Hash + Copy, V: Copy, S: BuildHasher> Extend<(&'a K, &'a V)> for HashMap<K, V, S> {
    #[inline]
    #[track_caller]
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}

impl<K, Q, V, S> Index<&Q> for HashMap<K, V, S>
where
    K: Eq + Hash + Borrow<Q>,
    Q: Eq + Hash + ?Sized,
    S: BuildHasher,
{
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        tables::check_key("index", &self.base, key);
        &self.base[key]
    }
}

into_iterator! {
    ['a, K, V, S] &'a HashMap<K, V, S> => Iter<'a, K, V>, (&'a K, &'a V), by iter;
    ['a, K, V, S] &'a mut HashMap<K, V, S> => IterMut<'a, K, V>, (&'a K, &'a mut V), by iter_mut;
}

impl<K, V, S> IntoIterator for HashMap<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    #[inline]
    #[track_caller]
    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter(Ordered::new(tables::order("into_iter", &self.base), self.base.into_iter()))
    }
}

iterator!(real::Iter<'a, K, V> of (&'a K, &'a V), Debug if K, V; Clone, Default);
iterator!(real::IterMut<'a, K, V> of (&'a K, &'a mut V), Debug if K, V; Default);
iterator!(real::Keys<'a, K, V> of &'a K, Debug if K; Clone, Default);
iterator!(real::Values<'a, K, V> of &'a V, Debug if V; Clone, Default);
iterator!(real::ValuesMut<'a, K, V> of &'a mut V, Debug if V; Default);
iterator!(real::IntoIter<K, V> of (K, V), Debug if K, V; Default);
iterator!(real::IntoKeys<K, V> of K, Debug if K; Default);
iterator!(real::IntoValues<K, V> of V, Debug if V; Default);
iterator!(real::Drain<'a, K, V> of (K, V), Debug if K, V);

// SAFETY: this is std's bound. The iterator borrows the whole table mutably, so no other thread
// can reach the keys to which it holds references.
unsafe impl<K: Send, V: Send> Send for IterMut<'_, K, V> {}

// std's iterator has these bounds, and the items that wait in ours came out of that.
impl<K, V> core::panic::UnwindSafe for Drain<'_, K, V>
where
    K: core::panic::RefUnwindSafe,
    V: core::panic::RefUnwindSafe,
{
}
