"""The other libraries: what each can do, and how it is built into the user's cache folder."""

import re
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ..errors import PairsmithError
from ..library.progress import Progress
from .tools import SOURCES, compile_c, run_tool

PEER_SOURCES = SOURCES / "peers"


@dataclass(frozen=True)
class Peer:
    name: str
    operations: Mapping[str, int]  # each with its instances
    subject: Callable[[Mapping[str, Any]], str | None]  # its name for a manifest's field, if any
    build: Callable[[], tuple[Path, str]]  # returns the module and the version


def _output(name: str) -> Path:
    folder = user_cache_path("pairsmith") / "peers" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _require(program: str, install: str) -> None:
    if shutil.which(program) is None:
        raise PairsmithError(f"{program} is not installed; run: {install}")


def _build_openssl() -> tuple[Path, str]:
    install = "sudo apt-get install libssl-dev pkg-config"
    _require("pkg-config", install)
    try:
        version = run_tool(["pkg-config", "--modversion", "libcrypto"]).strip()
    except PairsmithError:
        raise PairsmithError(f"OpenSSL's headers are not installed; run: {install}") from None
    flags = run_tool(["pkg-config", "--cflags", "--libs", "libcrypto"]).split()
    source = PEER_SOURCES / "openssl" / "gf2m.c"
    return compile_c(_output("openssl") / "module.so", "-shared", source, *flags), version


def _build_gnark() -> tuple[Path, str]:
    _require("go", "sudo apt-get install golang-go (1.21 or later, which fetches what it needs)")
    source, module = PEER_SOURCES / "gnark", _output("gnark-crypto") / "module.so"
    Progress("gnark-crypto").note("building with go")
    options = ("-buildmode=c-shared", "-buildvcs=false", "-trimpath")
    run_tool(["nice", "go", "build", *options, "-o", module], source, {"CGO_ENABLED": "1"})
    version = re.findall(r"gnark-crypto v(\S+)", (source / "go.mod").read_text())[0]
    return module, f"{version} ({run_tool(['go', 'env', 'GOVERSION'], source).strip()})"


def _polynomial(field: Mapping[str, Any]) -> str | None:
    return f"{int(field['polynomial'], 16):x}" if field["characteristic"] == 2 else None


OPENSSL = Peer("openssl", {"fe_mul": 1}, _polynomial, _build_openssl)
GNARK = Peer("gnark-crypto", {"pairing": 1}, lambda field: None, _build_gnark)
PEERS = (OPENSSL, GNARK)
