"""The record of what a build wrote, which tells a later one what is current and what is ours."""

import json
from pathlib import Path

from .built import Built
from .fingerprint import file_digest


def files_under(folder: Path) -> list[Path]:
    """Return the files at any depth, relative to the folder."""
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def write_receipt(staged: Built, fingerprint: str) -> None:
    """Record every file of an output folder that holds this set alone."""
    digests = {str(name): file_digest(staged.out / name) for name in files_under(staged.out)}
    record = {"fingerprint": fingerprint, "sha256": digests}
    staged.receipt.write_text(json.dumps(record, indent=2) + "\n")


def is_current(built: Built, fingerprint: str) -> bool:
    """Whether the set was built from these inputs, and no file has since changed or gone."""
    recorded, digests = _read(built)
    return recorded == fingerprint and all(
        (built.out / name).is_file() and file_digest(built.out / name) == digest
        for name, digest in digests.items()
    )


def recorded_sources(built: Built) -> list[Path]:
    """Return what the last build wrote in the set's own folder, relative to the output folder."""
    _, digests = _read(built)
    present = (built.name / name for name in files_under(built.folder))
    return [name for name in present if str(name) in digests]


def _read(built: Built) -> tuple[str | None, dict[str, str]]:
    try:
        record = json.loads(built.receipt.read_bytes())
        return record["fingerprint"], dict(record["sha256"])
    except (OSError, ValueError, LookupError, TypeError):
        return None, {}
