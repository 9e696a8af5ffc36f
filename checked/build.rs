//! Tells the drop-in collections which of std's later additions this compiler has.

use std::env;
use std::process::Command;

fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
    // An early nightly lacks most of what its release will have.
    Some(minor - u32::from(version.contains("nightly") || version.contains("dev")))
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let minor = minor_version();
    for least in [91, 94] {
        println!("cargo::rustc-check-cfg=cfg(rust_1_{least})");
        if minor >= Some(least) {
            println!("cargo::rustc-cfg=rust_1_{least}");
        }
    }
}
