//! Applies numbered heating overrides so that the last wins, but takes them in the order that read_dir gives.
//! expect: dir-order

use std::path::Path;
use std::{env, fs, io, process};

fn install(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let overrides = [("10-base", 19), ("20-winter", 21), ("30-night", 16), ("40-guests", 22), ("50-away", 12)];
    for (name, degrees) in overrides {
        fs::write(folder.join(name), degrees.to_string())?;
    }
    Ok(())
}

fn target(folder: &Path) -> io::Result<u32> {
    let mut degrees = 18;
    for entry in fs::read_dir(folder)? { // <- here
        degrees = fs::read_to_string(entry?.path())?.parse().unwrap_or(degrees);
    }
    Ok(degrees)
}

pub fn main() {
    let folder = env::temp_dir().join(format!("heating-overrides-{}", process::id()));
    install(&folder).unwrap();
    let degrees = target(&folder);
    fs::remove_dir_all(&folder).unwrap();
    println!("heat to {} degrees", degrees.unwrap());
}
