//! `--random` makes an input from a seed.

use sha2::{Digest, Sha256};

use crate::{reginfo, succeed};

#[test]
fn a_saved_seed_keeps_its_input() {
    let input = |seed| succeed(reginfo().args(["--random", seed])).0;
    assert_ne!(input("1"), input("2"));
    assert_eq!(Sha256::digest(input("1"))[..4], [49, 209, 46, 69]);
}
