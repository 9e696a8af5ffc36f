//! Memory from the system's allocator, past whatever global allocator the program has.

#![allow(unsafe_code)]

use core::alloc::{GlobalAlloc, Layout};
use core::fmt;
use core::ops::{Deref, DerefMut};
use core::ptr::NonNull;
use std::alloc::{System, handle_alloc_error};

fn allocate<T>(count: usize) -> NonNull<T> {
    let layout = Layout::array::<T>(count).expect("the size fits in memory");
    assert!(layout.size() > 0);
    // SAFETY: the size is not zero.
    let memory = unsafe { System.alloc(layout) };
    NonNull::new(memory.cast()).unwrap_or_else(|| handle_alloc_error(layout))
}

/// Like `Box::leak`.
pub(crate) fn leak<T>(value: T) -> &'static mut T {
    let mut place = allocate::<T>(1);
    // SAFETY: the memory is new, fits a `T`, and is never freed.
    unsafe {
        place.write(value);
        place.as_mut()
    }
}

/// Like `Vec`, for values that have a size.
pub(crate) struct SystemVec<T> {
    /// Room for `capacity` values, of which the first `len` are set.
    start: NonNull<T>,
    len: usize,
    capacity: usize,
}

// SAFETY: it owns its values, as a `Vec` does.
unsafe impl<T: Copy + Send> Send for SystemVec<T> {}
// SAFETY: a shared reference gives only shared references to the values.
unsafe impl<T: Copy + Sync> Sync for SystemVec<T> {}

impl<T> SystemVec<T> {
    fn make_room(&mut self, len: usize) {
        if len > self.capacity {
            let larger = Self { start: allocate(2 * len), len: self.len, capacity: 2 * len };
            // SAFETY: the new memory has room for the values, and the old gives them up.
            unsafe {
                larger.start.copy_from_nonoverlapping(self.start, core::mem::take(&mut self.len))
            };
            *self = larger;
        }
    }

    pub(crate) fn push(&mut self, value: T) {
        self.make_room(self.len + 1);
        // SAFETY: there is room for one more value.
        unsafe { self.start.add(self.len).write(value) };
        self.len += 1;
    }
}

impl<T: Copy> SystemVec<T> {
    pub(crate) fn extend(&mut self, values: &[T]) {
        let len = self.len + values.len();
        self.make_room(len);
        // SAFETY: there is room for `len` values, and `values` cannot borrow from `self`.
        unsafe {
            self.start
                .add(self.len)
                .as_ptr()
                .copy_from_nonoverlapping(values.as_ptr(), values.len());
        }
        self.len = len;
    }
}

impl SystemVec<u8> {
    /// The first `most` bytes of a file.
    pub(crate) fn read(path: &std::path::Path, most: u64) -> std::io::Result<Self> {
        use std::io::Read;
        let mut bytes = Self::default();
        std::io::copy(&mut std::fs::File::open(path)?.take(most), &mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn add(&mut self, text: fmt::Arguments<'_>) {
        // Writing to memory cannot fail.
        let _ = std::io::Write::write_fmt(self, text);
    }
}

impl std::io::Write for SystemVec<u8> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl<T> Default for SystemVec<T> {
    fn default() -> Self {
        Self { start: NonNull::dangling(), len: 0, capacity: 0 }
    }
}

impl<T: Copy> From<&[T]> for SystemVec<T> {
    fn from(values: &[T]) -> Self {
        let mut copy = Self::default();
        copy.extend(values);
        copy
    }
}

impl<T> Deref for SystemVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` values are set.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.len).as_ref() }
    }
}

impl<T> DerefMut for SystemVec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { NonNull::slice_from_raw_parts(self.start, self.len).as_mut() }
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for SystemVec<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T> Drop for SystemVec<T> {
    fn drop(&mut self) {
        // SAFETY: the values are set, and are not used again.
        unsafe { core::ptr::drop_in_place::<[T]>(&mut **self) };
        if let (1.., Ok(layout)) = (self.capacity, Layout::array::<T>(self.capacity)) {
            // SAFETY: `allocate` returned this memory for the same layout.
            unsafe { System.dealloc(self.start.as_ptr().cast(), layout) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_as_a_vec_does() {
        let (mut ours, mut theirs) = (SystemVec::default(), alloc::vec::Vec::new());
        for len in 0..40u64 {
            let more = alloc::vec::Vec::from_iter(0..len);
            ours.extend(&more);
            theirs.extend(more);
            assert_eq!(*ours, *theirs);
        }
    }
}
