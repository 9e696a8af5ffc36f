//! Sets up ordcheck in an existing workspace.
