"""From the intermediate form to final x86-64 instructions and their text."""
