"""Moving staged sets into the user's folder: all of their files, or none."""

import fcntl
import filecmp
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from .built import Built
from .receipt import files_under, recorded_sources


def check_destination(built: Built) -> None:
    """Refuse a place that cannot take the set, or where it would overwrite another's files."""
    for folder in (built.folder, built.header.parent, built.pkgconfig.parent, built.cmake):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise InputError(f"{nearest}: is not a folder; move it, or choose another --out")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise InputError(f"{nearest}: is not writable; choose another --out")
    if any(built.folder.glob("*")) and not built.receipt.exists():
        raise InputError(
            f"{built.folder}: holds files that Pairsmith did not write; "
            "move them, rename the set, or choose another --out"
        )


def publish(staged: Sequence[Built], out: Path) -> None:
    """Bring `out` up to date. Files that are the same already, or are not ours, stay as is."""
    with ExitStack() as held, ExitStack() as undo_folders:
        _make_folder(out, undo_folders)
        held.enter_context(_locked(out))
        held.enter_context(_signals_deferred())
        with (
            tempfile.TemporaryDirectory(prefix=".pairsmith-", dir=out) as scratch,
            ExitStack() as undo,
        ):
            for source in staged:
                _publish_set(source, Built(source.name, out), Path(scratch), undo)
            undo.pop_all()
        undo_folders.pop_all()


def _publish_set(source: Built, target: Built, scratch: Path, undo: ExitStack) -> None:
    check_destination(target)
    # The receipt goes first: if we are killed, the next build knows the folder for its own.
    names = sorted(files_under(source.out), key=lambda name: source.out / name != source.receipt)
    stale = set(recorded_sources(target)) - set(names)
    for name in names:
        new, path = source.out / name, target.out / name
        if path.is_dir():
            raise InputError(f"{path}: is a folder; move it, or choose another --out")
        if path.is_file() and filecmp.cmp(new, path, shallow=False):
            continue
        _make_folder(path.parent, undo)
        # Renaming, unlike writing, does not disturb a program that has the old library loaded.
        incoming = shutil.copy(new, scratch / "incoming")
        if os.path.lexists(path):
            _set_aside(path, scratch, undo)
        undo.callback(path.unlink, missing_ok=True)
        shutil.move(incoming, path)
    for name in stale:
        _set_aside(target.out / name, scratch, undo)


def _set_aside(path: Path, scratch: Path, undo: ExitStack) -> None:
    kept = shutil.move(path, Path(tempfile.mkdtemp(dir=scratch), path.name))
    undo.callback(shutil.move, kept, path)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for path in (*reversed(folder.parents), folder):
        if not path.is_dir():
            path.mkdir(exist_ok=True)
            undo.callback(_remove_if_empty, path)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
