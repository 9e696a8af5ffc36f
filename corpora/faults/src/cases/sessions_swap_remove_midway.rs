//! Serves 100,000 requests from a sorted session list, but halfway through one session is replaced using swap_remove and push.
//! expect: unsorted

use ordcheck::prelude::*;

struct Sessions {
    ids: Vec<u32>,
    next_id: u32,
}

impl Sessions {
    fn open(&mut self) {
        self.next_id += 1;
        self.ids.push(self.next_id);
    }

    fn find(&self, id: u32) -> Option<usize> {
        self.ids.checked().binary_search(&id).ok() // <- here
    }

    fn close(&mut self, id: u32) {
        if let Some(slot) = self.find(id) {
            self.ids.swap_remove(slot);
        }
    }
}

pub fn main() {
    let mut sessions = Sessions { ids: Vec::new(), next_id: 0 };
    for _ in 0..4_000 {
        sessions.open();
    }
    let mut rejected = 0;
    for request in 0..100_000u32 {
        if request == 50_000 {
            sessions.close(1_234);
            sessions.open();
        }
        if sessions.find(request * 37 % 4_000 + 1).is_none() {
            rejected += 1;
        }
    }
    println!("{rejected} requests rejected");
}
