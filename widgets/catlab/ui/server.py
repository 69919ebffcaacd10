"""`panel serve`, run inside this process."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable
from threading import Thread
from typing import Any, NoReturn

from bokeh.settings import settings as bokeh_settings
from panel.command.serve import Serve
from threadpoolctl import threadpool_limits
from tornado.process import task_id

from ..engine.checks import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See catlab serve --help and panel serve --help.")


def knows(flag: str) -> bool:
    """Does the installed Panel have this flag?"""
    return flag in dict(Serve.args)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser()
    Serve(parser=parser)
    return parser.parse_args(arguments)


def run_server(settings: argparse.Namespace, when_listening: Callable[[], None]) -> None:
    class Announced(Serve):
        def customize_server(self, server: Any) -> Any:
            gc.freeze()  # what is loaded by now stays for good, so collections need not walk it
            if not task_id():  # once, however many processes there are
                Thread(target=when_listening, daemon=True).start()  # opening a browser can block
            if task_id() is not None:
                # A worker holds nothing to save, and its parent's SIGTERM would break into an orderly stop.
                signal.signal(signal.SIGINT, lambda *_: os._exit(0))
            return super().customize_server(server)

    threadpool_limits(1)  # the matrices are small, and visitors are many
    bokeh_settings.perform_document_validation.set_value(False)
    sys.setswitchinterval(0.001)  # so that a long job hands the interpreter back to visitors promptly
    try:
        Announced(parser=_Parser()).invoke(settings)
    except ValueError as error:  # how Panel refuses flags that do not go together
        raise InputError(str(error)) from None
