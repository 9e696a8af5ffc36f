//! Collects bookings in a BTreeSet, but Ord looks only at the hour while Eq also looks at the room, so a booking vanishes.
//! expect: inconsistent-traits

use std::cmp::Ordering;
use ordcheck::collections::BTreeSet;

#[derive(PartialEq, Eq)]
struct Booking {
    hour: u8,
    room: &'static str,
}

impl Ord for Booking {
    fn cmp(&self, other: &Self) -> Ordering {
        self.hour.cmp(&other.hour)
    }
}

impl PartialOrd for Booking {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub fn main() {
    let requests = [(9, "atrium"), (14, "library"), (11, "studio"), (14, "atrium"), (16, "studio")];
    let mut diary = BTreeSet::new();
    for (hour, room) in requests {
        diary.insert(Booking { hour, room }); // <- here
    }
    for booking in &diary {
        println!("{:02}:00 {}", booking.hour, booking.room);
    }
}
