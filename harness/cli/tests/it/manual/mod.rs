//! The manual and the help are true: their commands run, their settings load and their links lead
//! somewhere. `docs/architecture.md` lists the marks that a fence can have.

mod commands;
mod pages;
mod references;
mod sample;
mod script;
mod settings;
