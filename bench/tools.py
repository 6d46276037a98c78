"""Running the programs that a benchmark needs."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..errors import PairsmithError
from ..library.toolchain import find_toolchain

SOURCES = Path(__file__).parent


def run_tool(
    command: Sequence[str | Path],
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> str:
    """Return the standard output of a command that must succeed."""
    done = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        said = "\n".join(done.stderr.splitlines()[-20:])
        raise PairsmithError(f"{command[0]} ended with status {done.returncode}:\n{said}")
    return done.stdout


def compile_c(output: Path, *inputs: str | Path) -> Path:
    flags = ("-std=c11", "-O2", "-fPIC", "-Wall", "-Wextra", f"-I{SOURCES}")
    run_tool([*find_toolchain().cc, *flags, *inputs, "-o", output])
    return output
