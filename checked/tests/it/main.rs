//! Tests of checked slices, settings and records, through the public interface.

mod agreement;
#[cfg(any(feature = "expensive-checks", debug_assertions))]
mod checks {
    mod budget;
    mod panics;
    mod process;
    mod robustness;
    mod searches;
    mod shuffling;
    mod site_lists;
    mod sorts;

    use ordcheck::__private::as_new_process;
    use ordcheck::{FaultKind, Finding, Mode, Settings};

    fn findings<R>(mode: Mode, body: impl FnOnce() -> R) -> Vec<Finding> {
        // std's own sort may panic after the finding.
        let caught = || drop(std::panic::catch_unwind(std::panic::AssertUnwindSafe(body)));
        as_new_process(false, || Settings::new().mode(mode).show_values(true).capture(caught).1)
    }

    /// The one finding that `body` gives, which must be of `kind` under `cached` and `full` alike.
    #[track_caller]
    fn fault<R>(kind: FaultKind, body: impl Fn() -> R) -> Finding {
        assert_eq!(findings(Mode::Off, &body), []);
        let [cached, mut full] = [Mode::Cached, Mode::Full].map(|mode| findings(mode, &body));
        for found in [&cached, &full] {
            assert_eq!(
                found.iter().map(|finding| finding.kind).collect::<Vec<_>>(),
                [kind],
                "{found:#?}"
            );
            assert!(found[0].elements.len() <= 3);
        }
        full.remove(0)
    }

    /// The numbers below `len`, in no useful order.
    fn scrambled(len: u32) -> Vec<u32> {
        let mut numbers: Vec<u32> = (0..len).collect();
        numbers
            .sort_by_key(|n| n.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b));
        numbers
    }
}
