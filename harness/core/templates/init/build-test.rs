//! Checks that no build script or procedural macro makes this build irreproducible.

#[test]
fn the_build_is_reproducible() {
    let status = std::process::Command::new(env!("CARGO"))
        .args(["ordcheck", "build", "--workspace"])
        .status()
        .expect("cannot run cargo");
    assert!(status.success(), "the installed `cargo ordcheck build` did not pass");
}
