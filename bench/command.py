"""`pairsmith bench`: cycle counts by set, variant and operation."""

import argparse
import json
import math
import re
import tempfile
from pathlib import Path

from ..commands.arguments import SPEC_HELP
from ..errors import InputError, PairsmithError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", metavar="SPEC", nargs="+", help=SPEC_HELP)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument(
        "--filter",
        metavar="REGEX",
        type=_pattern,
        default="",
        help="time only the cases whose set/variant/operation contains a match",
    )
    parser.add_argument(
        "--seconds",
        metavar="S",
        type=_seconds,
        default=3.0,
        help="how long to go on after each case has had three turns (default: 3)",
    )
    parser.add_argument(
        "--peers", action="store_true", help="also build and time other libraries, in the same run"
    )


def run(args: argparse.Namespace) -> None:
    # Imported late, so that --help does not wait for them.
    from ..library import cached
    from ..library.progress import Progress
    from ..params import derive
    from ..spec import load
    from .comparison import Comparison, compare
    from .display import print_report
    from .peer_builds import PEER_SOURCES
    from .report import report
    from .sets import set_cases
    from .timing import measure

    if args.peers and not PEER_SOURCES.is_dir():
        raise PairsmithError(
            "--peers needs bench/peers, which is not installed; "
            "run `python3 build.py bench` in a checkout"
        )
    sets = {spec: derive(load(spec)) for spec in args.specs}
    _check_names({spec: params.name for spec, params in sets.items()})

    with tempfile.TemporaryDirectory(prefix="pairsmith-bench-") as work:
        cases, skips, manifests = [], [], {}
        for spec, params in sets.items():
            built = cached(spec)
            manifests[built.name] = built.manifest
            runnable, skipped = set_cases(built, params, args.filter, Path(work))
            cases += runnable
            skips += skipped
        if not cases:
            raise InputError(
                f"--filter: '{args.filter.pattern}' matches no case that this CPU runs; "
                f"cases have names like {next(iter(manifests))}/auto/fe_mul"
            )
        peers = compare(cases, manifests) if args.peers else Comparison()
        cases += peers.cases
        Progress("bench").note(f"timing {len(cases)} cases")
        measurement = measure(cases, args.seconds, Path(work))

    results = report(measurement, skips + peers.skips, peers.versions)
    if args.json:
        print(json.dumps(results, indent=2))
    else:
        print_report(results)


def _check_names(names: dict[str, str]) -> None:
    first: dict[str, str] = {}
    for spec, name in names.items():
        if first.setdefault(name, spec) != spec:
            raise InputError(
                f"{spec}: name: '{name}' is also the name of {first[name]}; rename one"
            )


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"not a regular expression: {error}") from None


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time; give seconds, such as 0.5")
    return seconds
