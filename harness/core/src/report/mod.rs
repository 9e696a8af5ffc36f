//! The one value that every view shows.
