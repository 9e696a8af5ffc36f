//! Lines up the phases and counters of several runs, for tables with a column for each.

use std::collections::BTreeMap;

use super::{Count, Measurement, PhaseCost};

/// One phase, with a cell for each run.
pub(super) struct PhaseRow<'a> {
    pub(super) table: Option<&'a str>,
    pub(super) name: &'a str,
    pub(super) cells: Vec<Option<&'a PhaseCost>>,
}

/// One counter, with a value for each run. A counter that a run never touched is zero there.
pub(super) struct CountRow<'a> {
    pub(super) first: &'a Count,
    pub(super) values: Vec<u64>,
}

impl PhaseRow<'_> {
    pub(super) fn longest(&self) -> f64 {
        self.cells.iter().flatten().map(|phase| phase.seconds()).fold(0.0, f64::max)
    }
}

/// By table, the probe's first, and within each by descending time.
pub(super) fn phases<'a>(runs: &[&'a Measurement]) -> Vec<PhaseRow<'a>> {
    let mut cells = BTreeMap::new();
    let mut table_seconds = BTreeMap::<_, f64>::new();
    for (column, run) in runs.iter().enumerate() {
        for phase in &run.phases {
            let table = phase.table.as_deref();
            let row = cells.entry((table, &*phase.name)).or_insert_with(|| vec![None; runs.len()]);
            row[column] = Some(phase);
            *table_seconds.entry(table).or_default() += phase.seconds();
        }
    }
    let row = |((table, name), cells)| PhaseRow { table, name, cells };
    let mut rows: Vec<PhaseRow<'_>> = cells.into_iter().map(row).collect();
    rows.sort_by(|a, b| {
        (a.table.is_some().cmp(&b.table.is_some()))
            .then_with(|| table_seconds[&b.table].total_cmp(&table_seconds[&a.table]))
            .then_with(|| a.table.cmp(&b.table))
            .then_with(|| b.longest().total_cmp(&a.longest()))
    });
    rows
}

/// By group and name. A counter that has no name goes by its description.
pub(super) fn statistics<'a>(runs: &[&'a Measurement]) -> Vec<CountRow<'a>> {
    let all = || runs.iter().flat_map(|run| &run.statistics);
    let named = all().filter(|count| count.name.is_some());
    let by_description: BTreeMap<_, _> = named
        .filter_map(|count| Some(((&count.group, count.description.as_ref()?), count)))
        .collect();

    let mut rows = BTreeMap::new();
    for (column, run) in runs.iter().enumerate() {
        for count in &run.statistics {
            let first = match (&count.name, &count.description) {
                (None, Some(text)) => by_description.get(&(&count.group, text)).unwrap_or(&count),
                _ => count,
            };
            let key = (&first.group, first.name.as_ref().or(first.description.as_ref()));
            let row =
                rows.entry(key).or_insert_with(|| CountRow { first, values: vec![0; runs.len()] });
            row.values[column] = row.values[column].saturating_add(count.value);
        }
    }
    rows.into_values().collect()
}
