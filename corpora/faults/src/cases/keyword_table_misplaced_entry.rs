//! Quotes column names that are reserved words, but "offset" was added to the hand-sorted table after "order".
//! expect: unsorted

use ordcheck::prelude::*;

// Keep in alphabetical order.
static RESERVED: &[&str] = &[
    "and", "as", "by", "delete", "from", "group", "having", "insert", "join", "limit", "not", "or",
    "order", "offset", "select", "table", "update", "where",
];

fn is_reserved(word: &str) -> bool {
    RESERVED.checked().binary_search(&word).is_ok() // <- here
}

pub fn main() {
    let columns = ["id", "group", "offset", "total", "order"];
    let quoted: Vec<String> = columns
        .iter()
        .map(|c| if is_reserved(c) { format!("\"{c}\"") } else { c.to_string() })
        .collect();
    println!("select {} from sales", quoted.join(", "));
}
