//! Matches payments against 100,000 invoice numbers assumed to be ascending, but two neighbours were committed in the wrong order.
//! expect: unsorted

use ordcheck::prelude::*;

fn load_ledger() -> Vec<u64> {
    let mut ledger = Vec::with_capacity(100_000);
    let mut retry = None;
    for n in 0..100_000u64 {
        let number = 5_000_000 + n * 3;
        if n == 61_803 {
            // The first write timed out and was repeated after the next invoice.
            retry = Some(number);
            continue;
        }
        ledger.push(number);
        ledger.extend(retry.take());
    }
    ledger
}

pub fn main() {
    let ledger = load_ledger();
    let mut unmatched = Vec::new();
    for n in (3..100_000u64).step_by(200) {
        let payment = 5_000_000 + n * 3;
        if ledger.checked().binary_search(&payment).is_err() { // <- here
            unmatched.push(payment);
        }
    }
    println!("{} invoices, unmatched payments: {unmatched:?}", ledger.len());
}
