// A fuzzer's faulty input comes after many good ones.
use ordcheck::{Settings, prelude::*};

fn main() {
    let mut input = Vec::from_iter(0..1_000u32);
    let ((), findings) = Settings::new().capture(|| {
        for run in 0..=3_000 {
            if run == 3_000 {
                input.swap(700, 701);
            }
            let _ = input.checked().binary_search(&7);
        }
    });
    println!("{} finding", findings.len());
}
