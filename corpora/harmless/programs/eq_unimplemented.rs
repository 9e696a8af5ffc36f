// A correct Ord whose PartialEq is never used by std.
use ordcheck::{collections::BTreeSet, prelude::*};
use std::cmp::Ordering;
#[derive(Debug)]
struct K(u32);
impl PartialEq for K { fn eq(&self, _: &K) -> bool { unimplemented!() } }
impl Eq for K {}
impl PartialOrd for K { fn partial_cmp(&self, o: &K) -> Option<Ordering> { Some(self.cmp(o)) } }
impl Ord for K { fn cmp(&self, o: &K) -> Ordering { self.0.cmp(&o.0) } }
fn main() {
    let mut v = vec![K(2), K(1)];
    v.checked_mut().sort();
    let s: BTreeSet<K> = v.into_iter().fold(BTreeSet::new(), |mut s, k| { s.insert(k); s });
    println!("ok {}", s.len());
}
