//! Looks up String, PathBuf, Vec and newtype keys through their borrowed forms, which all order the same way, so nothing is wrong.
//! expect: clean

use std::borrow::Borrow;
use ordcheck::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Included};
use std::path::{Path, PathBuf};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Section(String);

impl Borrow<str> for Section {
    fn borrow(&self) -> &str {
        &self.0
    }
}

pub fn main() {
    let mut settings: BTreeMap<String, u32> = BTreeMap::new();
    for (key, value) in [("net.retries", 3), ("Log.level", 2), ("net.timeout", 30), ("ui.zoom", 1)] {
        settings.insert(key.to_string(), value);
    }
    println!("{:?} {:?}", settings.get("ui.zoom"), settings.get("log.level"));
    for (key, value) in settings.range::<str, _>((Included("net."), Excluded("net/"))) {
        println!("{key} = {value}");
    }

    let mut sections: BTreeSet<Section> = ["ui", "Log", "net"].map(|s| Section(s.into())).into();
    println!("{} {}", sections.remove("Log"), sections.contains("net"));

    let paths: BTreeSet<PathBuf> = ["a/b", "a-b", "a.b"].iter().map(PathBuf::from).collect();
    println!("{}", paths.contains(Path::new("a/b")));

    let magic = BTreeSet::from([vec![0x1f, 0x8b], vec![0x50, 0x4b]]);
    println!("{}", magic.contains(&[0x50u8, 0x4b][..]));
}
