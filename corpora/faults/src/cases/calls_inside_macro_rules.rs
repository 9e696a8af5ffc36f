//! Builds and queries lookup tables through macros, including one that stringifies a call and one that takes the method name, and nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;

macro_rules! sorted {
    ($($item:expr),* $(,)?) => {{
        let mut items = vec![$($item),*];
        items.checked_mut().sort();
        items
    }};
}

macro_rules! call {
    ($target:expr, $method:ident $(, $arg:expr)*) => {
        $target.$method($($arg),*)
    };
}

macro_rules! show {
    ($value:expr) => {
        println!("{} = {:?}", stringify!($value), $value)
    };
}

pub fn main() {
    let ports = sorted![443, 22, 8080, 80];
    let mut units = sorted!["ms", "s", "h", "min"];
    let ports = ports.checked();
    show!(ports.binary_search(&443));
    assert!(matches!(units.checked().binary_search(&"h"), Ok(0)));
    call!(units.checked_mut(), sort_by_key, |unit: &&str| unit.len());
    println!("{units:?} {:?}", call!(ports, binary_search, &81));
    println!("hint: call .sort() before .binary_search(&x)");
}
