// A grandchild with a cleared environment makes a faulty search.
use ordcheck::prelude::*;
use std::process::Command;

fn main() {
    let program = std::env::current_exe().unwrap();
    match std::env::args().nth(1).as_deref() {
        None => drop(Command::new(program).arg("child").env_clear().status()),
        Some("child") => drop(Command::new(program).arg("grandchild").status()),
        _ => println!("{} {:?}", ordcheck::mode().name(), [5, 1, 3, 0].checked().binary_search(&9)),
    }
}
