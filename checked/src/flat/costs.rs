//! The paragraph on cost and bad input that methods of one sort have in common.

macro_rules! cost {
    (free) => {
        "**Cost:** O(1), with checks off or on. It compares nothing, so no input is bad."
    };
    (moves $cost:literal) => {
        concat!("**Cost:** ", $cost, ", with checks off or on. It compares nothing, so no input is bad.")
    };
    (allocates $cost:literal) => {
        concat!(
            "**Cost:** ", $cost, ", with checks off or on. **Bad input:** it panics if the capacity would ",
            "exceed `isize::MAX` bytes."
        )
    };
    (search) => {
        cost!(search "O(log n), or less with an index")
    };
    (search $cost:literal) => {
        concat!(
            "**Cost:** ", $cost, ". `cached` adds O(1) amortised, and `full` O(n). **Bad input:** a broken ",
            "order, a key that has changed or a `Borrow` form that disagrees is reported at the caller's ",
            "line if a check sees it. Otherwise the result is unspecified, but safe."
        )
    };
    (ends $cost:literal) => {
        concat!(cost!(search $cost), " Integers and strings are not checked here.")
    };
    (insert) => {
        concat!(
            cost!(search "O(log n) comparisons, and O(n) to move the later elements"),
            " The new element is checked against its neighbours on every call."
        )
    };
    (remove) => {
        cost!(search "O(log n) comparisons, and O(n) to move the later elements")
    };
    (algebra) => {
        cost!(search "O(n + m) in all, or O(m log(n / m)) where the larger side is only searched")
    };
    (bulk $cost:literal) => {
        concat!(
            "**Cost:** ", $cost, ". `cached` adds O(1) comparisons for each new element, amortised, and ",
            "`full` tests every pair of up to 5,000. **Bad input:** a broken order, or an `Ord` that ",
            "disagrees with `Eq`, is reported if a check sees it. Otherwise the order is unspecified. If a ",
            "comparison panics, no element that the container had is lost."
        )
    };
    (prove) => {
        "**Cost:** n - 1 comparisons. With checks on, the order's laws are audited as for a look-up. \
         **Bad input:** elements out of order are an `Err` in every build, and a broken order is \
         reported at the caller's line if a check sees it."
    };
}

pub(super) use cost;
