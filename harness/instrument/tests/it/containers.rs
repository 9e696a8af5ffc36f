use crate::project::{Project, Run, text};

pub(crate) fn the_facades_types_are_stds_in_all_that_a_program_can_see() {
    let mut project = Project::new("parity.txt");
    project.settings = vec![("ORDCHECK_MODE", "cached".into())];
    let (checked, plain) = (project.checked("run"), project.plain("run"));
    let (checked, plain) = (checked.expect_success(), plain.expect_success());
    let pairs = checked.results().into_iter().zip(plain.results());
    let differing: Vec<_> = pairs.filter(|(ours, theirs)| ours != theirs).collect();
    assert!(differing.is_empty(), "{differing:#?}");
    assert_eq!(checked.results().len(), plain.results().len());
    assert_eq!(checked.records("finding").count(), 0);
}

pub(crate) fn every_order_comes_from_the_seed_and_is_one_that_std_could_give() {
    let mut project = Project::new("orders.txt");
    let mut run = |seed: &str, sites: &str| {
        project.settings =
            vec![("ORDCHECK_SHUFFLE_SEED", seed.into()), ("ORDCHECK_SITES", sites.into())];
        project.checked("run").expect_success()
    };
    let line = |run: &Run, start: &str| {
        run.output.lines().find(|line| line.starts_with(start)).unwrap().to_owned()
    };
    let (unshuffled, control) = (run("", ""), run("1", "none"));
    assert_eq!(unshuffled.results(), control.results());
    assert_ne!(line(&unshuffled, "random"), line(&control, "random"));
    assert_eq!(line(&unshuffled, "two tables"), "two tables agree: false");

    // Even two entries change places.
    let first = run("1", "");
    for (shuffled, unshuffled) in first.results().into_iter().zip(unshuffled.results()) {
        assert_ne!(shuffled, unshuffled);
    }
    assert_eq!(line(&run("3", ""), "two tables"), "two tables agree: true");
    let random = run("4", "");
    assert_eq!(random.results(), run("4", "").results());
    assert_ne!(random.results(), first.results());

    let fixed = control.records("table").find(|table| table["fixed"] == true).unwrap();
    let one_type = run("1", &text(&fixed["site"]));
    let moved = one_type.results().into_iter().zip(unshuffled.results()).map(|(a, b)| a != b);
    assert_eq!(Vec::from_iter(moved)[..4], [false, true, false, false]);
}

pub(crate) fn faulty_hash_keys_are_found_and_lawful_ones_are_not() {
    let mut project = Project::new("hash_keys.txt");
    for mode in ["cached", "full"] {
        project.settings = vec![("ORDCHECK_MODE", mode.into())];
        let run = project.checked("run").expect_success();
        let findings = run.findings(&project);
        assert_eq!(findings.len(), 5, "{findings:#?}");
        assert!(findings.iter().all(|(kind, line)| line.ends_with(kind)), "{findings:#?}");
        assert!(!run.output.contains("panicked"), "{}", run.output);
        let witness = text(&run.records("finding").next().unwrap()["witness"]);
        assert_eq!(
            witness,
            r#"AnyCase("ada") hashes differently from a key that it equals, AnyCase("Ada")"#
        );
    }
}
