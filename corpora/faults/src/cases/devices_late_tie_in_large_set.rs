//! Registers 1,000 devices in a BTreeSet whose Ord reads only the serial number, and a late one repeats a serial with another vendor.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct Device {
    serial: u32,
    vendor: u8,
}

impl Ord for Device {
    fn cmp(&self, other: &Self) -> Ordering {
        self.serial.cmp(&other.serial)
    }
}

impl PartialOrd for Device {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let mut devices = BTreeSet::new();
    for (serial, vendor) in (0..1_000).map(|n| (n * 7, 1)).chain([(700, 2)]) {
        devices.insert(Device { serial, vendor }); // <- here
    }
    println!("{} devices", devices.len());
}
