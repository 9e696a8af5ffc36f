//! Keeps tags in a BTreeSet, but Eq ignores case while the derived Ord does not, so equal tags are stored twice.
//! expect: inconsistent-traits

use ordcheck::collections::BTreeSet;

#[derive(Eq, PartialOrd, Ord)]
struct Tag(&'static str);

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

pub fn main() {
    let mut tags = BTreeSet::new();
    for name in ["Rust", "Zig", "ada", "go", "rust"] {
        tags.insert(Tag(name)); // <- here
    }
    println!("{} tags", tags.len());
}
