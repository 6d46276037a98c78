"""Finds the text of a spec."""

from pathlib import Path

from ..errors import InputError
from .messages import nearest

BUNDLED = Path(__file__).parent.parent / "specs"
MAX_BYTES = 2**20


def bundled_names() -> list[str]:
    """Return the names of the bundled sets, in alphabetical order."""
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def read(name_or_path: str) -> tuple[str, str, str]:
    """Return a spec's text, its origin for messages, and the name that it has by default.

    A bundled name wins over a file of the same name, which `./NAME` reaches.
    """
    origin = name_or_path
    name = name_or_path.replace("-", "_")
    path = BUNDLED / f"{name}.toml" if name in bundled_names() else Path(name_or_path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(
            f"{origin}: no such file or bundled set.{nearest(path.stem, bundled_names())}"
            " `pairsmith list` shows the bundled sets."
        ) from None
    except OSError as error:
        raise InputError(
            f"{origin}: cannot be read ({error.strerror}). Give a TOML file or a bundled name."
        ) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{origin}: is past the limit of 1 MB for a spec. Give a smaller file.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{origin}: line {line}: not UTF-8. Save the file as UTF-8.") from None
    return text, origin, path.stem.replace("-", "_")
