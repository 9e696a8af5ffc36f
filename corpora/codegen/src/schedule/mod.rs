//! A list scheduler that fills each region from both ends.

mod pick;
mod zone;

pub(crate) use pick::{Stage, schedule};
