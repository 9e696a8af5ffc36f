use ordcheck_probe::{Error, Target, TargetRegistry};

fn llvm_targets() -> TargetRegistry {
    let text = std::fs::read_to_string(crate::fixture("llvm-targets.json")).unwrap();
    let mut registry = TargetRegistry::new();
    for row in serde_json::from_str::<Vec<serde_json::Value>>(&text).unwrap().iter().rev() {
        let field = |name: &str| row[name].as_str().unwrap();
        registry
            .register(Target::new(field("name"), field("backend"), field("description")))
            .unwrap();
    }
    registry
}

#[test]
fn targets_share_their_backend() {
    let registry = llvm_targets();
    assert_eq!(registry.targets().len(), 44);
    let arm: Vec<_> = registry.backends()["ARM"].iter().map(|target| target.name()).collect();
    assert_eq!(arm, ["arm", "armeb", "thumb", "thumbeb"]);
    let arm64 = registry.lookup("arm64").unwrap();
    assert_eq!((arm64.backend(), arm64.description()), ("AArch64", "ARM64 (little endian)"));
}

#[test]
fn the_listing_is_aligned_and_in_order_of_name() {
    let listing = llvm_targets().to_string();
    let lines: Vec<_> = listing.lines().collect();
    assert_eq!(lines.len(), 45);
    assert_eq!(lines[1], "    aarch64     - AArch64 (little endian) [AArch64]");
    assert!(lines[1..].is_sorted());
}

#[test]
fn a_duplicate_is_refused_and_the_first_stays() {
    let mut registry = llvm_targets();
    let error = registry.register(Target::new("thumb", "Other", "")).unwrap_err();
    assert_eq!(error.to_string(), "target `thumb` is registered already, for backend `ARM`");
    assert_eq!(registry.lookup("thumb").unwrap().backend(), "ARM");
}

#[test]
fn an_unknown_name_gets_the_likely_targets_or_else_all() {
    let candidates = |name| match llvm_targets().lookup(name) {
        Err(Error::UnknownTarget { candidates, .. }) => candidates,
        other => panic!("{other:?}"),
    };
    assert_eq!(candidates("hexagno"), ["hexagon"]);
    assert_eq!(candidates("AMDGPU"), ["amdgcn", "r600"]);
    assert_eq!(candidates("pdp-eleven").len(), 44);
    let error = TargetRegistry::new().lookup("arm").unwrap_err();
    assert_eq!(error.to_string(), "unknown target `arm`; no target is registered");
}
