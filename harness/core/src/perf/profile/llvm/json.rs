//! The flat object of `-stats-json`.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{Error, MapAccess, Visitor};
use serde_json::{Deserializer, Number};

use super::Printed;
use super::printed::is_figure;
use crate::perf::profile::{Count, PhaseCost};

/// Reads every such object that starts a line. Other JSON is passed over.
pub(super) fn read(text: &str) -> Printed {
    let mut all = Printed::default();
    let starts_line = |&at: &usize| at == 0 || text[..at].ends_with('\n');
    for start in text.match_indices('{').map(|(at, _)| at).filter(starts_line) {
        if let Ok(object) = Deserializer::from_str(&text[start..]).deserialize_map(Object) {
            all.phases.extend(object.phases);
            all.statistics.extend(object.statistics);
        }
    }
    all
}

/// Visits entries one by one, since a pass that ran twice repeats its keys.
struct Object;

impl<'de> Visitor<'de> for Object {
    type Value = Printed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LLVM's statistics")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut entries: M) -> Result<Printed, M::Error> {
        let mut printed = Printed::default();
        while let Some((key, value)) = entries.next_entry::<String, Number>()? {
            if let Some(phase) = timer(&key, &value) {
                printed.phases.push(phase);
            } else {
                let count = counter(&key, &value).ok_or_else(|| Error::custom("no statistic"))?;
                printed.statistics.push(count);
            }
        }
        Ok(printed)
    }
}

/// `time.GROUP.TIMER.COLUMN`, as a row with that one column; repeats are added up later.
fn timer(key: &str, value: &Number) -> Option<PhaseCost> {
    let (table, rest) = key.strip_prefix("time.")?.split_once('.')?;
    let (name, column) = rest.rsplit_once('.')?;
    let (table, name) = (Some(table.to_owned()), name.to_owned());
    let mut phase = PhaseCost { table, name, wall_seconds: Some(0.0), ..PhaseCost::default() };
    let value = value.as_f64().filter(|&value| is_figure(value))?;
    match column {
        "wall" => phase.wall_seconds = Some(value),
        "user" | "sys" => phase.cpu_seconds = value,
        other => phase.other_columns.extend([(other.to_owned(), value)]),
    }
    Some(phase)
}

fn counter(key: &str, value: &Number) -> Option<Count> {
    let (group, name) = key.split_once('.')?;
    let (group, name) = (group.to_owned(), Some(name.to_owned()));
    Some(Count { group, name, description: None, value: value.as_u64()? })
}
