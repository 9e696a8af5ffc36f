// A predicate panics on elements that the search does not reach: at a new site, and at a hot one.
use ordcheck::prelude::*;

fn main() {
    let loaded = Vec::from_iter((0..64).map(Some));
    let mut partly = loaded.clone();
    partly[0] = None;
    let at_once = partly.checked().partition_point(|page| page.unwrap() < 20);
    let mut later = 0;
    for call in 0..40_000 {
        let pages = if call < 39_000 { &loaded } else { &partly };
        later += pages.checked().partition_point(|page| page.unwrap() < 20);
    }
    println!("{at_once} and {later}");
}
