//! Shows where time and check work go.
