//! Makes one finding of all the sites that one `impl` breaks.

use std::cmp::Reverse;

use super::{Finding, Related};

/// `findings`, in which those of one kind that blame the same `impl`s stand once, where the first
/// stood. The most serious site leads, and names the others.
pub(super) fn by_impl(findings: Vec<Finding>) -> Vec<Finding> {
    let mut groups: Vec<Vec<Finding>> = Vec::new();
    for finding in findings {
        let is_its = |group: &&mut Vec<Finding>| {
            (group[0].kind, &group[0].impls) == (finding.kind, &finding.impls)
        };
        let known = if finding.impls.is_empty() { None } else { groups.iter_mut().find(is_its) };
        match known {
            Some(group) => group.push(finding),
            None => groups.push(vec![finding]),
        }
    }
    groups.into_iter().filter_map(merged).collect()
}

fn merged(mut sites: Vec<Finding>) -> Option<Finding> {
    // Tests meet their sites in any order, and the report must not follow that. Only the leading
    // site's notes are kept, such as a property test's smallest input.
    sites.sort_by_key(|it| {
        (
            Reverse(it.severity),
            it.notes.is_empty(),
            it.user_line.as_ref().map(|it| it.place.clone()),
            it.place(),
        )
    });
    sites.into_iter().reduce(|mut all, site| {
        let operation = site.operation.as_deref().unwrap_or_default();
        let own = site.place().map(|place| (place, format!("it also breaks the `{operation}`")));
        let users = site.user_line.filter(|it| Some(it) != all.user_line.as_ref());
        let users = users.map(|it| (it.place, "it also breaks the call".to_owned()));
        for (place, message) in own.into_iter().chain(users) {
            let mut named = all.related.iter().map(|it| it.place.clone()).chain(all.place());
            if !named.any(|it| it == place) {
                all.related.push(Related { place, message });
            }
        }
        let known = all.occurrences.clone();
        all.occurrences.extend(site.occurrences.into_iter().filter(|it| !known.contains(it)));
        all
    })
}

#[cfg(test)]
mod tests {
    use crate::report::{Allows, Finding, Kind, Place, Reporter, Severity, silent};

    /// Each finding's line and related lines, when the `impl` on line 1 breaks lines 10 to 30.
    fn reported(allowed_line: u32) -> Vec<Vec<u32>> {
        let entry =
            format!("kind = 'comparator'\nfile = 'a.rs'\nline = {allowed_line}\nreason = ''");
        let allows = Allows { root: "/app".into(), entries: vec![toml::from_str(&entry).unwrap()] };
        let reporter = Reporter::new("", &allows, false, &silent);
        for (line, at_fault) in
            [(30, Some(1)), (10, Some(1)), (20, Some(1)), (40, Some(2)), (50, None), (60, None)]
        {
            reporter.add(Finding {
                severity: if line == 10 { Severity::Warning } else { Severity::Error },
                impls: Vec::from_iter(at_fault.map(|line| ("/app/a.rs".into(), line))),
                ..Finding::error(Kind::Comparator, "").at(&Place {
                    file: "a.rs".into(),
                    line,
                    column: 0,
                })
            });
        }
        let lines = |it: &Finding| {
            it.line.into_iter().chain(it.related.iter().map(|it| it.place.line)).collect()
        };
        reporter.finish().findings().iter().map(lines).collect()
    }

    #[test]
    fn the_sites_of_one_impl_are_one_finding_which_an_error_leads() {
        assert_eq!(reported(99), [vec![20, 30, 10], vec![40], vec![50], vec![60]]);
    }

    #[test]
    fn an_entry_allows_its_own_site_or_all_those_of_its_impl() {
        assert_eq!(reported(20), [vec![30, 10], vec![40], vec![50], vec![60]]);
        assert_eq!(reported(1), [[40], [50], [60]]);
    }
}
