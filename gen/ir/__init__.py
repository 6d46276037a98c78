"""The typed intermediate form: x86 instructions over values that name no register."""
