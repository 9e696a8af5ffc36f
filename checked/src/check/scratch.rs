//! A list of indexes that stays on the stack while it is short.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::pairs::Pairs;

#[derive(Debug)]
pub(crate) struct Scratch {
    len: usize,
    short: [usize; Pairs::SMALL],
    long: Vec<usize>,
}

impl Scratch {
    pub(super) fn zeros(len: usize) -> Self {
        let long = if len > Pairs::SMALL { alloc::vec![0; len] } else { Vec::new() };
        Self { len, short: [0; Pairs::SMALL], long }
    }
}

impl Deref for Scratch {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        self.short.get(..self.len).unwrap_or(&self.long)
    }
}

impl DerefMut for Scratch {
    fn deref_mut(&mut self) -> &mut [usize] {
        self.short.get_mut(..self.len).unwrap_or(&mut self.long)
    }
}
