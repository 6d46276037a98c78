"""Running compilers and binary utilities."""

import os
import shlex
import subprocess

CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))
WARNINGS = ("-Wall", "-Wextra", "-Werror")


def run(*command: object, source: str = "") -> str:
    """Return the output of a command that must succeed. `source` is its standard input."""
    done = subprocess.run(
        [str(word) for word in command],
        input=source,
        capture_output=True,
        text=True,
        env=os.environ | {"LC_ALL": "C"},
    )
    assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stderr}"
    return done.stdout
