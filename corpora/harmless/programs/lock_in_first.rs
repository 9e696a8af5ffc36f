// std's first()/pop_first() compare nothing, so holding an element's lock there is fine.
use ordcheck::collections::BTreeSet;
use std::{cmp::Ordering, sync::{Arc, Mutex}};
#[derive(Clone)]
struct Job(Arc<Mutex<u32>>);
impl Job { fn key(&self) -> u32 { *self.0.lock().unwrap() } }
impl PartialEq for Job { fn eq(&self, o: &Job) -> bool { self.key() == o.key() } }
impl Eq for Job {}
impl PartialOrd for Job { fn partial_cmp(&self, o: &Job) -> Option<Ordering> { Some(self.cmp(o)) } }
impl Ord for Job { fn cmp(&self, o: &Job) -> Ordering { self.key().cmp(&o.key()) } }
fn main() {
    let jobs: Vec<Job> = (0..3).map(|n| Job(Arc::new(Mutex::new(n)))).collect();
    let mut queue = BTreeSet::new();
    for job in &jobs { queue.insert(job.clone()); }
    let _running = jobs[2].0.lock().unwrap();
    println!("ok {}", queue.first().unwrap().key());
}
