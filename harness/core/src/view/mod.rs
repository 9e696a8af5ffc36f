//! Terminal, JSON, JUnit, GitHub and HTML views of a report.

mod section;

pub use section::{Bar, BarChart, Block, Column, Section, Table, Text, Tone};
