//! Counts car park visits by number plate; Eq ignores spaces but the derived Hash does not, so one car is counted as two.
//! expect: inconsistent-traits

use std::collections::hash_map::DefaultHasher;
use std::collections::HashMap;
use std::hash::BuildHasherDefault;

#[derive(Debug, Clone, Copy, Hash)]
struct Plate(&'static str);

impl Plate {
    fn marks(&self) -> impl Iterator<Item = char> {
        self.0.chars().filter(|mark| *mark != ' ')
    }
}

impl PartialEq for Plate {
    fn eq(&self, other: &Self) -> bool {
        self.marks().eq(other.marks())
    }
}

impl Eq for Plate {}

pub fn main() {
    let gate_log = ["ZZ 01 AAA", "ZZ 02 BBB", "ZZ01AAA", "ZZ 03 CCC", "ZZ 01AAA"].map(Plate);
    let mut visits: HashMap<Plate, u32, BuildHasherDefault<DefaultHasher>> = HashMap::default();
    for plate in gate_log {
        *visits.entry(plate).or_default() += 1; // <- here
    }
    println!("cars: {}", visits.len());
    let regular = visits.get(&gate_log[0]); // <- here
    println!("visits by the first car: {regular:?}");
}
