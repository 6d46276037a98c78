"""Field arithmetic, written in the intermediate form."""
