//! Which call sites a seed shuffles: the grammar of `ORDCHECK_SITES`.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::panic::Location;
use std::fs::File;
use std::io::{self, Read};

use crate::site::site_id;

#[derive(Debug, Default)]
pub(crate) struct Selection {
    /// `None` until a term includes something, so that exclusions alone leave the rest in.
    included: Option<Sites>,
    excluded: Sites,
}

#[derive(Debug, Default)]
struct Sites {
    all: bool,
    ids: BTreeSet<u64>,
    places: Vec<Place>,
}

#[derive(Debug)]
struct Place {
    file: String,
    /// The line and then the column, as far as they were given.
    numbers: Vec<u32>,
}

impl Selection {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut selection = Self::default();
        for term in text.split(',').map(str::trim) {
            let Some(path) = term.strip_prefix('@') else {
                selection.add(term)?;
                continue;
            };
            let terms = read(path).map_err(|error| format!("cannot read `{path}`: {error}"))?;
            let terms = terms.trim_start_matches('\u{feff}');
            if terms.trim().is_empty() {
                selection.add("none")?;
            }
            for (index, term) in terms.lines().map(str::trim).enumerate() {
                selection.add(term).map_err(|cause| format!("{path}:{}: {cause}", index + 1))?;
            }
        }
        Ok(selection)
    }

    fn add(&mut self, term: &str) -> Result<(), String> {
        match term.strip_prefix('-') {
            Some(term) => self.excluded.add(term),
            None if term.is_empty() => Ok(()),
            None => self.included.get_or_insert_default().add(term),
        }
    }

    pub(crate) fn contains(&self, location: &Location<'_>) -> bool {
        self.included.as_ref().is_none_or(|sites| sites.contains(location))
            && !self.excluded.contains(location)
    }
}

fn read(path: &str) -> io::Result<String> {
    /// About a million site ids.
    const MOST_MEBIBYTES: u64 = 16;
    let mut bytes = Vec::new();
    File::open(path)?.take((MOST_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_MEBIBYTES << 20 {
        return Err(io::Error::other(format!("it is larger than {MOST_MEBIBYTES} MiB")));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8"))
}

impl Sites {
    fn add(&mut self, term: &str) -> Result<(), String> {
        match (term, u64::from_str_radix(term, 16)) {
            ("all", _) => self.all = true,
            ("none", _) => {}
            (_, Ok(id)) if term.len() == 16 => drop(self.ids.insert(id)),
            _ => self.places.push(Place::parse(term)?),
        }
        Ok(())
    }

    fn contains(&self, location: &Location<'_>) -> bool {
        self.all
            || self.ids.contains(&site_id(location))
            || self.places.iter().any(|place| place.matches(location))
    }
}

impl Place {
    fn parse(term: &str) -> Result<Self, String> {
        let (mut file, mut numbers) = (term, Vec::new());
        while numbers.len() < 2
            && let Some((rest, Ok(number))) =
                file.rsplit_once(':').map(|(rest, tail)| (rest, tail.parse()))
        {
            numbers.insert(0, number);
            file = rest;
        }
        let has_extension =
            file.rsplit_once('.').is_some_and(|(_, tail)| tail.chars().all(char::is_alphanumeric));
        if !has_extension {
            return Err(format!(
                "`{term}` is not `all`, `none`, a site id of 16 hex digits, `FILE[:LINE[:COLUMN]]` or `@PATH`"
            ));
        }
        Ok(Self { file: file.replace('\\', "/").trim_start_matches("./").into(), numbers })
    }

    fn matches(&self, location: &Location<'_>) -> bool {
        let file = location.file().replace('\\', "/");
        [location.line(), location.column()].starts_with(&self.numbers)
            && file
                .strip_suffix(&self.file)
                .is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_select_by_id_file_line_and_column() {
        let here = Location::caller();
        let (line, column, id) = (here.line(), here.column(), site_id(here));
        let selects = |text: &str| Selection::parse(text).unwrap().contains(here);
        assert!(selects("all") && !selects("none"));
        assert!(selects(&format!("none, {id:016x}")) && !selects(&format!("-{id:016x}")));
        assert!(selects("settings/selection.rs") && !selects("lection.rs"));
        assert!(selects(&format!("selection.rs:{line}:{column}")));
        assert!(!selects(&format!("selection.rs:{line}:{}", column + 1)));
        assert!(selects("-other.rs") && !selects(&format!("all,-selection.rs:{line}")));
    }

    #[test]
    fn a_term_that_can_name_no_site_is_refused() {
        for term in ["al", "12ab", "a.rs:1:2:3", "a.rs:x", "@/no/such/file"] {
            assert!(Selection::parse(term).is_err(), "{term}");
        }
    }
}
