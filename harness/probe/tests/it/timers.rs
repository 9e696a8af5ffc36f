//! Tests may share a process, so each has phases of its own.

use std::hint::black_box;
use std::thread;
use std::time::Duration;

use ordcheck::prelude::*;
use ordcheck_probe::{PhaseNode, Snapshot, Timing, phases, set_timing};

fn shape(node: &PhaseNode) -> String {
    let mut children: Vec<_> = node.children.iter().map(shape).collect();
    children.sort();
    format!("{} x{} [{}]", node.inclusive.name, node.inclusive.calls, children.join(", "))
}

fn root(snapshot: &Snapshot, name: &str) -> PhaseNode {
    snapshot.tree.iter().find(|node| node.inclusive.name == name).unwrap().clone()
}

#[test]
fn phases_of_two_enums_nest_and_their_exclusive_times_make_the_total() {
    phases! {
        enum Driver { Compile }
        enum Pass { Wait => "Wait for input" }
    }
    set_timing(Timing::Trace);
    Driver::Compile.time(|| Pass::Wait.time(|| thread::sleep(Duration::from_millis(5))));

    let snapshot = Snapshot::take();
    let tree = root(&snapshot, "Compile");
    assert_eq!(shape(&tree), "Compile x1 [Wait for input x1 []]");
    let [outer, inner] = ["Compile", "Wait for input"].map(|name| snapshot.phase(name).unwrap());
    assert!(inner.wall_seconds >= 0.005);
    assert!((outer.wall_seconds + inner.wall_seconds - tree.inclusive.wall_seconds).abs() < 1e-9);
}

#[test]
fn a_panic_closes_the_phases_that_it_unwinds() {
    phases! { enum Phase { Guarded, Failing, Recovery } }
    set_timing(Timing::Trace);
    Phase::Guarded.time(|| {
        std::panic::catch_unwind(|| Phase::Failing.time(|| panic!("on purpose"))).unwrap_err();
        Phase::Recovery.time(|| ());
    });
    let tree = root(&Snapshot::take(), "Guarded");
    assert_eq!(shape(&tree), "Guarded x1 [Failing x1 [], Recovery x1 []]");
}

#[test]
fn deep_recursion_is_one_node() {
    phases! { enum Phase { Descend } }
    fn descend(depth: u32) {
        let _timer = Phase::Descend.start();
        if depth > 1 {
            descend(depth - 1);
        }
    }
    set_timing(Timing::Trace);
    descend(1000);
    let snapshot = Snapshot::take();
    let tree = root(&snapshot, "Descend");
    assert_eq!(shape(&tree), "Descend x1000 []");
    assert_eq!(&tree.inclusive, snapshot.phase("Descend").unwrap());
}

#[test]
fn assigning_a_new_timer_moves_to_the_next_phase() {
    phases! { enum Phase { Steps, First, Second } }
    set_timing(Timing::Trace);
    Phase::Steps.time(|| {
        let mut timer = Phase::First.start();
        black_box(&timer);
        timer = Phase::Second.start();
        drop(timer);
    });
    assert_eq!(shape(&root(&Snapshot::take(), "Steps")), "Steps x1 [First x1 [], Second x1 []]");
}

#[test]
fn threads_have_their_own_stacks_and_running_phases_are_counted() {
    phases! { enum Phase { Spawn, Worker } }
    set_timing(Timing::Trace);
    let _running = Phase::Spawn.start();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| Phase::Worker.time(|| thread::sleep(Duration::from_millis(2))));
        }
    });
    let snapshot = Snapshot::take();
    assert_eq!(shape(&root(&snapshot, "Spawn")), "Spawn x1 []");
    assert_eq!(shape(&root(&snapshot, "Worker")), "Worker x4 []");
    assert!(snapshot.phase("Spawn").unwrap().wall_seconds >= 0.002);
    assert!(snapshot.phase("Worker").unwrap().wall_seconds >= 0.008);
}

#[test]
fn check_work_and_cpu_time_go_to_the_innermost_phase() {
    phases! { enum Phase { Around, Search } }
    set_timing(Timing::Trace);
    let table: Vec<u32> = (0..1000).collect();
    let before = ordcheck::check_work();
    ordcheck::Settings::current().mode(ordcheck::Mode::Full).scope(|| {
        let _around = Phase::Around.start();
        let _search = Phase::Search.start();
        (0..100).for_each(|n| assert!(table.checked().binary_search(&n).is_ok()));
    });
    let work = ordcheck::check_work() - before;
    assert_eq!(work > 0, ordcheck::CHECKS_COMPILED_IN);

    let snapshot = Snapshot::take();
    assert_eq!(snapshot.phase("Search").unwrap().check_work, work);
    assert_eq!(snapshot.phase("Around").unwrap().check_work, 0);
    assert_eq!(root(&snapshot, "Around").inclusive.check_work, work);
    // Windows counts CPU time in ticks of 16 ms.
    assert!(cfg!(windows) || snapshot.phase("Search").unwrap().cpu_seconds() > 0.0);
}

#[test]
fn the_trace_has_nested_spans_on_a_named_track() {
    phases! { enum Phase { Outer => "Say \"outer\"", Inner } }
    set_timing(Timing::Trace);
    let work =
        || Phase::Outer.time(|| Phase::Inner.time(|| thread::sleep(Duration::from_millis(2))));
    thread::Builder::new().name("traced".into()).spawn(work).unwrap().join().unwrap();

    let trace: serde_json::Value = serde_json::from_str(&ordcheck_probe::chrome_trace()).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let track = events.iter().find(|event| event["args"]["name"] == "traced").unwrap();
    let spans: Vec<_> =
        events.iter().filter(|e| e["ph"] == "X" && e["tid"] == track["tid"]).collect();
    let [outer, inner] = spans[..] else { panic!("{spans:?}") };
    assert_eq!([&outer["name"], &inner["name"]], ["Say \"outer\"", "Inner"]);
    let micros = |span: &serde_json::Value, field: &str| span[field].as_f64().unwrap();
    assert!(micros(inner, "dur") >= 2000.0);
    assert!(micros(outer, "ts") <= micros(inner, "ts"));
    assert!(
        micros(inner, "ts") + micros(inner, "dur") <= micros(outer, "ts") + micros(outer, "dur")
    );
}
