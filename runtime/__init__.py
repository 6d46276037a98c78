"""The C that is copied into every generated library."""
