//! Keeps a sliding window of samples in a VecDeque and searches it by time, but a delayed sample is appended out of order.
//! expect: unsorted

use ordcheck::prelude::*;
use ordcheck::collections::VecDeque;

const WINDOW: usize = 8;

pub fn main() {
    let feed = [
        (100, 20.1), (110, 20.3), (120, 20.2), (130, 20.6), (140, 20.9), (160, 21.4),
        (170, 21.3), (180, 21.8), (150, 21.0), (190, 22.0), (200, 22.4),
    ];
    let mut window: VecDeque<(u32, f32)> = VecDeque::with_capacity(WINDOW);
    for sample in feed {
        if window.len() == WINDOW {
            window.pop_front();
        }
        window.push_back(sample);
    }
    for time in [140, 150, 180] {
        match window.checked().binary_search_by_key(&time, |s| s.0) { // <- here
            Ok(i) => println!("t={time}: {:.1}", window[i].1),
            Err(_) => println!("t={time}: no sample"),
        }
    }
}
