//! Reads a fuzzer's input as a list of choices.

/// The bytes not yet read. Past the end they are all 0.
#[derive(Clone, Copy)]
pub struct Script<'a>(pub &'a [u8]);

impl Script<'_> {
    pub fn is_over(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.byte()) % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Up to `most` keys from two bytes: often few, and random, ascending or descending.
    pub fn keys(&mut self, most: usize) -> Vec<u8> {
        let len = usize::from(self.byte()).pow(2) * most / (255 * 255);
        let seed = self.byte();
        let key = |place: usize| match seed % 4 {
            0 => (place / 2) as u8,
            1 => seed.wrapping_sub(place as u8),
            _ => (scramble(u64::from(seed) << 32 | place as u64) % u64::from(seed)) as u8,
        };
        (0..len).map(key).collect()
    }
}

/// A number that looks random and depends on `number` alone.
pub fn scramble(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    let folded = (product >> 64) as u64 ^ product as u64;
    folded.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
