"""Value types, parameter declarations and errors that every layer shares."""
