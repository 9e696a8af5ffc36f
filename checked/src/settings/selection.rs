//! Which call sites a seed shuffles: the grammar of `ORDCHECK_SITES`.

use alloc::format;
use alloc::string::String;
use core::panic::Location;

use crate::os::SystemVec;
use crate::place::{site_id, with_slashes};

#[derive(Debug, Default)]
pub(super) struct Selection {
    /// `None` until a term includes something, so that exclusions alone leave the rest in.
    included: Option<Sites>,
    excluded: Sites,
}

#[derive(Debug, Default)]
struct Sites {
    all: bool,
    /// Sorted once every term is read.
    ids: SystemVec<u64>,
    /// The terms that are places, each ended by a zero byte.
    places: SystemVec<u8>,
}

struct Place<'a> {
    file: &'a str,
    line: Option<u32>,
    column: Option<u32>,
}

impl Selection {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut selection = Self::default();
        for term in text.split(',').map(str::trim) {
            match term.strip_prefix('@') {
                Some(path) => selection.add_file(path)?,
                None => selection.add(term)?,
            }
        }
        for sites in selection.included.iter_mut().chain([&mut selection.excluded]) {
            sites.ids.sort_unstable();
        }
        Ok(selection)
    }

    fn add_file(&mut self, path: &str) -> Result<(), String> {
        /// About a million site ids.
        const MOST_MEBIBYTES: u64 = 16;
        let unreadable = |cause: &dyn core::fmt::Display| format!("cannot read `{path}`: {cause}");
        let bytes = SystemVec::read(path.as_ref(), (MOST_MEBIBYTES << 20) + 1)
            .map_err(|error| unreadable(&error))?;
        if bytes.len() as u64 > MOST_MEBIBYTES << 20 {
            return Err(unreadable(&format_args!("it is larger than {MOST_MEBIBYTES} MiB")));
        }
        let terms = str::from_utf8(&bytes).map_err(|_| unreadable(&"it is not UTF-8"))?;
        let terms = terms.trim_start_matches('\u{feff}');
        if terms.trim().is_empty() {
            self.add("none")?;
        }
        for (index, term) in terms.lines().map(str::trim).enumerate() {
            self.add(term).map_err(|cause| format!("{path}:{}: {cause}", index + 1))?;
        }
        Ok(())
    }

    fn add(&mut self, term: &str) -> Result<(), String> {
        match term.strip_prefix('-') {
            Some(term) => self.excluded.add(term),
            None if term.is_empty() => Ok(()),
            None => self.included.get_or_insert_default().add(term),
        }
    }

    pub(super) fn contains(&self, location: &Location<'_>) -> bool {
        self.included.as_ref().is_none_or(|sites| sites.contains(location))
            && !self.excluded.contains(location)
    }

    /// For a site that has no place, such as a type of hash table.
    #[cfg(ordcheck_runtime)]
    pub(super) fn contains_id(&self, id: u64) -> bool {
        let holds = |sites: &Sites| sites.all || sites.ids.binary_search(&id).is_ok();
        self.included.as_ref().is_none_or(holds) && !holds(&self.excluded)
    }
}

impl Sites {
    fn add(&mut self, term: &str) -> Result<(), String> {
        match u64::from_str_radix(term, 16) {
            _ if term.eq_ignore_ascii_case("all") => self.all = true,
            _ if term.eq_ignore_ascii_case("none") => {}
            Ok(id) if term.len() == 16 => self.ids.extend(&[id]),
            _ if Place::parse(term).is_some() => self.places.add(format_args!("{term}\0")),
            _ => {
                return Err(format!(
                    "`{term}` is not `all`, `none`, a site id of 16 hex digits, `FILE[:LINE[:COLUMN]]` or `@PATH`"
                ));
            }
        }
        Ok(())
    }

    fn contains(&self, location: &Location<'_>) -> bool {
        let places = str::from_utf8(&self.places).unwrap_or_default().split_terminator('\0');
        self.all
            || !self.ids.is_empty() && self.ids.binary_search(&site_id(location)).is_ok()
            || places.filter_map(Place::parse).any(|place| place.matches(location))
    }
}

impl<'a> Place<'a> {
    fn parse(term: &'a str) -> Option<Self> {
        let split_number = |text: &'a str| {
            let (rest, number) = text.rsplit_once(':')?;
            Some((rest, number.parse().ok()?))
        };
        let (file, line, column) = match split_number(term) {
            None => (term, None, None),
            Some((rest, last)) => match split_number(rest) {
                None => (rest, Some(last), None),
                Some((file, line)) => (file, Some(line), Some(last)),
            },
        };
        let (_, extension) = file.rsplit_once('.')?;
        let file = file.trim_start_matches("./").trim_start_matches(".\\");
        extension.chars().all(char::is_alphanumeric).then_some(Self { file, line, column })
    }

    fn matches(&self, location: &Location<'_>) -> bool {
        let mut from_the_end = with_slashes(location.file()).rev();
        self.line.is_none_or(|line| line == location.line())
            && self.column.is_none_or(|column| column == location.column())
            && with_slashes(self.file).rev().all(|byte| from_the_end.next() == Some(byte))
            && matches!(from_the_end.next(), None | Some(b'/'))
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
        assert!(selects("all") && !selects("none") && selects("ALL") && !selects("None"));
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
