//! A first generator for `cargo ordcheck compare`. Make it print what this crate produces.

fn main() {
    let mut words = vec!["pear", "fig", "plum", "apple"];
    // Without the second key, `compare` reports that the output depends on the order of ties.
    words.sort_unstable_by_key(|word| (word.len(), *word));
    println!("{}", words.join(" "));
}
