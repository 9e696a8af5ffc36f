//! A hash that stays the same across releases and machines.

/// 64-bit FNV-1a, in hex, of `bytes` less carriage returns, which a checkout may have added.
/// It tells edits apart; it is no defence against forgery.
pub(super) fn digest(bytes: &[u8]) -> String {
    let hash = bytes.iter().filter(|&&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, step);
    format!("{hash:016x}")
}

fn step(hash: u64, byte: &u8) -> u64 {
    (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3)
}
