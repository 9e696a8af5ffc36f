//! A hash that is the same in every run, for tables whose own hasher is not.

use core::hash::{Hash, Hasher};

use super::addresses;
use crate::runtime::mix::mix;

/// `scope` names the tables that must agree on the numbers which stand for addresses.
#[inline(always)]
pub(super) fn hash<T: Hash + ?Sized>(value: &T, scope: u64) -> u64 {
    let mut hasher = Steady { state: 0, tail: 0, length: 0, scope };
    value.hash(&mut hasher);
    hasher.finish()
}

/// Like SipHash, it sees only a stream of bytes. A key and its `Borrow` form may therefore cut the
/// same bytes into different writes, as they may under std's hasher.
///
/// The methods are not `#[inline]`, so that an unoptimised program calls this optimised copy.
struct Steady {
    state: u64,
    /// The bytes since the last whole word.
    tail: u64,
    length: u64,
    scope: u64,
}

impl Steady {
    /// Appends the low `count` bytes of `word`, whose other bytes are zero.
    #[inline(always)]
    fn push(&mut self, word: u64, count: u64) {
        let held = self.length % 8;
        self.length = self.length.wrapping_add(count);
        self.tail |= word << (8 * held);
        if held + count >= 8 {
            self.state = mix(self.state, self.tail);
            self.tail = if held == 0 { 0 } else { word >> (8 * (8 - held)) };
        }
    }
}

macro_rules! small_integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, value: $type) {
            self.push(value.to_le().into(), size_of::<$type>() as u64);
        }
    )*};
}

impl Hasher for Steady {
    small_integers!(write_u8: u8, write_u16: u16, write_u32: u32);

    fn write_u64(&mut self, value: u64) {
        self.push(addresses::steady(value, self.scope).to_le(), 8);
    }

    #[cfg(target_pointer_width = "64")]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for word in words {
            self.push(u64::from_le_bytes(*word), 8);
        }
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.push(last, rest.len() as u64);
    }

    fn write_str(&mut self, text: &str) {
        self.write(text.as_bytes());
        self.push(0xff, 1);
    }

    fn finish(&self) -> u64 {
        mix(self.state.rotate_left(23) ^ self.length << 56, self.tail)
    }
}
