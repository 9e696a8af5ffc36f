//! Renders a report for the terminal, JSON, JUnit, GitHub and HTML.
