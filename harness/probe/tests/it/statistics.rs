use std::thread;

use ordcheck_probe::{Counter, CounterFamily, Snapshot};

ordcheck_probe::counter_keys! {
    enum Stage { PreRa => "pre-RA", PostRa => "post-RA" }
    enum Side { Top, Bottom }
    // As many reasons as LLVM's machine scheduler has.
    enum Reason {
        NoCandidate, OnlyOne, PhysicalRegister, RegisterExcess, RegisterCritical, Stall, Cluster,
        Weak, RegisterMax, ResourceReduce, ResourceDemand, BottomHeight, BottomPath, TopDepth,
        TopPath, NodeOrder, FirstValid,
    }
}

#[test]
fn one_family_counts_every_reason_for_a_pick_by_stage_and_side() {
    static PICKS: CounterFamily<(Stage, Side, Reason)> =
        CounterFamily::new("sched", "picks", "Picks");

    let mut expected = Vec::new();
    for stage in Stage::ALL {
        for side in Side::ALL {
            for reason in Reason::ALL {
                // Each key gets a count of its own, so that no two can share a cell unnoticed.
                let picks = expected.len() as u64 + 1;
                (0..picks).for_each(|_| PICKS.increment((stage, side, reason)));
                expected.push((format!("picks.{stage:?}.{side:?}.{reason:?}"), picks));
            }
        }
    }

    assert_eq!(expected.len(), 2 * 2 * 17);
    expected.sort();
    let mut counted = Snapshot::take().statistics;
    counted.retain(|statistic| statistic.group == "sched");
    assert_eq!(counted.iter().map(|s| (s.name.clone(), s.value)).collect::<Vec<_>>(), expected);
    assert_eq!(counted[0].description, "Picks: post-RA, Bottom, BottomHeight");
    assert_eq!(PICKS.get((Stage::PreRa, Side::Top, Reason::Stall)), 6);
}

#[test]
fn counts_are_exact_while_threads_come_and_go_and_outgrow_their_tables() {
    static SMALL: Counter = Counter::new("threads", "small", "");
    static LARGE: CounterFamily<(Reason, Reason, Side, Side)> =
        CounterFamily::new("threads", "large", "");
    let last = (Reason::FirstValid, Reason::FirstValid, Side::Bottom, Side::Bottom);
    for _ in 0..3 {
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    (0..20_000).for_each(|_| SMALL.increment());
                    LARGE.add(last, 5);
                    (0..20_000).for_each(|_| SMALL.increment());
                });
            }
        });
    }
    assert_eq!((SMALL.get(), LARGE.get(last)), (3 * 8 * 40_000, 3 * 8 * 5));
}

#[test]
fn a_count_made_while_a_thread_is_torn_down_is_kept() {
    static LATE: Counter = Counter::new("teardown", "late", "");
    struct CountsOnDrop;
    impl Drop for CountsOnDrop {
        fn drop(&mut self) {
            LATE.add(10);
        }
    }
    thread_local!(static BEFORE: CountsOnDrop = const { CountsOnDrop });
    thread_local!(static AFTER: CountsOnDrop = const { CountsOnDrop });
    let work = || {
        BEFORE.with(|_| LATE.increment());
        AFTER.with(|_| ());
    };
    thread::spawn(work).join().unwrap();
    assert_eq!(LATE.get(), 21);
}

#[test]
fn zeros_are_left_out_and_namesakes_are_added() {
    static UNTOUCHED: Counter = Counter::new("names", "untouched", "");
    static HERE: Counter = Counter::new("names", "twice", "");
    static THERE: Counter = Counter::new("names", "twice", "");
    assert_eq!(UNTOUCHED.get(), 0);
    UNTOUCHED.add(0);
    HERE.add(2);
    THERE.add(3);
    let all = Snapshot::take().statistics;
    let ours: Vec<_> =
        all.iter().filter(|s| s.group == "names").map(|s| (s.key(), s.value)).collect();
    assert_eq!(ours, [("names.twice".to_owned(), 5)]);
}
