//! Compares two sets of figures, item by item, and shows what moved.

use std::collections::BTreeMap;

use crate::report::{BarChart, Text, Tone, ratio};

/// One item, such as a phase or a line, before and after. It may be missing from one side.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Change<K> {
    pub key: K,
    pub before: Option<f64>,
    pub after: Option<f64>,
}

/// Every item of either side, the one that moved furthest first.
pub(super) fn changes<K: Ord>(
    before: impl IntoIterator<Item = (K, f64)>,
    after: impl IntoIterator<Item = (K, f64)>,
) -> Vec<Change<K>> {
    let mut sides = BTreeMap::<K, [Option<f64>; 2]>::new();
    before.into_iter().for_each(|(key, amount)| sides.entry(key).or_default()[0] = Some(amount));
    after.into_iter().for_each(|(key, amount)| sides.entry(key).or_default()[1] = Some(amount));
    let mut changes: Vec<_> =
        sides.into_iter().map(|(key, [before, after])| Change { key, before, after }).collect();
    changes.sort_by(|a, b| b.excess(1.0).abs().total_cmp(&a.excess(1.0).abs()));
    changes
}

impl<K> Change<K> {
    /// How far it exceeds `allowed` times what it was.
    pub(super) fn excess(&self, allowed: f64) -> f64 {
        self.after.unwrap_or(0.0) - self.before.unwrap_or(0.0) * allowed
    }

    /// The cells for before, after and the change, which is coloured if it `is_notable`.
    pub(super) fn cells(&self, figure: impl Fn(f64) -> String, is_notable: bool) -> [Text; 3] {
        let change = match (self.before, self.after) {
            (None, _) => "new".to_owned(),
            (_, None) => "gone".to_owned(),
            (before, after) if before == after => "same".to_owned(),
            (Some(0.0), _) => "from 0".to_owned(),
            (_, Some(0.0)) => "to 0".to_owned(),
            (Some(before), Some(after)) => match after / before {
                factor @ 2.0.. => format!("{} more", ratio(factor)),
                factor @ ..=0.5 => format!("{} less", ratio(1.0 / factor)),
                factor => format!("{:+.1}%", (factor - 1.0) * 100.0),
            },
        };
        let tone = match self.excess(1.0) {
            0.0 => Tone::Muted,
            _ if !is_notable => Tone::Plain,
            ..0.0 => Tone::Good,
            _ => Tone::Bad,
        };
        let [before, after] = [self.before, self.after].map(|it| Text::or_dash(it.map(&figure)));
        [before, after, Text::toned(change, tone)]
    }
}

/// Two bars for each of `changes`, whose keys are their labels.
pub(super) fn chart(
    caption: impl Into<String>,
    changes: impl IntoIterator<Item = Change<String>>,
    figure: impl Fn(f64) -> String,
) -> BarChart {
    let mut chart = BarChart::new(caption);
    for Change { key, before, after } in changes {
        for (side, amount) in [("before", before), ("after", after)] {
            let shown = Text::or_dash(amount.map(&figure));
            chart.bar(format!("{key}, {side}"), amount.unwrap_or(0.0), shown);
        }
    }
    chart
}
