//! The hasher that std's table is given: the user's, and the run's settings.

use core::any::type_name;
use core::hash::{BuildHasher, Hash, Hasher};
use core::marker::PhantomData;

use super::addresses::Ranked;
use super::kinds::{self, Kind, Samples, hash_of_name};
use super::random::{HasKeys, Keys};
use super::steady;
use crate::runtime::mix::mix;

/// `K` is the table's key, and `N` the type by which the user knows the table.
#[repr(transparent)]
pub struct Seeded<S, K, N>(S, PhantomData<fn() -> (K, N)>);

impl<S, K, N> Seeded<S, K, N> {
    pub(super) const KIND: &'static Kind = &Kind {
        id: kinds::id_of_name(type_name::<N>()),
        name: type_name::<N>(),
        hasher: type_name::<S>(),
        has_no_keys: size_of::<S>() == 0,
        scope: hash_of_name(type_name::<(K, S)>()),
    };

    #[inline(always)]
    pub const fn new(hasher: S) -> Self {
        Self(hasher, PhantomData)
    }

    #[inline(always)]
    pub fn own(&self) -> &S {
        &self.0
    }

    /// The tables that must agree on the ranks of addresses: those that share a hasher.
    #[inline(always)]
    pub(super) fn scope(&self) -> u64 {
        match self.0.keys_if_ours() {
            Some(keys) => keys.random(),
            None => const { Self::KIND.scope },
        }
    }
}

impl<S: BuildHasher, K, N> Seeded<S, K, N> {
    /// A hasher this small holds no keys. Some of them, such as those that pass one integer
    /// through, panic unless they are given a key of the expected type.
    const MAY_BE_RANDOM: bool = size_of::<S>() > 0 || size_of::<S::Hasher>() > 16;

    fn fingerprint(hasher: &S) -> u64 {
        hasher.build_hasher().finish()
    }

    #[cold]
    #[inline(never)]
    fn decide(&self) -> u64 {
        if const { S::IS_OURS } {
            kinds::decide(Self::KIND, true, None)
        } else {
            let samples = || {
                let default = || S::default_if_any().map(|hasher| Self::fingerprint(&hasher));
                Samples { own: Self::fingerprint(&self.0), defaults_differ: default() != default() }
            };
            kinds::decide(Self::KIND, false, Some(&samples))
        }
    }
}

impl<S: BuildHasher, K, N> BuildHasher for Seeded<S, K, N> {
    type Hasher = S::Hasher;

    /// std's tables call only `hash_one`.
    fn build_hasher(&self) -> S::Hasher {
        self.0.build_hasher()
    }

    #[inline]
    fn hash_one<T: Hash>(&self, key: T) -> u64 {
        // The fastest hashers take a nanosecond, so they do not even look up their type's state.
        if const { !Self::MAY_BE_RANDOM } {
            let hash = self.0.hash_one(Ranked(key, self.scope()));
            return if kinds::may_shuffle() { kinds::finish_fixed(Self::KIND, hash) } else { hash };
        }
        let state = match kinds::unshuffled(const { Self::KIND.id }) {
            Some(state) => state,
            None => self.decide(),
        };
        let (hash, order) = if const { S::IS_OURS } {
            (steady::hash(&key, self.scope()), self.0.keys_if_ours().map_or(0, Keys::order))
        } else if kinds::is_bypassed(state) {
            let order =
                kinds::order_of_instance(state, self.scope(), &|| Self::fingerprint(&self.0));
            (steady::hash(&key, self.scope()), order)
        } else {
            let hash = self.0.hash_one(Ranked(key, self.scope()));
            return if kinds::is_selected(state) { kinds::shuffled(hash, None) } else { hash };
        };
        if kinds::is_selected(state) {
            kinds::shuffled(hash, Some(order))
        } else {
            mix(hash, order)
        }
    }
}

impl<S: Clone, K, N> Clone for Seeded<S, K, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

/// Tells the facade's `RandomState` from other hashers.
pub(super) trait MaybeOurs {
    const IS_OURS: bool;

    fn keys_if_ours(&self) -> Option<Keys>;
}

impl<S> MaybeOurs for S {
    default const IS_OURS: bool = false;

    #[inline(always)]
    default fn keys_if_ours(&self) -> Option<Keys> {
        None
    }
}

impl<S: HasKeys> MaybeOurs for S {
    const IS_OURS: bool = true;

    #[inline(always)]
    fn keys_if_ours(&self) -> Option<Keys> {
        Some(self.keys())
    }
}

trait MaybeDefault: Sized {
    fn default_if_any() -> Option<Self>;
}

impl<S> MaybeDefault for S {
    default fn default_if_any() -> Option<S> {
        None
    }
}

impl<S: Default> MaybeDefault for S {
    fn default_if_any() -> Option<S> {
        Some(S::default())
    }
}
