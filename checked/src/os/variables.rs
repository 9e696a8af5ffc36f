//! Reads environment variables, also in a child whose environment was cleared.

#![allow(unsafe_code)]

use core::ffi::CStr;

use super::process::as_path;
use super::system_vec::SystemVec;

/// The variable that marks a process as part of a run of the harness.
pub(crate) const REPORT_DIR: &CStr = c"ORDCHECK_REPORT_DIR";

/// The harness sets this variable while it builds. No other build looks outside its own environment.
const IS_BUILT_BY_HARNESS: bool =
    matches!(option_env!("ORDCHECK_HARNESS"), Some(value) if !value.is_empty());

pub(crate) struct Variables {
    /// An ancestor's `NAME=value` entries, each ended by a zero byte.
    inherited: SystemVec<u8>,
}

impl Variables {
    pub(crate) fn of_this_run() -> Self {
        let was_cleared = IS_BUILT_BY_HARNESS && own(REPORT_DIR, |value| value.is_none());
        let inherited = (was_cleared && cfg!(target_os = "linux")).then(of_an_ancestor).flatten();
        Self { inherited: inherited.unwrap_or_default() }
    }

    /// Lends `read` the value of `name`, which is empty if the variable is unset.
    pub(crate) fn with<R>(&self, name: &CStr, read: impl FnOnce(&[u8]) -> R) -> R {
        own(name, |value| read(value.or_else(|| find(&self.inherited, name)).unwrap_or_default()))
    }
}

/// The value of `name` in this run, or `None` if it is empty or unset.
pub fn variable(name: &CStr) -> Option<std::ffi::OsString> {
    Variables::of_this_run().with(name, |value| (!value.is_empty()).then(|| as_path(value).into()))
}

fn find<'a>(entries: &'a [u8], name: &CStr) -> Option<&'a [u8]> {
    let mut entries = entries.split(|&byte| byte == 0);
    entries.find_map(|entry| entry.strip_prefix(name.to_bytes())?.strip_prefix(b"="))
}

/// The environment of the nearest ancestor that the harness started. A child whose parent has
/// ended has no such ancestor, but the leader of its process group may be one.
fn of_an_ancestor() -> Option<SystemVec<u8>> {
    /// Keeps the walk finite even if process ids are reused while it goes on.
    const MOST_ANCESTORS: usize = 256;
    const PARENT: usize = 1;
    const GROUP_LEADER: usize = 2;

    let read = |process: &dyn core::fmt::Display, file: &str| {
        let mut path = SystemVec::default();
        path.add(format_args!("/proc/{process}/{file}"));
        SystemVec::read(as_path(&path), u64::MAX).ok()
    };
    let relative = |process: &dyn core::fmt::Display, field: usize| {
        let status = read(process, "stat")?;
        // The fields follow the program's name, which is in brackets and may hold any byte.
        let fields = str::from_utf8(status.rsplit(|&byte| byte == b')').next()?).ok()?;
        fields.split_whitespace().nth(field)?.parse::<u32>().ok()
    };
    core::iter::successors(relative(&"self", PARENT), |process| relative(process, PARENT))
        .take(MOST_ANCESTORS)
        .chain(relative(&"self", GROUP_LEADER))
        .filter_map(|process| read(&process, "environ"))
        .find(|entries| find(entries, REPORT_DIR).is_some())
}

#[cfg(unix)]
fn own<R>(name: &CStr, read: impl FnOnce(Option<&[u8]>) -> R) -> R {
    unsafe extern "C" {
        fn getenv(name: *const core::ffi::c_char) -> *const core::ffi::c_char;
    }
    // SAFETY: this is the C library's declaration. The result is null or a C string, which lasts
    // until the environment changes; `set_var` requires that no other thread reads it meanwhile.
    read(unsafe { getenv(name.as_ptr()).as_ref().map(|start| CStr::from_ptr(start).to_bytes()) })
}

#[cfg(windows)]
fn own<R>(name: &CStr, read: impl FnOnce(Option<&[u8]>) -> R) -> R {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetEnvironmentVariableW(name: *const u16, buffer: *mut u16, size: u32) -> u32;
    }
    let mut wide_name = SystemVec::default();
    name.to_bytes_with_nul().iter().for_each(|&byte| wide_name.extend(&[u16::from(byte)]));
    let mut wide = SystemVec::default();
    let len = loop {
        // SAFETY: the name ends in a zero, and the call writes at most `size` units. If they are
        // too few, it returns the number that it needs.
        let len = unsafe {
            GetEnvironmentVariableW(wide_name.as_ptr(), wide.as_mut_ptr(), wide.len() as u32)
        } as usize;
        if len <= wide.len() {
            break len;
        }
        (wide.len()..len).for_each(|_| wide.extend(&[0]));
    };
    let mut text = SystemVec::default();
    for character in char::decode_utf16(wide[..len].iter().copied()) {
        text.add(format_args!("{}", character.unwrap_or(char::REPLACEMENT_CHARACTER)));
    }
    read((len > 0).then_some(&text))
}

#[cfg(not(any(unix, windows)))]
fn own<R>(name: &CStr, read: impl FnOnce(Option<&[u8]>) -> R) -> R {
    let value = name.to_str().ok().and_then(std::env::var_os);
    read(value.as_deref().map(std::ffi::OsStr::as_encoded_bytes))
}
