//! Checks which fonts are installed, but the list is sorted ignoring case and then searched by raw bytes.
//! expect: unsorted

use ordcheck::prelude::*;

fn installed_fonts() -> Vec<String> {
    let names = ["Serif", "mono", "Display", "cursive", "Rounded", "emoji", "Narrow", "symbol"];
    let mut fonts: Vec<String> = names.iter().map(|n| n.to_string()).collect();
    fonts.checked_mut().sort_by_key(|name| name.to_lowercase());
    fonts
}

pub fn main() {
    let fonts = installed_fonts();
    println!("menu: {}", fonts.join(" | "));
    for wanted in ["Serif", "cursive", "Display", "Wide"] {
        let found = fonts.checked().binary_search_by(|f| f.as_str().cmp(wanted)); // <- here
        println!("{wanted}: {}", if found.is_ok() { "installed" } else { "missing" });
    }
}
