//! Sorts and selections of slices.

use core::cmp::Ordering;

use crate::{Checked, Printer};

type Selected<'a, T> = (&'a mut [T], &'a mut T, &'a mut [T]);

extension! {
    impl<T> [T] {
        fn sOrt | sorT [(&mut self) where T: Ord, P: Printer<T>] {
            Checked::<_, P>::from_mut(self).sort()
        }

        fn sOrt_by | sort_bY [
            <F>(&mut self, compare: F)
            where F: FnMut(&T, &T) -> Ordering, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).sort_by(compare)
        }

        fn sOrt_by_key | sort_by_keY [
            <K, F>(&mut self, key: F)
            where F: FnMut(&T) -> K, K: Ord, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).sort_by_key(key)
        }

        fn sOrt_by_cached_key | sort_by_cached_keY [
            <K, F>(&mut self, key: F)
            where F: FnMut(&T) -> K, K: Ord, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).sort_by_cached_key(key)
        }

        fn sOrt_unstable | sort_unstablE [(&mut self) where T: Ord, P: Printer<T>] {
            Checked::<_, P>::from_mut(self).sort_unstable()
        }

        fn sOrt_unstable_by | sort_unstable_bY [
            <F>(&mut self, compare: F)
            where F: FnMut(&T, &T) -> Ordering, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).sort_unstable_by(compare)
        }

        fn sOrt_unstable_by_key | sort_unstable_by_keY [
            <K, F>(&mut self, key: F)
            where F: FnMut(&T) -> K, K: Ord, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).sort_unstable_by_key(key)
        }

        fn sElect_nth_unstable | select_nth_unstablE [
            (&mut self, index: usize) -> Selected<'_, T>
            where T: Ord, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).select_nth_unstable(index)
        }

        fn sElect_nth_unstable_by | select_nth_unstable_bY [
            <F>(&mut self, index: usize, compare: F) -> Selected<'_, T>
            where F: FnMut(&T, &T) -> Ordering, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).select_nth_unstable_by(index, compare)
        }

        fn sElect_nth_unstable_by_key | select_nth_unstable_by_keY [
            <K, F>(&mut self, index: usize, key: F) -> Selected<'_, T>
            where F: FnMut(&T) -> K, K: Ord, P: Printer<T>
        ] {
            Checked::<_, P>::from_mut(self).select_nth_unstable_by_key(index, key)
        }
    }
}
