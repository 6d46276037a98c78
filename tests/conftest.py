"""Fixtures that build each library, and the GoogleTest suite, once for all workers of a run."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from native.suite import Suite, compile_suite

from pairsmith.library import Built, cached


@contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A temporary folder that the workers share."""
    base = tmp_path_factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


@pytest.fixture(scope="session", autouse=True)
def private_cache(run_folder: Path) -> Iterator[None]:
    """Keep the tests, and the commands that they start, out of the user's cache folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))
        yield


@pytest.fixture(scope="session")
def build_set(run_folder: Path) -> Callable[[str | Path], Built]:
    """Build a bundled name or a spec file. Commands that use the cache then find it built."""

    def build(spec: str | Path) -> Built:
        with locked(run_folder / f"{Path(spec).stem}.lock"):
            return cached(str(spec))

    return build


@pytest.fixture(scope="session")
def suite(run_folder: Path) -> Suite:
    program = run_folder / "native-suite"
    with locked(program.with_suffix(".lock")):
        if not program.exists():
            compile_suite(program)
    return Suite(program)
