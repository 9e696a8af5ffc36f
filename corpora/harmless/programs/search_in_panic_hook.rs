// A panic inside a panic hook cannot be caught, so a search there must not try an `eq` that std never calls.
use ordcheck::prelude::*;
use std::cmp::Ordering;

#[derive(Eq, PartialOrd)]
struct Code(u32);

impl Ord for Code {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialEq for Code {
    fn eq(&self, _: &Self) -> bool {
        unimplemented!()
    }
}

fn main() {
    std::panic::set_hook(Box::new(|_| {
        println!("{:?}", [Code(1), Code(4), Code(9)].checked().binary_search(&Code(4)));
    }));
    assert!(std::panic::catch_unwind(|| panic!()).is_err());
}
