//! SHA-256, by which outputs, goldens and inputs are compared.

use std::fmt;

use sha2::{Digest as _, Sha256};

/// It displays as hexadecimal, and a precision such as `{:.12}` gives the first digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Digest(pub [u8; 32]);

impl Digest {
    pub(crate) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Sha256::new_with_prefix(bytes).into()
    }

    /// The first 16 hexadecimal digits, which is how the gate's baseline stores a digest.
    pub(crate) fn short(self) -> String {
        format!("{self:.16}")
    }
}

impl From<Sha256> for Digest {
    fn from(hasher: Sha256) -> Self {
        Digest(hasher.finalize().into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

/// Twelve hexadecimal digits that stand for `text` in a file name, the same on every machine.
pub(crate) fn short_hash(text: &str) -> String {
    format!("{:.12}", Digest::of(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_forms_are_the_start_of_sha_256_as_stored_files_hold_them() {
        assert_eq!(
            [Digest::of("abc").short(), short_hash("abc")],
            ["ba7816bf8f01cfea", "ba7816bf8f01"]
        );
    }
}
