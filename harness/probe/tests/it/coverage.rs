use std::process::Stdio;
use std::sync::LazyLock;

use ordcheck_probe::{CoverageRecorder, Definition, Definitions};

use crate::child;

fn rules(backend: &str, rules: &[(&str, &str)]) -> Definitions {
    let numbered = rules.iter().zip(1..);
    let each = numbered
        .map(|(&(name, text), line)| Definition::new(name, "x.rules", line).with_text(text));
    Definitions::new(backend, each).unwrap()
}

const RULES: &[(&str, &str)] = &[("add", "a + b"), ("mul", "a * b"), ("neg", "-a")];

#[test]
fn processes_threads_and_backends_record_at_once_without_loss_or_mixing() {
    if child::role().is_some() {
        static NEVER_DROPPED: LazyLock<CoverageRecorder> =
            LazyLock::new(|| rules("ARM", RULES).recorder());
        let dropped = rules("X86", RULES).recorder();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..1000).for_each(|_| NEVER_DROPPED.hit(0)));
                scope.spawn(|| (0..10).for_each(|_| dropped.hit(2)));
            }
        });
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("made/on/demand");
    let start = |_| {
        let mut command = child::command("record");
        command.env("ORDCHECK_COVERAGE_DIR", &records).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut process in (0..8).map(start).collect::<Vec<_>>() {
        assert!(process.wait().unwrap().success());
    }

    let total = |backend| {
        let mut sum = [0; 3];
        for record in records.read_dir().unwrap() {
            let usage = rules(backend, RULES).read_profile(record.unwrap().path()).unwrap();
            sum.iter_mut().zip(usage.counts()).for_each(|(sum, count)| *sum += count);
        }
        sum
    };
    assert_eq!([total("ARM"), total("X86")], [[32_000, 0, 0], [0, 0, 320]]);
}

#[test]
fn counts_follow_names_through_a_reordering_but_not_through_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let recorder = rules("ARM", RULES).recorder();
    [0, 0, 1].into_iter().for_each(|rule| recorder.hit(rule));
    assert_eq!(recorder.usage().counts(), [2, 1, 0]);
    let path = recorder.save_in(&folder).unwrap();
    let read = |now: &[(&str, &str)]| rules("ARM", now).read_profile(&path);

    assert_eq!(read(&[RULES[2], RULES[0], RULES[1]]).unwrap().counts(), [0, 2, 1]);
    for (now, difference) in [
        (&RULES[..2], "`neg` is gone"),
        (&[RULES[0], RULES[1], RULES[2], ("not", "!a")], "it lacks `not`"),
        (&[RULES[0], ("mul", "b * a"), RULES[2]], "`mul` has changed"),
    ] {
        let error = read(now).unwrap_err().to_string();
        assert!(error.contains("is stale") && error.contains(difference), "{error}");
    }
}

#[test]
fn a_name_defined_twice_is_refused_with_both_places() {
    let twice = [Definition::new("add", "a.rules", 3), Definition::new("add", "b.rules", 9)];
    let error = Definitions::new("ARM", twice).unwrap_err();
    assert_eq!(error.to_string(), "b.rules:9: `add` is defined already, at a.rules:3");
}
