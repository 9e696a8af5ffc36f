//! Narrows a changed result to the call sites whose ties cause it.
