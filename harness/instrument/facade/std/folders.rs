//! Takes the place of the C function through which std reads a folder.
//!
//! `Path::read_dir` returns std's own `ReadDir`, so no type of ours can stand in for that.

use core::ffi::c_void;

/// # Safety
///
/// As for the C library's function: `folder` is an open directory stream.
#[unsafe(no_mangle)]
unsafe extern "C" fn readdir64(folder: *mut c_void) -> *mut c_void {
    // SAFETY: the caller's promise is the one that `next_entry` asks for.
    unsafe { ordcheck_runtime::runtime::folders::next_entry(folder) }
}
