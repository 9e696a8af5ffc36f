//! What to do when one call site does most of the check work.

use super::SiteCost;

use crate::report::{Mode, percent, rounded};

const DOMINANT_SHARE: f64 = 0.5;
/// Less work than this takes about a tenth of a millisecond, whatever its share.
const LEAST_WORK: u64 = 100_000;

/// Advice on the first of the ranked `sites` of a run in `mode`, if it dominates.
pub(super) fn advise(mode: Mode, sites: &[SiteCost]) -> Option<String> {
    let site =
        sites.first().filter(|site| site.share > DOMINANT_SHARE && site.work >= LEAST_WORK)?;
    let share = format!("{} of the check work under `{mode}`", percent(site.share));
    Some(if site.is_through_std() {
        format!(
            "Calls of `{}` do {share}, and std hides their callers. Call the container's own \
             method, such as `SortedSet::from_iter`, to give each its line.",
            site.operation
        )
    } else {
        format!("`{}:{}` does {share}. {}", site.file, site.line, remedy(mode, site))
    })
}

fn remedy(mode: Mode, site: &SiteCost) -> String {
    let (calls, len, operation) = (rounded(site.calls), rounded(site.mean_len()), &*site.operation);
    let is_search = operation.starts_with("binary_search") || operation == "partition_point";
    let is_sort = operation.starts_with("sort") || operation.starts_with("select_nth");
    let is_full = mode == Mode::Full;
    let remedy = if site.calls == 1 {
        format!("It is one `{operation}` of {len} elements, so no check is repeated.")
    } else if is_search {
        format!(
            "{calls} searches re-check slices of {len} elements on average. If they are the same \
             few sets, hold them in a `SortedSet`, or borrow them through `Sorted::new`: \
             either proves the order once."
        )
    } else if is_sort {
        format!(
            "{calls} calls of `{operation}` each test the comparator on some {len} elements. \
             If the data changes little between them, keep it in a `SortedVec`."
        )
    } else {
        let flat = " A `SortedSet` or `SortedMap` of integers or strings needs no audit.";
        format!(
            "{calls} calls of `{operation}` audit a container of {len} elements on average.{}",
            if is_full { "" } else { flat }
        )
    };
    if is_full {
        remedy + " Only `cached` keeps a proof and a budget; `full` checks every call afresh."
    } else {
        remedy
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(operation: &str, calls: u64, work: u64, share: f64) -> [SiteCost; 1] {
        let (file, operation) = ("src/infer.rs".to_owned(), operation.to_owned());
        let total_len = calls * 146;
        [SiteCost {
            file,
            line: 7,
            operation,
            calls,
            total_len,
            work,
            share,
            ..SiteCost::default()
        }]
    }

    #[test]
    fn the_remedy_fits_the_operation() {
        for (operation, calls, expected) in [
            ("binary_search", 131_648_234, "131M searches re-check slices of 146 elements"),
            ("partition_point", 900, "hold them in a `SortedSet`"),
            ("sort_by", 900, "keep it in a `SortedVec`. Only `cached`"),
            ("BTreeSet::insert", 900, "audit a container"),
            ("binary_search", 1, "no check is repeated"),
        ] {
            let advice = advise(Mode::Full, &site(operation, calls, 5_000_000, 0.97)).unwrap();
            assert!(
                advice.starts_with("`src/infer.rs:7` does 97.0% of the check work under `full`.")
            );
            assert!(advice.contains(expected), "{advice}");
        }
    }

    #[test]
    fn a_line_inside_std_is_never_named() {
        for root in ["/rustc/5980", r"C:\rust\lib\rustlib\src\rust"] {
            let mut sites = site("collect", 900, 5_000_000, 0.97);
            sites[0].file = format!("{root}/library/core/src/iter/traits/iterator.rs");
            let shown = advise(Mode::Full, &sites).unwrap() + &sites[0].place();
            assert!(shown.contains("from_iter") && !shown.contains("iterator.rs"), "{shown}");
        }
    }

    #[test]
    fn a_small_share_or_a_small_cost_gets_no_advice() {
        assert_eq!(advise(Mode::Full, &site("binary_search", 900, 5_000_000, 0.5)), None);
        assert_eq!(advise(Mode::Full, &site("binary_search", 9, 500, 1.0)), None);
        assert_eq!(advise(Mode::Full, &[]), None);
    }
}
