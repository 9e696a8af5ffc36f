//! A call site's id, which names it in records and in `ORDCHECK_SITES`.

use core::panic::Location;

use crate::rng::hash;

/// The same in every build of the same source, on every platform.
pub(crate) fn place_id(file: &str, line: u32, column: u32) -> u64 {
    hash(with_slashes(file).map(u64::from).chain([line, column].map(u64::from)))
}

pub(crate) fn site_id(location: &Location<'_>) -> u64 {
    place_id(location.file(), location.line(), location.column())
}

/// The bytes of a path, with Windows' separators turned into `/`.
pub(crate) fn with_slashes(file: &str) -> impl DoubleEndedIterator<Item = u8> {
    file.bytes().map(|byte| if byte == b'\\' { b'/' } else { byte })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_keeps_its_id_from_release_to_release_and_on_windows() {
        assert_eq!(place_id("src\\main.rs", 12, 9), place_id("src/main.rs", 12, 9));
        assert_eq!(place_id("src/main.rs", 12, 9), 0xba0d_f324_b28c_f17a);
        let here = Location::caller();
        assert_eq!(site_id(here), place_id(here.file(), here.line(), here.column()));
    }
}
