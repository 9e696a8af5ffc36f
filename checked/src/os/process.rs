//! The process's paths, and its end.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
use core::ffi::{CStr, c_char};
use std::io;
use std::path::Path;

use super::system_vec::SystemVec;

/// The path that these bytes spell. Outside Unix they must be UTF-8, or the path is empty.
pub(crate) fn as_path(bytes: &[u8]) -> &Path {
    #[cfg(unix)]
    return Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes));
    #[cfg(not(unix))]
    Path::new(str::from_utf8(bytes).unwrap_or_default())
}

/// `path`, in a form that stays right when the program changes its working folder.
pub(crate) fn absolute(path: &[u8]) -> io::Result<SystemVec<u8>> {
    if as_path(path).is_absolute() {
        return Ok(path.into());
    }
    #[cfg(target_os = "linux")]
    if let Some(mut whole) = read_link(c"/proc/self/cwd") {
        whole.extend(b"/");
        whole.extend(path);
        return Ok(whole);
    }
    Ok(std::path::absolute(as_path(path))?.as_os_str().as_encoded_bytes().into())
}

/// The path of the running program.
pub(crate) fn program() -> Option<SystemVec<u8>> {
    #[cfg(target_os = "linux")]
    return read_link(c"/proc/self/exe");
    #[cfg(not(target_os = "linux"))]
    Some(std::env::current_exe().ok()?.as_os_str().as_encoded_bytes().into())
}

#[cfg(target_os = "linux")]
fn read_link(link: &CStr) -> Option<SystemVec<u8>> {
    unsafe extern "C" {
        fn readlink(link: *const c_char, buffer: *mut c_char, size: usize) -> isize;
    }
    static ROOM: [u8; 4096] = [0; 4096];
    let mut buffer = SystemVec::from(&ROOM[..]);
    // SAFETY: this is the C library's declaration, and it writes at most `size` bytes.
    let len = unsafe { readlink(link.as_ptr(), buffer.as_mut_ptr().cast(), buffer.len()) };
    Some(buffer[..usize::try_from(len).ok()?].into())
}

#[cfg(any(unix, windows, target_os = "wasi"))]
unsafe extern "C" {
    fn atexit(handler: extern "C" fn()) -> core::ffi::c_int;
    fn _exit(status: core::ffi::c_int) -> !;
}

/// Has `handler` run when the process exits, where the platform can.
pub(crate) fn at_exit(handler: extern "C" fn()) {
    #[cfg(any(unix, windows, target_os = "wasi"))]
    // SAFETY: this is the C library's declaration, and `handler` is a safe function.
    unsafe {
        atexit(handler)
    };
    #[cfg(not(any(unix, windows, target_os = "wasi")))]
    let _ = handler;
}

/// Ends the process. Unlike `std::process::exit`, it may be called while the process is exiting.
pub(crate) fn exit_now(status: i32) -> ! {
    #[cfg(any(unix, windows, target_os = "wasi"))]
    // SAFETY: this is the C library's declaration, and the function has no precondition.
    unsafe {
        _exit(status)
    }
    #[cfg(not(any(unix, windows, target_os = "wasi")))]
    std::process::exit(status)
}
