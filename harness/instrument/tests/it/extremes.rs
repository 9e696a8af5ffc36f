use crate::project::Project;

pub(crate) fn extremes_find_faults_and_call_what_std_would() {
    let project = Project::new("extremes.txt");
    let run = project.checked("run").expect_success();
    assert!(!run.output.contains("warning"), "{}", run.output);
    assert_eq!(run.results(), project.plain("run").expect_success().results());
    assert!(run.sites.sites.iter().all(|site| site.skipped.is_none()), "{:#?}", run.sites);

    project.assert_marked_findings(&run);
    assert!(run.records("finding").all(|found| !found["witness"].to_string().contains("of type")));
}

pub(crate) fn plain_values_are_compiled_once_and_unchanged() {
    let project = Project::new("extremes.txt");
    let has_copy = || {
        let run = project.checked("run").expect_success();
        assert!(run.sites.sites.is_empty() && run.records("site").next().is_none());
        let mut files = walkdir::WalkDir::new(project.path("target")).into_iter().flatten();
        files.any(|file| file.file_name() == "main.rs")
    };
    let calls = "let v = [1, 2]; let _ = (v.iter().max(), v[0].min(v[1]), std::cmp::max(1, 2));";
    project.write("src/main.rs", &format!("fn main() {{ {calls} }}"));
    assert!(!has_copy());
    // Now rustc must be asked, and still nothing is checked.
    project.edit("src/main.rs", "fn main", "pub fn f<T: Ord>() {} fn main");
    assert!(has_copy());
    // A call that cannot be renamed is counted, since its type may have an order of its own.
    let shown = "f<T: Ord + std::fmt::Debug>(a: T, b: T) { dbg!(a.max(b)); }";
    project.edit("src/main.rs", "f<T: Ord>() {}", shown);
    let sites = project.checked("run").expect_success().sites.sites;
    assert!(matches!(&sites[..], [site] if site.skipped.is_some()), "{sites:#?}");
}
