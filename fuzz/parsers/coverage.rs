//! The probe's two files: coverage, which round-trips and adds up, and snapshots, which merge.
#![no_main]

use std::path::Path;

use ordcheck_fuzz::text::{file, folder};
use ordcheck_probe::__private::CoverageFile;
use ordcheck_probe::{Definition, Definitions, Error, Snapshot};

libfuzzer_sys::fuzz_target!(|input| {
    let path = file("probe-1.json", input);
    for error in [check_coverage(&path), check_snapshot(&path)].into_iter().filter_map(Result::err)
    {
        assert!(error.to_string().contains("probe-1.json`"), "{error}");
    }
});

fn check_coverage(path: &Path) -> Result<(), Error> {
    let coverage = CoverageFile::read(path)?;
    let json = coverage.to_json();
    assert_eq!(CoverageFile::read(&file("again.json", &json)).unwrap().to_json(), json);
    let cut = file("cut.json", &json.as_bytes()[..json.len() * 2 / 3]);
    assert!(matches!(CoverageFile::read(&cut), Err(Error::CutShort { .. })));

    for backend in &coverage.backends {
        let mut reversed = backend.clone();
        reversed.definitions.reverse();
        let mut sum = backend.clone();
        sum.absorb(&reversed, path).expect("the order of definitions does not matter");
        for (sum, one) in sum.definitions.iter().zip(&backend.definitions) {
            assert_eq!(sum.count, one.count.saturating_mul(2));
        }
    }
    if let [backend] = &coverage.backends[..] {
        let listed = backend.definitions.iter().map(|one| Definition::new(&one.name, "rules", 1));
        let usage = Definitions::new(&backend.backend, listed).unwrap().read_profile(path)?;
        assert!(usage.counts().iter().eq(backend.definitions.iter().map(|one| &one.count)));
    }
    Ok(())
}

fn check_snapshot(path: &Path) -> Result<(), Error> {
    let snapshot = Snapshot::read(path)?;
    let merged = Snapshot::read_records(folder()).expect("each record is readable");
    let calls = |snapshot: &Snapshot| {
        snapshot.phases.iter().map(|phase| phase.calls).fold(0, u64::saturating_add)
    };
    assert_eq!(calls(&merged), calls(&snapshot));
    assert!(merged.statistics.is_sorted_by(|a, b| (&a.group, &a.name) < (&b.group, &b.name)));

    let again = Snapshot::read(file("again.json", merged.to_json())).expect("a sum is readable");
    assert_eq!((calls(&again), &again.statistics), (calls(&merged), &merged.statistics));
    let tables = [merged.phase_table(), merged.phase_tree(), merged.statistics_table()].concat();
    assert!(merged.phases.iter().all(|phase| tables.contains(&phase.name)));
    Ok(())
}
