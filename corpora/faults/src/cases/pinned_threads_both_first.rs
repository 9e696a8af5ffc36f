//! Lists forum threads with pinned ones first, but two pinned threads each claim to come before the other.
//! expect: comparator

use ordcheck::prelude::*;
use std::cmp::Ordering;

struct Thread {
    title: &'static str,
    pinned: bool,
    last_post: u32,
}

fn listing_order(a: &Thread, b: &Thread) -> Ordering {
    if a.pinned {
        return Ordering::Less;
    }
    if b.pinned {
        return Ordering::Greater;
    }
    b.last_post.cmp(&a.last_post)
}

pub fn main() {
    let mut threads = vec![
        Thread { title: "Release notes", pinned: true, last_post: 910 },
        Thread { title: "Build fails", pinned: false, last_post: 870 },
        Thread { title: "Show your setup", pinned: false, last_post: 990 },
        Thread { title: "Forum rules", pinned: true, last_post: 15 },
        Thread { title: "Dark theme", pinned: false, last_post: 420 },
    ];
    threads.checked_mut().sort_by(listing_order); // <- here
    for thread in &threads {
        println!("{} {}", if thread.pinned { '*' } else { ' ' }, thread.title);
    }
}
