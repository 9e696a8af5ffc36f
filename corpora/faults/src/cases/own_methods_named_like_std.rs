//! Calls user-defined methods named sort, binary_search and partition_point that have nothing to do with slices, so nothing is wrong.
//! expect: clean

use ordcheck::prelude::*;
use std::ops::Deref;

struct Query {
    clauses: Vec<String>,
}

impl Query {
    fn sort(mut self, column: &str) -> Self {
        self.clauses.push(format!("order by {column}"));
        self
    }
}

/// Derefs to a slice, but its own methods take priority over the slice's.
struct Firmware(Vec<u8>);

impl Deref for Firmware {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Firmware {
    /// Searches the binary image for a byte.
    fn binary_search(&self, byte: &u8) -> Result<usize, usize> {
        self.iter().position(|b| b == byte).ok_or(self.len())
    }

    /// Offset at which the data partition begins.
    fn partition_point(&self) -> usize {
        usize::from(self[0])
    }
}

pub fn main() {
    let query = Query { clauses: vec!["select * from devices".to_string()] }.sort("serial");
    println!("{}", query.clauses.join(" "));
    let image = Firmware(vec![4, 0xff, 0x10, 0x7e, 0x02, 0x99]);
    println!("marker at {:?}", image.binary_search(&0x02));
    println!("data starts at {}", image.partition_point());
    println!("header ends at {}", image[..1].checked().partition_point(|&b| b < 8));
}
