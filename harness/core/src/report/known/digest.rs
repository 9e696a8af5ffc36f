//! The short hashes that the file holds. They must never change.

use sha2::{Digest, Sha256};

/// The first `bytes` of a hash of `parts`, in hexadecimal.
pub(super) fn digest(parts: &[&str], bytes: usize) -> String {
    Sha256::digest(parts.join("\0"))[..bytes].iter().map(|byte| format!("{byte:02x}")).collect()
}
