//! The findings for a hash order that escapes. `what` is the name of the result that changed.

use std::fs;

use crate::report::{Finding, Kind, Place, Related, Severity};
use crate::run::Run;
use crate::run::records::{Loop, Observation, Table};

/// The finding for a type of table, which stands only if no loop can be named.
pub(super) fn of_table(seen: &Observation, what: &str) -> Finding {
    let table = seen.table.clone().unwrap_or_default();
    let message = format!("{what} depends on the order of a `{}`", table.short_name());
    let finding = Finding::error(Kind::HashOrder, message)
        .note("sorting its loops does not help, so look at `extract_if`, and at what its keys and values do when they are dropped or cloned")
        .help(format!("use a `{}`, which has one order", ordered_form(&table)));
    with_hasher(finding, &table)
}

pub(super) fn of_loop(traced: &Loop, table: &Table, what: &str, run: &Run) -> Finding {
    let table = &Table { addresses: table.addresses || traced.addresses, ..table.clone() };
    let container = container(table);
    let order = match traced.operation.as_str() {
        "drop" => format!("in which the entries of this `{container}` are dropped"),
        "Debug" => format!("in which `Debug` prints a `{container}` here"),
        "Serialize" => format!("in which serde writes a `{container}` here"),
        "into_iter" | "iter" | "iter_mut" => format!("of this loop over a `{container}`"),
        method => format!("of this `{method}` of a `{container}`"),
    };
    let mut finding =
        Finding::error(Kind::HashOrder, format!("{what} depends on the order {order}"));
    finding.callers.clone_from(&traced.caller.callers);
    if let Some(place) = &traced.caller.place {
        finding = run.locate(finding.at(place));
    }
    finding.operation = Some(traced.operation.clone());
    let made = traced.made.as_ref().and_then(|made| made.place.clone());
    let made = made.map(|place| Place { file: run.respelt(place.file), ..place });
    let message = format!("the `{}` is made", table.short_name());
    finding.related.extend(made.map(|place| Related { place, message }));
    let help = fix(traced, table, &statement(&finding));
    with_hasher(finding.help(help), table)
}

fn container(table: &Table) -> &'static str {
    if table.short_name().starts_with("HashSet") { "HashSet" } else { "HashMap" }
}

fn ordered_form(table: &Table) -> String {
    // Addresses differ between runs, so a B-tree of them would not have a steady order either.
    container(table).replace("Hash", if table.addresses { "Index" } else { "BTree" })
}

fn with_hasher(finding: Finding, table: &Table) -> Finding {
    if table.addresses {
        finding.note("its keys hash addresses, which move from run to run under any hasher")
    } else if table.fixed {
        Finding { severity: Severity::Warning, ..finding }.note(
            "its hasher is fixed, so the order changes only with the platform, the toolchain or the hasher's release",
        )
    } else {
        finding
    }
}

/// The source from the finding's line to the end of the next statement, as far as it is short.
fn statement(finding: &Finding) -> String {
    const MOST_LINES: usize = 6;
    let source = finding.path.as_ref().and_then(|path| fs::read_to_string(path).ok());
    let first = finding.line.unwrap_or(1) as usize - 1;
    let lines = source.iter().flat_map(|text| text.lines()).skip(first).take(MOST_LINES);
    let text = Vec::from_iter(lines).join("\n");
    text.split_inclusive(';')
        .take(2)
        .collect::<String>()
        .split(" {\n")
        .next()
        .unwrap_or_default()
        .into()
}

fn fix(traced: &Loop, table: &Table, statement: &str) -> String {
    let ordered = ordered_form(table);
    let has = |calls: &[&str]| calls.iter().any(|call| statement.contains(call));
    let first_choice = if table.addresses {
        "sort the entries by a field of theirs"
    } else if matches!(&*traced.operation, "drop" | "Debug" | "Serialize" | "retain" | "extract_if")
    {
        return format!("make it a `{ordered}`, which has one order");
    } else if has(&[".max_by", ".min_by"]) {
        "break ties by the key, as in `max_by_key(|&(key, count)| (count, key))`"
    } else if has(&[".sort"]) {
        "the sort leaves ties in this order, so end its key with the entry's own key"
    } else if has(&[".next()", ".find", ".nth(", ".last()", ".position("]) {
        "choose by a rule, such as `min()` of those that match"
    } else if has(&[".sum", ".product", ".fold(", ".reduce("]) {
        "sort before you combine them, since even a sum of floats depends on the order"
    } else {
        "collect the entries and sort them first"
    };
    format!(
        "{first_choice}; or make it {} `{ordered}`",
        if table.addresses { "indexmap's" } else { "a" }
    )
}
