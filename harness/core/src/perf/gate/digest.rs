//! Short hashes of inputs, outputs and sources.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// Sixteen hexadecimal digits, and so safe as the name of a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Digest(String);

impl Digest {
    pub(super) fn of(hasher: Sha256) -> Self {
        Digest(format!("{:.16x}", hasher.finalize()))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_digest = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_digest.then(|| Digest(text.to_lowercase())).ok_or("expected 16 hexadecimal digits")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_the_start_of_sha_256_as_baselines_hold_it() {
        assert_eq!(Digest::of(Sha256::new_with_prefix("abc")).as_str(), "ba7816bf8f01cfea");
    }
}
