//! Files, paths and wording that several modules share.
