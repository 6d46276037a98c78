"""`pairsmith build`."""

import argparse

from ..library import build
from .arguments import SPEC_HELP, add_out


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("specs", metavar="SPEC", nargs="+", help=SPEC_HELP)
    add_out(parser)


def run(args: argparse.Namespace) -> None:
    for built in build(args.specs, args.out):
        print(args.out / built.archive.relative_to(built.out))
