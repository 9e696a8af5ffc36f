//! The methods of std that get checks, and the names under which the runtime offers them.

use serde::{Deserialize, Serialize};

/// The type of std's that defines a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Owner {
    Slice,
    VecDeque,
    BTreeSet,
    BTreeMap,
    BinaryHeap,
    /// The traits through which those three are filled.
    Filling,
}

const SEARCHES: &str = "binary_search binary_search_by binary_search_by_key partition_point";
const SORTS: &str = "sort sort_by sort_by_key sort_by_cached_key \
    sort_unstable sort_unstable_by sort_unstable_by_key \
    select_nth_unstable select_nth_unstable_by select_nth_unstable_by_key";
const SET: &str = "insert replace contains get remove take range first last pop_first pop_last \
    retain append split_off union intersection difference symmetric_difference \
    is_subset is_superset is_disjoint";
const MAP: &str = "insert entry get get_mut get_key_value contains_key remove remove_entry \
    range range_mut first_key_value last_key_value first_entry last_entry pop_first pop_last \
    retain append split_off";
const HEAP: &str = "push pop peek_mut append retain into_sorted_vec into_vec drain";

impl Owner {
    pub(crate) const ALL: [Self; 6] = [
        Self::Slice,
        Self::VecDeque,
        Self::BTreeSet,
        Self::BTreeMap,
        Self::BinaryHeap,
        Self::Filling,
    ];

    pub(crate) fn methods(self) -> impl Iterator<Item = &'static str> {
        let lists: &[&str] = match self {
            Self::Slice => &[SEARCHES, SORTS],
            Self::VecDeque => &[SEARCHES],
            Self::BTreeSet => &[SET],
            Self::BTreeMap => &[MAP],
            Self::BinaryHeap => &[HEAP],
            Self::Filling => &["collect extend from from_iter"],
        };
        lists.iter().flat_map(|list| list.split_whitespace())
    }

    pub(crate) fn has(self, method: &str) -> bool {
        self.methods().any(|own| own == method)
    }

    /// The containers that a crate may hold if it has this word. Their methods have names so
    /// common that asking rustc about them in every crate would cost too much.
    pub(crate) fn suggested_by(word: &str) -> &'static [Self] {
        match word {
            "BTreeSet" | "btree_set" => &[Self::BTreeSet],
            "BTreeMap" | "btree_map" | "first_key_value" | "last_key_value" => &[Self::BTreeMap],
            "pop_first" | "pop_last" => &[Self::BTreeSet, Self::BTreeMap],
            "BinaryHeap" | "binary_heap" | "into_sorted_vec" => &[Self::BinaryHeap],
            _ => &[],
        }
    }

    /// The owner of the methods in a file of std's, given relative to its `library` folder.
    pub(crate) fn of_file(file: &str) -> Option<Self> {
        let within = |module| file.starts_with(module);
        Some(match () {
            () if within("core/src/slice/") || within("alloc/src/slice") => Self::Slice,
            () if within("alloc/src/collections/vec_deque/") => Self::VecDeque,
            () if within("alloc/src/collections/btree/set.rs") => Self::BTreeSet,
            () if within("alloc/src/collections/btree/map.rs") => Self::BTreeMap,
            () if within("alloc/src/collections/binary_heap") => Self::BinaryHeap,
            () if within("core/src/iter/traits/") || within("core/src/convert") => Self::Filling,
            () => return None,
        })
    }
}

/// Which of the runtime's two forms of a method a site calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Printer {
    /// Needs `Debug`, and prints the elements: `sOrt`.
    Shown,
    /// Has exactly std's bounds: `sorT`.
    Opaque,
}

impl Printer {
    /// The runtime's name for `method`. It has the same length, so that no column moves.
    pub(crate) fn alias(self, method: &str) -> String {
        let capital = match self {
            Self::Shown => 1,
            Self::Opaque => method.len() - 1,
        };
        let mut alias = method.to_owned();
        alias[capital..=capital].make_ascii_uppercase();
        alias
    }
}
