"""Running the harness, and reducing its turns to a least and a median time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from .cases import Case
from .tools import SOURCES, compile_c, run_tool

# Go's runtime reads these as it loads. They keep its collector and its signals out of the turns.
_QUIET_GO = {"GOMAXPROCS": "1", "GOGC": "off", "GODEBUG": "asyncpreemptoff=1"}


@dataclass(frozen=True)
class Spread:
    least: float
    median: float


@dataclass(frozen=True)
class Timing:
    """The time of one instance."""

    case: Case
    turns: int
    ticks: Spread
    cycles: Spread


@dataclass(frozen=True)
class Measurement:
    ticks_per_cycle: Spread
    ticks_per_microsecond: float
    timings: list[Timing]


def measure(cases: Sequence[Case], seconds: float, folder: Path) -> Measurement:
    harness = compile_c(folder / "harness", SOURCES / "harness.c", "-ldl")
    plan = [word for case in cases for word in (str(case.module), case.subject, case.operation)]
    return summarise(cases, run_tool([harness, str(seconds), *plan], environment=_QUIET_GO))


def summarise(cases: Sequence[Case], output: str) -> Measurement:
    """A cycle is taken at its shortest, since interruptions only lengthen the chain."""
    turns = defaultdict(list)
    for line in output.splitlines():
        key, repetitions, elapsed = line.split()
        turns[key].append(int(elapsed) / int(repetitions))
    cycle = Spread(min(turns["cycles"]), median(turns["cycles"]))
    timings = []
    for index, case in enumerate(cases):
        each = [call / case.instances for call in turns[str(index)]]
        ticks = Spread(min(each), median(each))
        cycles = Spread(ticks.least / cycle.least, ticks.median / cycle.least)
        timings.append(Timing(case, len(each), ticks, cycles))
    return Measurement(cycle, 1000 * turns["nanoseconds"][0], timings)
