//! What a timer and a counter cost, beside a plain and an atomic increment.
//!
//! Sides take turns, and each keeps its fastest round, so a busy machine slows none of them more
//! than the others. Exits with 1 if a target is missed.

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use ordcheck_probe::{Counter, CounterFamily, Timing, set_timing};

ordcheck_probe::phases! { enum Phase { Step } }
ordcheck_probe::counter_keys! {
    enum Side { Top, Bottom }
    enum Reason { Stall, Pressure, Path, Order }
}
static STEPS: Counter = Counter::new("bench", "steps", "Steps");
static PICKS: CounterFamily<(Side, Reason)> = CounterFamily::new("bench", "picks", "Picks");
static SHARED: AtomicU64 = AtomicU64::new(0);

const ROUNDS: usize = 200;
const TIMER_OFF_TARGET_NANOS: f64 = 2.0;
const COUNTER_TARGET_RATIO: f64 = 2.0;

/// Nanoseconds a step, the loop's own cost included.
#[inline(never)]
fn time(steps: usize, step: impl Fn(usize)) -> f64 {
    let start = Instant::now();
    for index in 0..steps {
        step(index);
        black_box(());
    }
    start.elapsed().as_nanos() as f64 / steps as f64
}

fn timer(timing: Timing, steps: usize) -> f64 {
    set_timing(timing);
    time(steps, |_| Phase::Step.time(|| black_box(())))
}

fn main() -> ExitCode {
    const STEPS_A_ROUND: usize = 100_000;
    let key = |index: usize| (Side::ALL[index / 4 % 2], Reason::ALL[index % 4]);
    let sides: [(&str, &dyn Fn() -> f64); 6] = [
        ("plain increment in memory", &|| {
            time(STEPS_A_ROUND, |_| SHARED.store(SHARED.load(Relaxed) + 1, Relaxed))
        }),
        ("Counter::increment", &|| time(STEPS_A_ROUND, |_| STEPS.increment())),
        ("timer, switched off", &|| timer(Timing::Off, STEPS_A_ROUND)),
        ("CounterFamily::increment", &|| time(STEPS_A_ROUND, |index| PICKS.increment(key(index)))),
        ("atomic increment, uncontended", &|| {
            time(STEPS_A_ROUND, |_| _ = SHARED.fetch_add(1, Relaxed))
        }),
        ("timer, switched on", &|| timer(Timing::On, 200)),
    ];
    let mut best = [f64::INFINITY; 6];
    for _ in 0..ROUNDS {
        for ((_, side), best) in sides.iter().zip(&mut best) {
            *best = best.min(side());
        }
    }

    let [plain, counter, timer_off, ..] = best;
    for ((name, _), nanos) in sides.iter().zip(best) {
        println!("{name:30} {nanos:8.2} ns {:8.2}x", nanos / plain);
    }
    assert_eq!(STEPS.get(), (ROUNDS * STEPS_A_ROUND) as u64);

    let counter_is_cheap = counter <= plain * COUNTER_TARGET_RATIO;
    if cfg!(debug_assertions) || (timer_off < TIMER_OFF_TARGET_NANOS && counter_is_cheap) {
        return ExitCode::SUCCESS;
    }
    eprintln!(
        "missed a target: a timer that is off under {TIMER_OFF_TARGET_NANOS} ns; \
         a counter within {COUNTER_TARGET_RATIO} plain increments"
    );
    ExitCode::FAILURE
}
