//! Call sites at which some check was not made, so that a pass says less about them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Place, plural};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct PartlyChecked {
    #[serde(flatten)]
    pub place: Place,
    pub operation: String,
    /// Whether some call got less than a whole audit.
    pub sampled: bool,
    /// The user's code that the checks stopped calling, since it panicked.
    pub dropped_checks: BTreeSet<String>,
}

/// Each site once, by place.
pub(super) fn merged(mut sites: Vec<PartlyChecked>) -> Vec<PartlyChecked> {
    sites.sort_by(|a, b| a.place.cmp(&b.place));
    sites.dedup_by(|next, first| {
        let is_same = next.place == first.place;
        if is_same {
            first.sampled |= next.sampled;
            first.dropped_checks.append(&mut next.dropped_checks);
        }
        is_same
    });
    sites
}

/// A remark on the sites that were sampled, and one on the checks that were dropped.
pub(super) fn notes(sites: &[PartlyChecked]) -> impl Iterator<Item = String> {
    let sampled = sites.iter().filter(|site| site.sampled).map(|site| site.place.to_string());
    let dropped = sites.iter().flat_map(|site| {
        site.dropped_checks.iter().map(move |check| format!("`{check}` at {}", site.place))
    });
    let sampled = first_few(sampled.collect()).map(|(count, list)| {
        format!("{} only sampled: {list}; the mode `full` checks every call", plural(count, "site"))
    });
    let dropped = first_few(dropped.collect()).map(|(count, list)| {
        format!("{} dropped, since the code that it calls panicked: {list}", plural(count, "check"))
    });
    sampled.into_iter().chain(dropped)
}

/// How many `items` there are, and a short list of them. `None` if there are none.
fn first_few(items: Vec<String>) -> Option<(usize, String)> {
    const SHOWN: usize = 3;
    let list = match items.len() {
        0 => return None,
        1..=SHOWN => items.join(", "),
        count => format!("{} and {} more", items[..SHOWN].join(", "), count - SHOWN),
    };
    Some((items.len(), list))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_site_and_check_is_counted_once_and_the_first_few_are_named() {
        let site = |(line, sampled, dropped): (u32, bool, &str)| PartlyChecked {
            place: Place { file: "a.rs".to_owned(), line, column: 0 },
            operation: "sort".to_owned(),
            sampled,
            dropped_checks: dropped.split_whitespace().map(str::to_owned).collect(),
        };
        let seen = [(4, true, ""), (2, false, "eq"), (2, true, "eq"), (1, true, ""), (3, true, "")];
        assert_eq!(
            notes(&merged(seen.map(site).into())).collect::<Vec<_>>(),
            [
                "4 sites only sampled: a.rs:1, a.rs:2, a.rs:3 and 1 more; \
                 the mode `full` checks every call",
                "1 check dropped, since the code that it calls panicked: `eq` at a.rs:2"
            ]
        );
        assert_eq!(notes(&[]).count(), 0);
    }
}
