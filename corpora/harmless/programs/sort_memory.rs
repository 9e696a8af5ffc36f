// std's unstable sort is in place.
use ordcheck::prelude::*;
fn main() {
    let mut bytes: Vec<u8> = (0..200_000_000u32).map(|i| (i / 1_000_000) as u8).collect();
    let t = std::time::Instant::now();
    bytes.checked_mut().sort_unstable_by(|a, b| b.cmp(a));
    println!("{:?} {}", t.elapsed(), std::fs::read_to_string("/proc/self/status").unwrap().lines().find(|l| l.starts_with("VmHWM")).unwrap());
}
