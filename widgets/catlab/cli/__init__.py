"""The `catlab` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from threadpoolctl import threadpool_limits

from ..engine.checks import InputError
from . import build, calibrate, compare, fetch, run, serve

COMMANDS = {
    "serve": serve,
    "build": build,
    "run": run,
    "calibrate": calibrate,
    "compare": compare,
    "fetch": fetch,
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # a pipe on Windows is in cp1252, which has no Greek or Korean
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "serve")
    parser = Parser(prog="catlab", description="Learn and teach computerized adaptive testing.")
    parser.add_argument("--version", action="version", version=f"catlab {version('catlab')}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        options = commands.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.add_options(options)
    try:
        chosen, others = parser.parse_known_args(arguments)
        if others and chosen.command != "serve":
            commands.choices[chosen.command].error(f"unknown arguments: {' '.join(others)}")
        chosen.panel_flags = others
        # The matrices are small: more threads only get in each other's way.
        with threadpool_limits(1):
            COMMANDS[chosen.command].main(chosen)
    except InputError as error:
        print(f"catlab: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as with `| head`; this keeps the last flush quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
