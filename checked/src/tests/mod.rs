//! What each audit looks at and what it costs, at young sites and at hot ones.
//!
//! Inside the crate a site can be made hot at once, so these tests take milliseconds.

mod extremes;
mod flat;
mod heaps;
mod searches;
mod shuffles;
mod sites;
mod sorts;
mod support;
mod ties;
mod trees;
