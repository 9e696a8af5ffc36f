//! The layouts of LLVM's `-time-phases`, `-stats` and `-stats-json`.

use std::collections::BTreeMap;

use super::{PhaseNode, PhaseTime, Snapshot};

type Column = (&'static str, fn(&PhaseTime) -> f64);

const CPU_COLUMNS: [Column; 3] = [
    ("---User Time---", |time| time.user_seconds),
    ("--System Time--", |time| time.system_seconds),
    ("--User+System--", PhaseTime::cpu_seconds),
];
const WALL_COLUMN: Column = ("---Wall Time---", |time| time.wall_seconds);

impl Snapshot {
    /// The table of LLVM's `-time-phases`: exclusive times, the slowest first, and their total.
    /// As there, a CPU column whose total is zero is left out.
    pub fn phase_table(&self) -> String {
        let rows = self.phases.iter().map(|phase| (phase, phase.name.clone()));
        self.timing_table("Phase Timing", rows)
    }

    /// The same columns with inclusive times, each phase indented under the one that started it.
    pub fn phase_tree(&self) -> String {
        let mut rows = Vec::new();
        flatten(&self.tree, 0, &mut rows);
        self.timing_table("Phase Tree (inclusive times)", rows)
    }

    /// The table of LLVM's `-stats`.
    pub fn statistics_table(&self) -> String {
        let digits = self.statistics.iter().map(|s| s.value.to_string().len()).max().unwrap_or(0);
        let width = self.statistics.iter().map(|s| s.group.chars().count()).max().unwrap_or(0);
        let mut text = banner("... Statistics Collected ...") + "\n";
        for s in &self.statistics {
            text += &format!("{:digits$} {:width$} - {}\n", s.value, s.group, s.description);
        }
        text + "\n"
    }

    /// The flat object of LLVM's `-stats-json`: `"group.name": value`.
    pub fn statistics_json(&self) -> String {
        let values: BTreeMap<_, _> = self.statistics.iter().map(|s| (s.key(), s.value)).collect();
        serde_json::to_string_pretty(&values).expect("every map key is a string") + "\n"
    }

    fn timing_table<'a>(
        &self,
        title: &str,
        rows: impl IntoIterator<Item = (&'a PhaseTime, String)>,
    ) -> String {
        let mut total = PhaseTime::default();
        for phase in &self.phases {
            total.absorb(phase);
        }
        let mut columns = Vec::from(CPU_COLUMNS);
        columns.retain(|(_, seconds)| seconds(&total) > 0.0);
        columns.push(WALL_COLUMN);

        let mut text = banner(title);
        text += &format!(
            "  Total Execution Time: {:5.4} seconds ({:5.4} wall clock)\n\n",
            total.cpu_seconds(),
            total.wall_seconds
        );
        text.extend(columns.iter().map(|(heading, _)| format!("   {heading}")));
        text += "  --- Name ---\n";
        let row = |time: &PhaseTime, name: &str| {
            let cells = columns.iter().map(|(_, seconds)| cell(seconds(time), seconds(&total)));
            format!("{}  {name}\n", cells.collect::<String>())
        };
        text.extend(rows.into_iter().map(|(time, name)| row(time, &name)));
        text + &row(&total, "Total") + "\n"
    }
}

fn banner(title: &str) -> String {
    let rule = format!("==={}===\n", "-".repeat(73));
    format!("{rule}{}{title}\n{rule}", " ".repeat((80 - title.len()) / 2))
}

fn cell(seconds: f64, total: f64) -> String {
    if total > 0.0 {
        format!("  {seconds:7.4} ({:5.1}%)", seconds / total * 100.0)
    } else {
        "        -----     ".to_owned()
    }
}

fn flatten<'a>(nodes: &'a [PhaseNode], depth: usize, rows: &mut Vec<(&'a PhaseTime, String)>) {
    for PhaseNode { inclusive, children } in nodes {
        let mut label = "  ".repeat(depth) + &inclusive.name;
        if inclusive.calls > 1 {
            label += &format!(" ({} calls)", inclusive.calls);
        }
        rows.push((inclusive, label));
        flatten(children, depth + 1, rows);
    }
}
