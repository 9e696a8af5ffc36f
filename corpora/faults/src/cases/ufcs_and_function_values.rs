//! Sorts and searches through fully qualified paths, turbofish and function values instead of method syntax, and nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use ordcheck::collections::{BTreeSet, VecDeque};

pub fn main() {
    let mut depths = vec![40, 5, 25, 10];
    <[i32]>::sort(&mut depths);
    println!("{:?}", <[i32]>::binary_search(&depths, &25));
    println!("{}", <[_]>::partition_point(&depths, |&d| d < 20));

    let mut rows = vec![vec![3, 1, 2], vec![9, 7], vec![]];
    rows.iter_mut().map(Vec::as_mut_slice).for_each(<[u8]>::sort_unstable);
    rows.checked_mut().sort_by_key::<usize, _>(Vec::len);
    println!("{rows:?}");

    let find: fn(&[i32], &i32) -> Result<usize, usize> = <[i32]>::binary_search;
    println!("{:?}", find(&depths, &11));

    let ring = VecDeque::from(depths);
    println!("{:?}", VecDeque::binary_search(&ring, &40));

    let mut seen = BTreeSet::<i32>::new();
    BTreeSet::insert(&mut seen, 7);
    println!("{}", BTreeSet::contains(&seen, &7));
}
