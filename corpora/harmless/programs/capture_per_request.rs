// A service takes the findings of each request, and each request searches one large table.
use ordcheck::{Settings, prelude::*};

fn main() {
    let tables = [20, 1_000, 1_000_000].map(|len| Vec::from_iter((0..len).map(|key| (key, 1u32))));
    let mut hits = 0;
    for request in 0..150_000u32 {
        let table = &tables[request as usize % 3];
        let (found, findings) =
            Settings::new().capture(|| table.checked().binary_search_by_key(&(request % 20), |row| row.0));
        hits += usize::from(found.is_ok() && findings.is_empty());
    }
    println!("{hits} hits");
}
