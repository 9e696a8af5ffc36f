//! Puts scanned words in reading order, but "same row if within 3 units" is not transitive on a slanted line.
//! expect: comparator

use ordcheck::prelude::*;

struct Word {
    text: &'static str,
    x: f32,
    y: f32,
}

fn reading_order(a: &Word, b: &Word) -> std::cmp::Ordering {
    if (a.y - b.y).abs() < 3.0 {
        a.x.total_cmp(&b.x)
    } else {
        a.y.total_cmp(&b.y)
    }
}

pub fn main() {
    let mut words = vec![
        Word { text: "due", x: 90.0, y: 40.0 },
        Word { text: "Receipt", x: 10.0, y: 12.0 },
        Word { text: "Total", x: 10.0, y: 44.0 },
        Word { text: "Thanks", x: 10.0, y: 80.0 },
        Word { text: "amount", x: 45.0, y: 42.0 },
    ];
    words.checked_mut().sort_by(reading_order); // <- here
    let line: Vec<&str> = words.iter().map(|w| w.text).collect();
    println!("{}", line.join(" "));
}
