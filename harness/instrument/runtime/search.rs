//! Searches of slices and of `VecDeque`.

use alloc::collections::VecDeque;
use core::cmp::Ordering;

use crate::{Checked, Printer};

macro_rules! searches {
    ($module:ident, $owner:ty) => {
        pub mod $module {
            use super::*;

            extension! {
                impl<T> $owner {
                    fn bInary_search | binary_searcH [
                        (&self, wanted: &T) -> Result<usize, usize>
                        where T: Ord, P: Printer<T>
                    ] {
                        Checked::<_, P>::from_ref(self).binary_search(wanted)
                    }

                    fn bInary_search_by | binary_search_bY [
                        <'a, F>(&'a self, compare: F) -> Result<usize, usize>
                        where T: 'a, F: FnMut(&'a T) -> Ordering, P: Printer<T>
                    ] {
                        Checked::<_, P>::from_ref(self).binary_search_by(compare)
                    }

                    fn bInary_search_by_key | binary_search_by_keY [
                        <'a, B, F>(&'a self, wanted: &B, key: F) -> Result<usize, usize>
                        where T: 'a, F: FnMut(&'a T) -> B, B: Ord, P: Printer<T>
                    ] {
                        Checked::<_, P>::from_ref(self).binary_search_by_key(wanted, key)
                    }

                    fn pArtition_point | partition_poinT [
                        <F>(&self, predicate: F) -> usize
                        where F: FnMut(&T) -> bool, P: Printer<T>
                    ] {
                        Checked::<_, P>::from_ref(self).partition_point(predicate)
                    }
                }
            }
        }
    };
}

searches!(slice, [T]);
searches!(deque, VecDeque<T>);
