//! Which calls of containers are checked. Every crate has the same types, so only the place can tell.

use core::panic::Location;

use super::callers::passes_order_on;
use crate::os::{SystemVec, Variables};
use crate::report::backtrace::Frame;
use crate::report::is_indirect;
use crate::set_once::SetOnce;

/// The source folder of the program's own copy of the library.
static LIBRARY: SetOnce<&'static str> = SetOnce::new();

/// Whether `file` is in a dependency that the command was not asked to check, or in the library.
pub(crate) fn excludes(file: &str) -> bool {
    static FOLDERS: SetOnce<SystemVec<u8>> = SetOnce::new();
    let read = || Variables::of_this_run().with(c"ORDCHECK_UNCHECKED", |value| value.into());
    let holds = |folders: &[u8]| {
        let mut folders = folders.split(|&byte| byte == b'\n');
        folders.any(|folder| !folder.is_empty() && file.as_bytes().starts_with(folder))
    };
    FOLDERS.set_with(read);
    let is_in_library = LIBRARY.get().is_some_and(|folder| file.starts_with(folder));
    // serde fills containers for any crate, and only a backtrace can tell for which.
    is_in_library
        || !is_indirect(file)
            && FOLDERS.get().map_or_else(|| holds(&read()), |folders| holds(folders))
}

/// The same for a call that std or serde made, with these frames above it.
pub(crate) fn excludes_callers(frames: &[Frame]) -> bool {
    frames
        .iter()
        .find(|frame| !passes_order_on(&frame.file))
        .is_some_and(|frame| excludes(&frame.file))
}

/// Says that the program's own copy of the library, whose source is in `folder`, checks the call
/// at `location`. It does so under the program's settings, which may expect a fault.
pub fn leave_to_library(location: &'static Location<'static>, folder: &'static str) {
    LIBRARY.set_with(|| folder);
    crate::site::leave_alone(location);
}
