"""`pairsmith list`."""

import argparse

from ..params import security
from ..spec import bundled_names, load
from .table import print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none."""


def run(args: argparse.Namespace) -> None:
    print_table(("set", "security"), ((name, security(load(name))) for name in bundled_names()))
