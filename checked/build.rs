//! Tells the library what it cannot see for itself: which of std's later additions this compiler has,
//! how std searches, and whether the build is optimised.

#[path = "src/bisect.rs"]
mod bisect;

use std::env;
use std::process::Command;

fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    let minor: u32 = version.split('.').nth(1)?.parse().ok()?;
    // An early nightly lacks most of what its release will have.
    Some(minor - u32::from(version.contains("nightly") || version.contains("dev")))
}

/// Whether our search makes std's probes and gives its result, wherever in the slice that lies.
fn bisects_like_std() -> bool {
    let bytes = vec![0_u8; (1 << 20) + 3];
    (0..70).chain([1_000, bytes.len()]).all(|len| {
        let items = &bytes[..len];
        (0..=2 * len).step_by(1 + len / 70 * 2).all(|wanted| {
            let (mut ours, mut stds) = (Vec::new(), Vec::new());
            let side = |probes: &mut Vec<usize>, item: &u8| {
                let place = std::ptr::from_ref(item).addr() - items.as_ptr().addr();
                probes.push(place);
                // Pairs of elements tie, and every other query is absent.
                (place / 2 * 4 + 1).cmp(&wanted)
            };
            bisect::search_by(items, |item| side(&mut ours, item))
                == items.binary_search_by(|item| side(&mut stds, item))
                && ours == stds
        })
    })
}

fn set_cfg(name: &str, is_set: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if is_set {
        println!("cargo::rustc-cfg={name}");
    }
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let minor = minor_version();
    for least in [91, 94] {
        set_cfg(&format!("rust_1_{least}"), minor >= Some(least));
    }
    set_cfg("bisects_like_std", bisects_like_std());
    set_cfg("unoptimized", env::var_os("OPT_LEVEL").is_some_and(|level| level == "0"));
}
