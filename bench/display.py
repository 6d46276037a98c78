"""The report as a table."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_NEVER_WRAP = 10_000


def print_report(report: Mapping[str, Any]) -> None:
    rows = [_cells(result) for result in report["results"]]
    headers = [header for header in rows[0] if any(row[header] for row in rows)]
    names = ("set", "variant", "operation")
    columns = [Column(header, justify="left" if header in names else "right") for header in headers]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(row[header]) for header in headers))

    print(
        f"{report['cpu']}: {report['ticks_per_microsecond']:,.0f} TSC ticks a microsecond, "
        f"{report['ticks_per_cycle']['least']:.3f} a core cycle. Times are per instance."
    )
    Console(width=_NEVER_WRAP).print(table)
    for name, version in report["peers"].items():
        print(f"peer {name}: {version}")
    for skip in report["skipped"]:
        print(f"skipped {skip['name']}: {skip['reason']}")


def _cells(result: Mapping[str, Any]) -> dict[str, str]:
    rival = result.get("fastest_peer")
    return {
        "set": result["set"],
        "variant": result["variant"] + (" (peer)" if result["peer"] else ""),
        "operation": result["operation"],
        "cycles": _number(result["cycles"]["least"]),
        "median cycles": _number(result["cycles"]["median"]),
        "ticks": _number(result["ticks"]["least"]),
        "median ticks": _number(result["ticks"]["median"]),
        "turns": str(result["turns"]),
        "units": f"{result['units']:.3f}" if "units" in result else "",
        "speed-up": f"{result['speedup']:.2f}x {rival}" if rival else "",
    }


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
