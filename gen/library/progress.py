"""Progress on standard error. It starts no thread, since the generator forks."""

import shutil
import sys

_ERASE_LINE = "\r\x1b[K"


class Progress:
    """Reports on one set: a line that is rewritten on a terminal, and a log elsewhere."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *exception: object) -> None:
        self._erase()

    def note(self, text: str) -> None:
        """Print a line that stays."""
        self._erase()
        print(f"{self._name}: {text}", file=sys.stderr, flush=True)

    def step(self, text: str) -> None:
        """Say what is being done now."""
        if sys.stderr.isatty():
            self.tick(text)
        else:
            self.note(text)

    def tick(self, text: str) -> None:
        """Show a count that changes too often for a log."""
        if sys.stderr.isatty():
            line = f"{self._name}: {text}"[: shutil.get_terminal_size().columns - 1]
            print(_ERASE_LINE + line, end="", file=sys.stderr, flush=True)

    def _erase(self) -> None:
        if sys.stderr.isatty():
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
