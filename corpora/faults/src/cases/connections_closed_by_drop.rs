//! Closes its connections by dropping the map that holds them, and each says goodbye.
//! expect: hash-order

use std::collections::HashMap;

struct Connection(u8);

impl Drop for Connection {
    fn drop(&mut self) {
        println!("closed {}", self.0);
    }
}

pub fn main() {
    let mut open = HashMap::new(); // <- here
    for port in 0..8 {
        open.insert(port, Connection(port));
    }
    println!("{} open", open.values().count());
}
